// What the page has open: a world, a picture of it, and the results of the last job.

/** @import { Address } from "./address.js" */
/** @import { Code } from "./engine.js" */
/** @import { Input, News, Picked, Status } from "./protocol.js" */
import { download, find } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { clearNotice, copy, coverPicture, notify, refused, uncoverPicture } from "./notices.js";
import { gameFiles } from "./picking.js";
import { Tasks } from "./tasks.js";
import { Verification } from "./verify.js";

const stage = find("stage", HTMLElement);
const GAME_FOLDER = "Choose the folder that holds client_portal.dat, such as C:\\Turbine\\Asheron's Call.";

export const pickGame = {
  label: "Open your game",
  run() {
    notify(`${GAME_FOLDER} The browser may ask about an “upload”, but nothing leaves your computer.`, { isMild: true });
    find("game-picker", HTMLInputElement).click();
  },
};

export class App {
  #code;
  #engine;
  /** Empty in the demo world. @type {Picked[]} */
  #game = [];
  /** @type {Verification | undefined} */
  #verification;
  #tasks = new Tasks(() => this.#engine, () => this.#restart());
  #restarted = Promise.resolve();
  #hasPicture = false;
  /** Whether the picture is covered because there is nowhere to walk. */
  #isBlank = false;
  /** Where the body in view is. @type {Address} */
  here;
  /** A place in the game's world, to go to once the game is open. @type {Address | undefined} */
  awaited;

  /**
   * @param {Code} code
   * @param {Address} address
   */
  constructor(code, address) {
    this.#code = code;
    this.#engine = this.#newEngine();
    this.here = { ...address, place: "", inGame: false };
  }

  #newEngine() {
    const engine = new Engine(this.#code, (news) => this.#hear(news));
    engine.tell("animate");
    return engine;
  }

  /** @param {Address} address */
  async start(address) {
    await this.#attach();
    await this.#engine.call("openWorld", this.#game);
    await this.goTo(address);
  }

  /** Gives the engine a new canvas, since one that a worker has had cannot be given again. */
  async #attach() {
    const old = find("picture", HTMLCanvasElement);
    const canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
    old.replaceWith(canvas);
    this.resize();
    try {
      await this.#engine.call("attach", canvas.transferControlToOffscreen());
      this.#hasPicture = true;
    } catch (error) {
      if (error instanceof Stopped) throw error;
      this.#hasPicture = false;
      coverPicture(
        "This browser cannot draw the world",
        `It needs WebGL2, but ${/** @type {Error} */ (error).message}. Turn on graphics acceleration in the browser’s ` +
          "settings, or try another browser. You can still check files, find routes and export.",
        { remedy: { label: "Try again", run: () => this.#drawAgain() } },
      );
    }
  }

  #drawAgain() {
    const uncover = () => this.#hasPicture && uncoverPicture();
    this.#attach().then(uncover, refused("There is no picture"));
  }

  resize() {
    this.#engine.tell("resize", stage.clientWidth, stage.clientHeight, devicePixelRatio);
  }

  /** @param {Input} input */
  input(input) {
    this.#engine.tell("input", input);
  }

