// What the page tells its user: a notice that stays, a toast that passes, and a cover over the picture.

import { find, onClick } from "./dom.js";
import { Stopped } from "./engine.js";

/** @typedef {{label: string, run: () => void}} Remedy */

const notice = find("notice", HTMLElement);
const toastLine = find("toast", HTMLElement);
const cover = find("cover", HTMLElement);
let toastTimer = 0;

onClick("notice-close", clearNotice);

/**
 * @param {string} id
 * @param {Remedy} [remedy]
 */
function offer(id, remedy) {
  const button = find(id, HTMLButtonElement);
  button.hidden = !remedy;
  button.textContent = remedy?.label ?? "";
  button.onclick = remedy?.run ?? null;
}

/**
 * @param {string} text
 * @param {{remedy?: Remedy, isMild?: boolean}} [options]
 */
export function notify(text, { remedy, isMild = false } = {}) {
  notice.hidden = false;
  notice.classList.toggle("mild", isMild);
  find("notice-text", HTMLElement).textContent = text;
  offer("notice-action", remedy);
}

/**
 * Tells of a call that was refused. One that was cut short has been explained already.
 * @param {string} what
 * @returns {(error: Error) => void}
 */
export const refused = (what) => (error) => {
  if (!(error instanceof Stopped)) notify(`${what}: ${error.message}.`);
};

export function clearNotice() {
  notice.hidden = true;
}

/** @param {string} text */
export function toast(text) {
  toastLine.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastLine.textContent = ""), 3000);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {{remedy?: Remedy, isLoading?: boolean}} [options]
 */
export function coverPicture(title, text, { remedy, isLoading = false } = {}) {
  cover.hidden = false;
  cover.classList.toggle("loading", isLoading);
  cover.querySelector(".late")?.remove();
  find("cover-title", HTMLElement).textContent = title;
  find("cover-text", HTMLElement).textContent = text;
  offer("cover-action", remedy);
}

export function uncoverPicture() {
  cover.hidden = true;
}

/**
 * @param {string} text
 * @param {string} what Such as "The link".
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} is copied`);
  } catch {
    notify(`The browser would not copy it. Select it here instead: ${text}`, { isMild: true });
  }
}
