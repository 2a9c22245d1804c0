// The worker: gets the parts, then answers one request at a time.

/** @type {Map<string, { unzipped: Part, pieces: WritableStreamDefaultWriter<Uint8Array<ArrayBuffer>> }>} */
const awaited = new Map();

function newSlot() {
  const { readable, writable } = new DecompressionStream("gzip");
  return { unzipped: readable, pieces: writable.getWriter() };
}

/** @param {string} name */
function slotFor(name) {
  const slot = awaited.get(name) ?? newSlot();
  awaited.set(name, slot);
  return slot;
}

const python = startPyodide((name) => slotFor(name).unzipped);
const answer = python.then((pyodide) => {
  awaited.clear();
  return pyodide.pyimport("karada.browser.host").answer;
});
answer.catch((error) => postMessage({ fault: String(error), isFatal: true }));

onmessage = async ({ data }) => {
  if (data.part) return data.piece ? slotFor(data.part).pieces.write(data.piece) : slotFor(data.part).pieces.close();
  const [pyodide, ask] = await Promise.all([python, answer]);
  postMessage({ begun: true });
  const asked = pyodide.toPy(data);
  try {
    const reply = ask(asked);
    postMessage({ reply: reply.toJs({ dict_converter: Object.fromEntries }) });
    reply.destroy();
  } catch (error) {
    postMessage({ fault: String(error) });
  }
  asked.destroy();
};