  /**
   * Starts to walk at an address, or at the world's own start if that cannot be done.
   * @param {Address} address
   * @returns {Promise<void>}
   */
  async goTo(address) {
    const inGame = this.#game.length > 0;
    if (address.inGame === false && inGame) return this.openWorld([], address);
    this.awaited = address.inGame && !inGame ? address : undefined;
    if (this.awaited) notify("This link is to a place in the game’s world. Open your game to go there.", { remedy: pickGame, isMild: true });
    let place = this.awaited ? "" : address.place;
    for (;;) {
      try {
        stage.dataset.firstFrameReads = String(await this.#engine.call("walk", place, address.overlays));
        if (this.#hasPicture) uncoverPicture();
        return;
      } catch (error) {
        if (error instanceof Stopped) return;
        const { message } = /** @type {Error} */ (error);
        this.#isBlank = !place;
        if (!place) return coverPicture("This world cannot be shown", `${message}.`);
        notify(`You cannot start at “${place.slice(0, 100)}”: ${message}.`);
        place = "";
      }
    }
  }

  /** @param {Picked[]} picked */
  async openGame(picked) {
    clearNotice();
    const files = gameFiles(picked);
    if (files.length > 0) return this.openWorld(files, this.awaited);
    notify(`That folder has no DAT files. ${GAME_FOLDER}`, { remedy: pickGame });
  }

  /**
   * @param {Picked[]} files None for the demo world.
   * @param {Address} [address]
   * @returns {Promise<void>}
   */
  async openWorld(files, address) {
    const inGame = files.length > 0;
    await this.#freeEngine();
    try {
      await this.#engine.call("openWorld", files);
    } catch (error) {
      return refused("Those game files cannot be opened")(/** @type {Error} */ (error));
    }
    this.#game = files;
    this.here = address ?? { ...this.here, place: "", inGame };
    this.#verification?.remove();
    this.#verification = undefined;
    this.#tasks.clear();
    this.#nameWorld(false);
    find("leave-game", HTMLElement).hidden = !inGame;
    find("welcome", HTMLElement).hidden = true;
    document.body.classList.toggle("in-game", inGame);

    if (this.#hasPicture) coverPicture("Reading the world", "Only the part around you is read.", { isLoading: true });
    await this.goTo(this.here);
    if (inGame && this.#game === files) this.#verification = new Verification(this.#code, files, (path) => this.#unreadable(path));
  }

  /** @param {Picked[]} picked Whatever was dropped: the game's files, or files to check. */
  open(picked) {
    const isGame = gameFiles(picked).some(({ path }) => /(portal|cell(_\d)?)\.dat$/i.test(path));
    if (isGame || picked.every(({ path }) => /\.dat$/i.test(path))) return this.openGame(picked);
    return this.run("files", (engine) => engine.call("check", picked));
  }

  /** @type {Tasks["run"]} */
  async run(kind, start) {
    if (await this.noticeChange()) return;
    await this.#freeEngine();
    clearNotice();
    find("welcome", HTMLElement).hidden = true;
    return this.#tasks.run(kind, start);
  }

  /** Replaces a worker that has crashed or is busy, and goes on in the same world and place. */
  #restart() {
    this.#engine.stop();
    this.#engine = this.#newEngine();
    this.#tasks.clear();
    this.#restarted = this.start(this.awaited ?? this.here).catch(refused("The world cannot be opened again"));
    return this.#restarted;
  }

  /** Ends once there is an engine with a world, and with no job. */
  async #freeEngine() {
    await this.#tasks.cancel();
    await (this.#engine.isStopped ? this.#restart() : this.#restarted);
  }

  /** Whether a file of the game has changed. Until one is read, answers could come from the cache of the old one. */
  async noticeChange() {
    for (const { path, file } of this.#game) {
      if (await file.slice(0, 1).arrayBuffer().then(() => true, () => false)) continue;
      await this.#unreadable(path);
      return true;
    }
    return false;
  }

  /**
   * A world with holes in it would give wrong answers, so the game is closed.
   * @param {string} path
   */
  async #unreadable(path) {
    if (!this.#game.some((it) => it.path === path)) return;
    const left = this.here;
    this.#game = [];
    await this.openWorld([]);
    this.awaited = left;
    notify(`${path} has changed or moved since you opened it, so this is the demo world. Open your game again to go back.`, { remedy: pickGame });
  }

  /** @param {News} news */
  #hear(news) {
    switch (news.kind) {
      case "status":
        return this.#showStatus(news);
      case "said":
        return void (find("spoken", HTMLElement).textContent = news.line);
      case "copy":
        return void copy(news.text, "The text");
      case "download":
        return download(news.name, news.contents);
      case "unreadable":
        return void this.#unreadable(news.path);
      case "lost":
        this.#hasPicture = false;
        return coverPicture("The picture was lost", `The cause: ${news.cause}. Your place and your files are kept.`, {
          remedy: { label: "Draw again", run: () => this.#drawAgain() },
        });
      case "crashed":
        return this.#crashed(news.cause);
    }
  }

  /** @param {string} cause */
  #crashed(cause) {
    if (this.#tasks.isRunning) {
      notify(`That was more than the page could do, and it has started again. The cause: ${cause}.`);
      return void this.#restart();
    }
    // Starting again unasked could crash again without end.
    this.#engine.stop();
    this.here = { ...this.here, place: "" };
    coverPicture("The viewer has stopped", `The cause: ${cause}.`, { remedy: { label: "Start again", run: () => this.#restart() } });
  }

  /** @param {boolean} hasStandIns Whether a capture is shown on level ground, in place of the world. */
  #nameWorld(hasStandIns) {
    const folder = this.#game[0]?.path.split("/").at(-2);
    const world = this.#game.length === 0 ? "Demo world" : folder ? `Your game: ${folder}` : "Your game";
    find("world-name", HTMLElement).textContent = hasStandIns ? "Stand-ins on level ground" : world;
  }

  /** @param {Status["showing"]} showing */
  #showControls(showing) {
    const isWalking = showing === "walk" || showing === "findings";
    find("walk", HTMLElement).hidden = showing === "walk";
    find("walk", HTMLElement).textContent = isWalking ? "Clear the marks" : "Back to walking";
    find("walking-keys", HTMLElement).hidden = !isWalking;
    find("watching-keys", HTMLElement).hidden = isWalking;
    this.#nameWorld(showing === "standins");
  }

  /** @param {Status} status */
  #showStatus({ place, overlays, showing, tick, reads, memory }) {
    if (showing === "nothing") return;
    this.here = { place: place ?? this.here.place, overlays, inGame: this.#game.length > 0 };
    if (this.#isBlank && this.#hasPicture) uncoverPicture();
    this.#isBlank = false;
    if (showing !== stage.dataset.showing) this.#showControls(showing);
    // For tests and measurements.
    Object.assign(stage.dataset, { place, showing, tick, reads, memory });
  }
}
