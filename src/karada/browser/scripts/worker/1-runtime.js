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

/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Part unzipped, as it arrives */

/** @param {Part} part */
async function bytesOf(part) {
  return new Uint8Array(await new Response(part).arrayBuffer());
}

/** It is no module, since WebKit lets a page under file:// import none. @param {Part} part @returns {Promise<any>} */
async function functionIn(part) {
  return new Function(await new Response(part).text())();
}

/** Unzipping in place saves a copy. @param {Part} part @param {Uint8Array} memory @param {number} at */
async function unzipInto(part, memory, at) {
  const chunks = part.getReader();
  for (let chunk; (chunk = (await chunks.read()).value); at += chunk.length) memory.set(chunk, at);
}

/**
 * The stack lies between the static data and the heap. It is empty, and is left alone.
 * @param {any} module @param {(name: string) => Part} part @param {number} heapEnd @param {Uint8Array} wasm
 */
async function restoreMemory(module, part, heapEnd, wasm) {
  // Python calls C through a trampoline that needs WasmGC, or 0 for none. That is for this browser to say, not the builder.
  const slot = (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  const trampoline = module.HEAP32[slot];
  module._malloc(heapEnd - module._sbrk(0));
  await unzipInto(part("statics"), module.HEAPU8, 0);
  toggleStaticData(module.HEAPU8, wasm);
  await unzipInto(part("heap"), module.HEAPU8, module._emscripten_stack_get_base());
  module.HEAP32[slot] = trampoline;
}

/**
 * A snapshot holds neither files nor compiled extensions.
 * @param {any} files @param {Record<string, number>} sizes @param {Uint8Array} joined
 */
function writeExtensions(files, sizes, joined) {
  let at = 0;
  for (const [name, size] of Object.entries(sizes)) {
    const path = `/lib/python3.14/site-packages/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, joined.subarray(at, (at += size)), { canOwn: true });
  }
}

/**
 * A page under file:// may fetch nothing, so each part is handed in.
 * @param {(name: string) => Part} part
 */
async function startPyodide(part) {
  const [wasm, library, extensions] = ["wasm", "library", "extensions"].map((name) => bytesOf(part(name)));
  const { lock, header, heapEnd, extensionSizes } = await new Response(part("facts")).json();
  // Pyodide wants a module worker, which file:// does not allow, and knows a classic one by this function.
  Reflect.set(self, "importScripts", undefined);
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(await wasm, { headers: { "content-type": "application/wasm" } })
      : new Response(await library);
  const [loadPyodide, createModule] = await Promise.all([functionIn(part("loader")), functionIn(part("emscripten"))]);
  const pyodide = await loadPyodide({
    indexURL: "https://karada.invalid/",
    lockFileContents: lock,
    _loadSnapshot: Uint8Array.from(header),
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      await restoreMemory(module, part, heapEnd, await wasm);
      return module;
    },
  });
  writeExtensions(pyodide.FS, extensionSizes, await extensions);
  return pyodide;
}
