// Runs one job at a time behind a progress bar, and shows its reports.

/** @import { Engine } from "./engine.js" */
/** @import { Report } from "./protocol.js" */
import { refused } from "./notices.js";
import { ofReport } from "./report.js";
import { Sheet } from "./results.js";

/** A worker that has not heard a cancellation after so many milliseconds is deep in one long step. */
const PATIENCE = 3000;

/** @typedef {"files" | "route" | "export"} Kind */

export class Tasks {
  #engine;
  #restart;
  /** The last job of each kind keeps its reports. @type {{kind: Kind, id: number, sheet: Sheet}[]} */
  #kept = [];
  /** @type {AbortController | undefined} */
  #running;
  #cancelled = Promise.resolve();

  /**
   * @param {() => Engine} engine
   * @param {() => Promise<void>} restart Replaces the engine.
   */
  constructor(engine, restart) {
    this.#engine = engine;
    this.#restart = restart;
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /**
   * @param {Kind} kind
   * @param {(engine: Engine) => Promise<void>} start
   * @returns {Promise<void>}
   */
  async run(kind, start) {
    do await this.cancel();
    while (this.#running);
    const [engine, running, sheet] = [this.#engine(), new AbortController(), new Sheet("Working")];
    this.#running = running;
    running.signal.onabort = () => sheet.remove();
    sheet.wait(() => this.cancel());
    try {
      await start(engine);
      const reports = await engine.finishJob((progress) => sheet.advance(progress), running.signal);
      this.#keep(kind, reports);
      sheet.remove();
      for (const [id] of reports) if (await engine.call("showReport", id)) break;
    } catch (error) {
      refused("That cannot be shown")(/** @type {Error} */ (error));
    }
    running.abort();
    if (this.#running === running) this.#running = undefined;
  }

  /** Ends once the engine is free for other work. */
  cancel() {
    if (this.#running) {
      this.#running.abort();
      this.#running = undefined;
      this.#cancelled = this.#interrupt();
    }
    return this.#cancelled;
  }

  async #interrupt() {
    const heard = this.#engine().call("cancel").then(() => true, () => true);
    const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    if (!(await Promise.race([heard, tooLate]))) await this.#restart();
  }

  /** For when the engine has lost its reports. */
  clear() {
    for (const { sheet } of this.#kept.splice(0)) sheet.remove();
  }

  /**
   * @param {Kind} kind
   * @param {[number, Report][]} reports
   */
  #keep(kind, reports) {
    const engine = this.#engine();
    for (const { id, sheet } of this.#kept.filter((it) => it.kind === kind)) {
      sheet.remove();
      engine.tell("forget", id);
    }
    const added = reports.map(([id, report]) => {
      const sheet = new Sheet(report.title);
      sheet.fill(ofReport(report, {
        goTo: (row) => engine.call("goTo", id, row).catch(refused("You cannot go there")),
        download: (index) => engine.call("download", id, index).catch(refused("There is no download")),
      }));
      return { kind, id, sheet };
    });
    this.#kept = [...this.#kept.filter((it) => it.kind !== kind), ...added];
    added[0]?.sheet.show();
  }
}
