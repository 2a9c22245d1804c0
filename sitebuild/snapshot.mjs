// Run in a scratch folder. One Pyodide compiles everything, so that no compiler's litter is in the other's snapshot.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";

const { loadPyodide } = await import(pathToFileURL("package/pyodide.mjs").href);

// Node would quote the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

async function runInside(script, options) {
  const env = { PYTHONNODEBUGRANGES: "1" }; // a traceback keeps its lines, and loses its columns
  const pyodide = await loadPyodide({ indexURL: resolve("package"), env, ...options });
  pyodide.mountNodeFS("/build", resolve("."));
  pyodide.runPython(readFileSync(new URL(`inside/${script}`, import.meta.url), "utf8"));
  return pyodide;
}

/** Freed memory keeps its old bytes, which compress badly. */
function wipeFreeMemory(module) {
  const taken = [];
  for (const size of [65536, 4096, 512, 124, 60, 28, 12]) {
    for (const end = module._sbrk(0); module._sbrk(0) === end; ) {
      taken.push(module._malloc(size));
      module.HEAPU8.fill(0, taken.at(-1), taken.at(-1) + size);
    }
  }
  for (const block of taken) module._free(block);
}

/** A module as the body of a function that returns its first export. */
function asFunctionBody(path) {
  const body = readFileSync(path, "utf8")
    .replaceAll("import.meta.url", '""')
    .replace(/export(?: default |\{)(\w+)[^;]*;/, ";return $1;");
  return `"use strict";${body}`;
}

writeFileSync("loader.js", asFunctionBody("package/pyodide.mjs"));
writeFileSync("emscripten.js", asFunctionBody("package/pyodide.asm.mjs"));
await runInside("compile.py");
const extensions = readdirSync("extensions", { recursive: true })
  .filter((name) => /\.(pyc|so)$/.test(name))
  .sort()
  .map((name) => [name.replaceAll("\\", "/"), readFileSync(`extensions/${name}`)]);
writeFileSync("extensions.joined", Buffer.concat(extensions.map(([, content]) => content)));
const extensionSizes = Object.fromEntries(extensions.map(([name, content]) => [name, content.length]));
const loaded = await runInside("load.py", { stdLibURL: resolve("compiled.zip"), _makeSnapshot: true });
wipeFreeMemory(loaded._module);
const snapshot = loaded.makeMemorySnapshot();
const headerBytes = new DataView(snapshot.buffer).getUint32(4, true);
const memory = snapshot.subarray(headerBytes);
const toggleStaticData = runInThisContext(`${readFileSync(process.argv[2], "utf8")}; toggleStaticData`);
toggleStaticData(memory, readFileSync("package/pyodide.asm.wasm"));
const heapEnd = loaded._module._sbrk(0);
writeFileSync("statics", memory.subarray(0, loaded._module._emscripten_stack_get_end()));
writeFileSync("heap", memory.subarray(loaded._module._emscripten_stack_get_base(), heapEnd));
const lock = { ...JSON.parse(readFileSync("package/pyodide-lock.json", "utf8")), packages: {} };
const header = [...snapshot.subarray(0, headerBytes)];
writeFileSync("facts", JSON.stringify({ lock, header, heapEnd, extensionSizes }));
