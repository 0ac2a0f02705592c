// Work that may be slow. Each job has a worker of its own, so it can be stopped, and its memory is freed.

/** A run with a longer step than this, in milliseconds, is not opened. */
const STEP_LIMIT = 1000;
const POLL = 100;

const tooSlow = () => new Error("One of its steps takes over a second here, so it would freeze the page");

export class Jobs {
  #module;

  constructor(module) {
    this.#module = module;
  }

  /** A job that reports its steps fails if one of them is too slow. */
  run(name, args, signal, onProgress) {
    signal?.throwIfAborted();
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    let watch;
    return new Promise((resolve, reject) => {
      // Counted and not timed, since the page's own thread may be what is late.
      let silentPolls = 0;
      const poll = () => ++silentPolls * POLL > 2 * STEP_LIMIT && reject(tooSlow());
      worker.onmessage = ({ data }) => {
        if ("result" in data) resolve(data.result);
        else if ("problem" in data) reject(new Error(data.problem));
        else if (data.step > STEP_LIMIT) reject(tooSlow());
        else onProgress?.(data.done);
        silentPolls = 0;
        watch ??= setInterval(poll, POLL);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error("A part of the page could not be loaded. Check the connection"));
      };
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.postMessage({ module: this.#module, name, args });
    }).finally(() => {
      clearInterval(watch);
      worker.terminate();
    });
  }
}
