// Fetches the engine once, and starts any number of workers from what it fetched.

/** @import { Calls, FromWorker, News, Progress, Report } from "./protocol.js" */

/** @typedef {{module: WebAssembly.Module, worker: string, bindings: string}} Code */

/** A call's worker was stopped before it answered. */
export class Stopped extends Error {}

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

/**
 * A script that is held in memory, so that a worker can start later with no request.
 * @param {string} name
 */
async function fetchScript(name) {
  const text = await (await fetchFile(name)).text();
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/** @returns {Promise<Code>} */
export async function fetchCode() {
  const [module, worker, bindings] = await Promise.all([
    fetchFile("acmotion_bg.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    fetchScript("worker.js"),
    fetchScript("acmotion.js"),
  ]);
  return { module, worker, bindings };
}

/** One worker, which takes calls in order. */
export class Engine {
  #worker;
  isStopped = false;
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /**
   * @param {Code} code
   * @param {(news: News) => void} listen
   */
  constructor({ module, worker, bindings }, listen) {
    this.#worker = new Worker(worker, { type: "module" });
    this.#worker.onerror = (event) => listen({ kind: "crashed", cause: event.message ?? "its worker did not start" });
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (this.isStopped) return;
      if (data.kind === "answer") this.#waiting.shift()?.resolve(data.value);
      else if (data.kind === "refusal") this.#waiting.shift()?.reject(new Error(data.cause));
      else listen(data);
    };
    this.tell("start", module, bindings);
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  call(name, ...args) {
    if (this.isStopped) return Promise.reject(new Stopped());
    const canvases = args.filter((arg) => Object.prototype.toString.call(arg) === "[object OffscreenCanvas]");
    this.#worker.postMessage({ name, args }, /** @type {OffscreenCanvas[]} */ (canvases));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * A call that refuses nothing, and whose answer is of no use.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   */
  tell(name, ...args) {
    this.call(name, ...args).catch((error) => {
      if (!(error instanceof Stopped)) throw error;
    });
  }

  /**
   * Steps the job that was last started to its end.
   * @param {(progress: Progress) => void} advance
   * @param {AbortSignal} [signal]
   * @returns {Promise<[number, Report][]>}
   */
  async finishJob(advance, signal) {
    for (;;) {
      if (signal?.aborted) throw new Stopped();
      const step = await this.call("step");
      if (signal?.aborted) throw new Stopped();
      if ("reports" in step) return step.reports;
      advance(step.progress);
    }
  }

  /** Ends the worker at once, whatever it is doing, and frees its memory. */
  stop() {
    this.isStopped = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(new Stopped());
  }
}
