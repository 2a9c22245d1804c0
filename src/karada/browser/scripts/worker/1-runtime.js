"use strict";
// Starts Pyodide from a snapshot of its memory, made at build time with Karada already imported.

/**
 * The snapshot repeats the static data of the WebAssembly module, which is 1.5 MB even when compressed.
 * An exclusive-or takes that out at build time, and puts it back here.
 * @param {Uint8Array} memory @param {Uint8Array} wasm
 */
function toggleStaticData(memory, wasm) {
  const DATA_SECTION = 11;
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

/** @typedef {Uint8Array<ArrayBuffer> | Blob} Part */

/** @param {Part} part */
function unzipped(part) {
  return /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (new Response(part).body).pipeThrough(new DecompressionStream("gzip"));
}

/** @param {Part} part */
async function bytesOf(part) {
  return new Uint8Array(await new Response(unzipped(part)).arrayBuffer());
}

/** @param {Uint8Array} whole @param {Part} part */
async function unzipInto(whole, part) {
  const chunks = unzipped(part).getReader();
  for (let at = 0, chunk; (chunk = (await chunks.read()).value); at += chunk.length) whole.set(chunk, at);
}

/** @param {Part} part @returns {Promise<any>} */
async function moduleIn(part) {
  return import(URL.createObjectURL(new Blob([await bytesOf(part)], { type: "text/javascript" })));
}

/**
 * A page under file:// may fetch nothing, so each part is handed in, as it arrives.
 * @param {(name: string) => Promise<Part>} part
 */
async function startPyodide(part) {
  const wasm = part("wasm").then(bytesOf);
  const { lock, header, memoryBytes } = await new Response(unzipped(await part("facts"))).json();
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
    lockFileContents: lock,
    // Pyodide gets only the snapshot's header. The memory is unzipped in place, which saves a copy of it.
    _loadSnapshot: Uint8Array.from(header),
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const module = await emscripten.default(settings);
      module._malloc(memoryBytes - module._sbrk(0));
      await unzipInto(module.HEAPU8, await part("memory"));
      toggleStaticData(module.HEAPU8, await wasm);
      return module;
    },
  });
  // A snapshot holds neither files nor compiled extensions.
  pyodide.FS.writeFile("/extensions.zip", await part("extensions").then(bytesOf));
  pyodide.runPython("import zipfile; zipfile.ZipFile('/extensions.zip').extractall('/lib/python3.14/site-packages')");
  return pyodide;
}
