"use strict";
// Runs the worker. Python cannot be interrupted, so a long question that nobody waits for ends with its worker.

const PATIENCE_MS = 1200;

/** @typedef {{ revision: string, content: Uint8Array }} Campaign */
/** @typedef {{ status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer>, changed?: Campaign }} Answered */

const engine = {
  /** Kept for each new worker. @type {{ part: string, piece?: Uint8Array }[]} */
  supplied: [],
  /** @type {Worker | null} */
  worker: null,
  /** The revision of the worker's copy of the campaign. @type {string | null} */
  holds: null,

  start() {
    const code = document.getElementById("worker")?.textContent ?? "";
    this.worker?.terminate();
    this.worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    this.worker.onerror = cannotStart;
    this.worker.addEventListener("message", ({ data }) => data.isFatal && cannotStart(data.fault));
    this.holds = null;
    for (const message of this.supplied) this.worker.postMessage(message);
  },

  /** A part comes in pieces, and ends with none. @param {string} part @param {Uint8Array<ArrayBuffer>} [piece] */
  supply(part, piece) {
    this.supplied.push({ part, piece });
    this.worker?.postMessage({ part, piece });
  },

  /**
   * @param {object} request @param {Campaign} campaign @param {AbortSignal | null} [givenUp]
   * @returns {Promise<Answered>}
   */
  ask(request, campaign, givenUp) {
    const worker = /** @type {Worker} */ (this.worker);
    let watch = 0;
    return new Promise((resolve, reject) => {
      /** @param {unknown} why */
      const restart = (why) => {
        clearInterval(watch);
        this.start();
        reject(why);
      };
      worker.onmessage = ({ data }) => {
        if (data.begun) watch = setInterval(() => givenUp?.aborted && restart(givenUp.reason), PATIENCE_MS);
        else if (data.reply) {
          clearInterval(watch);
          this.holds = (data.reply.changed ?? campaign).revision;
          resolve(data.reply);
        } else if (!data.isFatal) {
          console.error(data.fault);
          restart(new Error(data.fault));
        }
      };
      worker.postMessage(this.holds === campaign.revision ? request : { ...request, campaign: campaign.content });
    });
  },
};

/** @param {unknown} why */
function cannotStart(why) {
  console.error(why);
  document.documentElement.className = "unable";
}
