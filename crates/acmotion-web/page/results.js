// The drawer of results: a sheet for each job, with a tab to choose it.

/** @import { Progress } from "./protocol.js" */
import { find, make, onClick } from "./dom.js";

const drawer = find("results", HTMLElement);
const opener = find("results-open", HTMLButtonElement);
/** @type {Set<Sheet>} */
const sheets = new Set();

onClick("results-open", () => [...sheets].at(-1)?.show());
onClick("results-close", () => {
  setOpen(false);
  opener.focus();
});

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  drawer.hidden = !isOpen;
  opener.hidden = isOpen || sheets.size === 0;
}

export class Sheet {
  #tab;
  #body = make("div", { className: "sheet", tabIndex: 0, role: "region" });
  #label = make("p", {});
  #bar = make("progress", { ariaLabel: "Progress" });

  /** @param {string} title */
  constructor(title) {
    this.#tab = make("button", { onclick: () => this.show() }, title);
    this.#body.ariaLabel = title;
    find("tabs", HTMLElement).append(this.#tab);
    find("sheets", HTMLElement).append(this.#body);
    sheets.add(this);
    this.show();
  }

  show() {
    for (const sheet of sheets) {
      sheet.#body.hidden = sheet !== this;
      sheet.#tab.ariaPressed = String(sheet === this);
    }
    setOpen(true);
  }

  /** @param {Node[]} contents */
  fill(contents) {
    this.#body.replaceChildren(...contents);
  }

  /**
   * Shows a progress bar until the sheet is filled.
   * @param {() => void} cancel
   */
  wait(cancel) {
    this.#label.textContent = "Starting…";
    this.fill([make("div", { className: "lead" }, this.#label, this.#bar, make("button", { onclick: cancel }, "Cancel"))]);
  }

  /** @param {Progress} progress */
  advance({ doing, fraction }) {
    if (doing) this.#label.textContent = `${doing}…`;
    if (fraction === null) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }

  remove() {
    const wasShown = !this.#body.hidden && !drawer.hidden;
    sheets.delete(this);
    this.#tab.remove();
    this.#body.remove();
    if (wasShown) [...sheets].at(-1)?.show();
    setOpen(!drawer.hidden && sheets.size > 0);
  }
}
