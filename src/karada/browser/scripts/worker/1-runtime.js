"use strict";
// Starts Pyodide from a snapshot of its memory, made at build time with Karada already imported.

/**
 * The snapshot repeats the static data of the WebAssembly module, which is 1.5 MB even when compressed.
 * An exclusive-or takes that out at build time, and puts it back here.
 * @param {Uint8Array} snapshot @param {Uint8Array} wasm
 */
function toggleStaticData(snapshot, wasm) {
  const DATA_SECTION = 11;
  const memory = snapshot.subarray(new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true));
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      value |= (wasm[at] & 127) << shift;
      more = wasm[at++] > 127;
    }
    return value;
  };
  while (wasm[at++] !== DATA_SECTION) {
    const length = number();
    at += length;
  }
  number();
  for (let segments = number(); segments; segments--) {
    at += 2; // "active", "i32.const"
    let place = number();
    at += 1; // "end"
    const length = number();
    for (const end = at + length; at < end; ) memory[place++] ^= wasm[at++];
  }
}

/** @param {Blob} part */
function unzipped(part) {
  return new Response(part.stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {Blob} part */
async function bytesOf(part) {
  return new Uint8Array(await unzipped(part).arrayBuffer());
}

/** @param {Blob} part @returns {Promise<any>} */
async function moduleIn(part) {
  return import(URL.createObjectURL(new Blob([await bytesOf(part)], { type: "text/javascript" })));
}

/**
 * A page under file:// may fetch nothing, so each part is handed in, as it arrives.
 * @param {(name: string) => Promise<Blob>} part
 */
async function startPyodide(part) {
  const wasm = part("wasm").then(bytesOf);
  const snapshot = Promise.all([part("snapshot").then(bytesOf), wasm]).then(([bytes, module]) => {
    toggleStaticData(bytes, module);
    return bytes;
  });
  const library = part("library").then(bytesOf);
  // Pyodide wants a module worker, which file:// does not allow, and knows a classic one by this function.
  Reflect.set(self, "importScripts", undefined);
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(await wasm, { headers: { "content-type": "application/wasm" } })
      : new Response(await library);
  const [loader, emscripten] = await Promise.all([part("loader").then(moduleIn), part("emscripten").then(moduleIn)]);
  const pyodide = await loader.loadPyodide({
    indexURL: "https://karada.invalid/",
    lockFileContents: await unzipped(await part("lock")).json(),
    _loadSnapshot: snapshot,
    /** The module starts with less memory than the snapshot has. @param {object} settings */
    async createPyodideModule(settings) {
      const module = await emscripten.default(settings);
      module._malloc((await snapshot).length - module._sbrk(0));
      return module;
    },
  });
  // A snapshot holds neither files nor compiled extensions.
  pyodide.FS.writeFile("/extensions.zip", await part("extensions").then(bytesOf));
  pyodide.runPython("import zipfile; zipfile.ZipFile('/extensions.zip').extractall('/lib/python3.14/site-packages')");
  return pyodide;
}
