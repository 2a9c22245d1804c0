// The worker: gets the parts, then answers one request at a time.

/** @type {Map<string, { bytes: Promise<Part>, arrive: (bytes: Part) => void }>} */
const awaited = new Map();

/** @param {string} name */
function slotFor(name) {
  /** @type {(bytes: Part) => void} */
  let arrive = () => {};
  const slot = awaited.get(name) ?? { bytes: new Promise((resolve) => (arrive = resolve)), arrive };
  awaited.set(name, slot);
  return slot;
}

const python = startPyodide((name) => slotFor(name).bytes);
const answer = python.then((pyodide) => {
  awaited.clear();
  return pyodide.pyimport("karada.browser.host").answer;
});
answer.catch((error) => postMessage({ fault: String(error), isFatal: true }));

onmessage = async ({ data }) => {
  if (data.part) return slotFor(data.part).arrive(data.bytes);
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
