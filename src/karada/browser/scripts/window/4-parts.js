// Gets Python's parts: from the file itself, or from beside a site's index.

/** @type {Record<string, { size: number, file?: string }>} */
const PARTS = JSON.parse(document.getElementById("parts")?.textContent ?? "");
const sizeOfAll = Object.values(PARTS).reduce((sum, part) => sum + part.size, 0);
let sizeSoFar = 0;

/** The last tenth of the progress is Python's own start. @param {string} name @param {Uint8Array<ArrayBuffer>} piece */
function pass(name, piece) {
  engine.supply(name, piece);
  sizeSoFar += piece.length;
  document.querySelector("#starting progress")?.setAttribute("value", String((0.9 * sizeSoFar) / sizeOfAll));
}

/** Seven bits to a character. @param {string} text @returns {Uint8Array<ArrayBuffer>} */
function bytesOf(text) {
  const bytes = new Uint8Array(Math.floor((7 * text.length) / 8));
  for (let at = 0, filled = 0, held = 0, bits = 0; at < text.length; at++) {
    held = (held << 7) | (text.charCodeAt(at) & 127);
    if ((bits += 7) >= 8) bytes[filled++] = held >> (bits -= 8);
  }
  return bytes;
}

// The file calls this after each piece, so that Python starts while the rest is still being read.
Reflect.set(window, "karadaPiece", (/** @type {string} */ name, /** @type {boolean} */ isLast) => {
  const holder = /** @type {HTMLTemplateElement} */ (document.getElementById("piece"));
  pass(name, bytesOf(holder.content.textContent ?? ""));
  holder.remove();
  if (isLast) engine.supply(name);
});

/** @param {string} name @param {string} file */
async function fetchPart(name, file) {
  const reply = await fetch(file);
  if (!reply.ok || !reply.body) throw new Error(`${file}: ${reply.status}`);
  await reply.body.pipeTo(new WritableStream({ write: (piece) => pass(name, piece) }));
  engine.supply(name);
}

async function fetchParts() {
  try {
    await Promise.all(Object.entries(PARTS).map(([name, { file }]) => file && fetchPart(name, file)));
  } catch {
    document.documentElement.className = "incomplete";
    return;
  }
  // Only HTTPS and localhost have these.
  await navigator.serviceWorker?.register("offline.js");
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
}

engine.start();
if (!PARTS.wasm.file) {
  addEventListener("DOMContentLoaded", () => {
    if (sizeSoFar < sizeOfAll) document.documentElement.className = "incomplete";
  });
} else if (location.protocol === "file:") location.replace(`Karada.html${location.hash}`);
else fetchParts();
