// Checks the game's files in a worker of its own, so that the picture keeps moving.

/** @import { Code } from "./engine.js" */
/** @import { Picked } from "./protocol.js" */
import { make } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { ofVerification } from "./report.js";
import { Sheet } from "./results.js";

export class Verification {
  #sheet = new Sheet("Your game’s files");
  /** @type {Engine | undefined} */
  #engine;
  #code;
  #files;
  #onUnreadable;

  /**
   * @param {Code} code
   * @param {Picked[]} files
   * @param {(path: string) => void} onUnreadable
   */
  constructor(code, files, onUnreadable) {
    this.#code = code;
    this.#files = files;
    this.#onUnreadable = onUnreadable;
    void this.#run();
  }

  async #run() {
    const engine = (this.#engine = new Engine(this.#code, (news) => {
      if (news.kind === "unreadable") this.#onUnreadable(news.path);
      else if (news.kind === "crashed") this.#giveUp(`The check failed: ${news.cause}.`);
    }));
    this.#sheet.wait(() => this.#giveUp("The check was cancelled."));
    try {
      await engine.call("openWorld", this.#files);
      await engine.call("verify");
      const [[, report]] = await engine.finishJob((progress) => this.#sheet.advance(progress));
      this.#sheet.fill(ofVerification(report));
    } catch (error) {
      if (!(error instanceof Stopped)) this.#giveUp(`The check failed: ${/** @type {Error} */ (error).message}.`);
    }
    engine.stop();
  }

  /** @param {string} why */
  #giveUp(why) {
    this.#engine?.stop();
    const again = make("button", { onclick: () => this.#run() }, "Check again");
    this.#sheet.fill([make("div", { className: "lead" }, make("p", {}, why), again)]);
  }

  remove() {
    this.#engine?.stop();
    this.#sheet.remove();
  }
}
