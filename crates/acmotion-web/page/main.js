// Starts the page, and ties its controls to what they do.

import * as address from "./address.js";
import { App, pickGame } from "./app.js";
import { find, onClick } from "./dom.js";
import { fetchCode, Stopped } from "./engine.js";
import { forwardInput } from "./input.js";
import { clearNotice, copy, coverPicture, notify, toast } from "./notices.js";
import { takeDropped, takePicked } from "./picking.js";

const stage = find("stage", HTMLElement);
const welcome = find("welcome", HTMLElement);

/** @param {App} app */
function takeFiles(app) {
  const [game, files] = [find("game-picker", HTMLInputElement), find("file-picker", HTMLInputElement)];
  onClick("open-game", pickGame.run);
  onClick("open-files", () => files.click());
  onClick("leave-game", () => app.openWorld([]));
  game.onchange = () => app.openGame(takePicked(game));
  files.onchange = () => files.files?.length && app.open(takePicked(files));

  addEventListener("focus", () => app.noticeChange());

  const hint = find("drop", HTMLElement);
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => (hint.hidden = !hasFiles(event)));
  addEventListener("dragleave", (event) => (hint.hidden ||= !event.relatedTarget));
  addEventListener("drop", (event) => {
    hint.hidden = true;
    if (!event.dataTransfer || !hasFiles(event)) return;
    const slow = setInterval(() => toast("Looking through the folder…"), 700);
    takeDropped(event.dataTransfer).finally(() => clearInterval(slow)).then(
      (picked) => app.open(picked),
      (error) => notify(`What was dropped cannot be read: ${error.message}.`),
    );
  });
}

/**
 * A dialog with a form, which the button `open-NAME` opens.
 * @param {string} name
 * @param {(field: (name: string) => HTMLInputElement) => void} prepare
 * @param {(field: (name: string) => HTMLInputElement) => void} submit
 */
function takeForm(name, prepare, submit) {
  const dialog = find(name, HTMLDialogElement);
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (dialog.querySelector(`[name=${name}]`));
  onClick(`open-${name}`, () => {
    prepare(field);
    dialog.showModal();
  });
  dialog.querySelector(".cancel")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    submit(field);
  });
}

/** @param {App} app */
function takeForms(app) {
  takeForm("route", (field) => (field("from").value = app.here.place), (field) => {
    void app.run("route", (engine) => {
      engine.tell("setSkills", field("run").valueAsNumber, field("jump").valueAsNumber);
      return engine.call("findRoute", field("from").value, field("to").value, field("jumps").checked);
    });
  });
  takeForm("export", (field) => (field("what").value ||= app.here.place.slice(2, 6)), (field) => {
    void app.run("export", (engine) => engine.call("exportGltf", field("what").value, field("collision").checked));
  });
}

/** @param {App} app */
function keepAddress(app) {
  const write = () => history.replaceState(null, "", address.format(app.here));
  // Only a place where the body has come to rest, or the browser's history would fill with its steps.
  let before = "";
  setInterval(() => {
    const now = address.format(app.here);
    if (now === before && now !== location.hash && app.here.place && !app.awaited) write();
    before = now;
  }, 700);
  onClick("share", () => {
    write();
    void copy(location.href, "The link");
  });
  addEventListener("hashchange", () => {
    clearNotice();
    void app.goTo(address.parse(location.hash));
  });
}

/** @param {App} app */
function keepSize(app) {
  new ResizeObserver(() => app.resize()).observe(stage);
  // A window that moves to a denser screen keeps its size.
  const watchDensity = () => {
    app.resize();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { once: true });
  };
  watchDensity();
}

async function main() {
  const first = address.parse(location.hash);
  const app = new App(await fetchCode(), first);
  keepSize(app);
  await app.start(first);
  performance.mark("first frame");

  forwardInput(stage, (input) => {
    if (input.kind === "down" && !input.shortcut) welcome.hidden = true;
    app.input(input);
  });
  takeFiles(app);
  takeForms(app);
  keepAddress(app);
  onClick("walk", () => app.goTo(app.here));
  onClick("welcome-close", () => (welcome.hidden = true));
  find("tools", HTMLFieldSetElement).disabled = false;
  welcome.hidden = !find("cover", HTMLElement).hidden;
}

// Or the browser would leave the page to show a file that is dropped, even while the page loads.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

main().catch((error) => {
  const cause = error instanceof Stopped ? find("cover-text", HTMLElement).textContent : `The cause: ${error.message}.`;
  coverPicture("The page could not start", `${cause} Check the connection, and that the browser is up to date.`, {
    remedy: { label: "Load it again", run: () => location.reload() },
  });
});
