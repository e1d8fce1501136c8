// Passes the keyboard and the pointer on to the viewer.

/** @import { Input } from "./protocol.js" */

/** Keys that work a button or scroll a list, when one has the focus. */
const CONTROLS_KEYS = /^(Space|(Numpad)?Enter|Arrow.*|Page.*|Home|End|Shift.*|Escape)$/;
/** The browser keeps these. */
const BROWSERS_KEYS = /^(Tab|F[346-9]|F1\d)$/;

/**
 * @param {HTMLElement} stage The picture's parent, which outlives it.
 * @param {(input: Input) => void} send
 */
export function forwardInput(stage, send) {
  const picture = () => stage.querySelector("canvas");
  const onPicture = (/** @type {Event} */ event) => event.target === picture();
  const releaseAll = () => send({ kind: "blur" });

  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isElsewhere = !onPicture(event) && target !== document.body;
    if (target.closest("input, dialog") || BROWSERS_KEYS.test(event.code)) return;
    // AltGr, with which some keyboards type brackets, counts as Control and Alt on Windows.
    const shortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isElsewhere && (shortcut || CONTROLS_KEYS.test(event.code))) return;
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") releaseAll();
    if (!shortcut) {
      event.preventDefault();
      picture()?.focus();
    }
    send({ kind: "down", code: event.code, key: event.key, repeat: event.repeat, shift: event.shiftKey, shortcut });
  });
  addEventListener("keyup", (event) => send({ kind: "up", code: event.code, key: event.key }));

  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  stage.addEventListener("focusout", releaseAll);

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && document.activeElement === picture()) send({ kind: "paste", text: text.slice(0, 4096) });
  });

  stage.addEventListener("pointermove", (event) => {
    send(onPicture(event) ? { kind: "move", at: [event.offsetX, event.offsetY] } : { kind: "leave" });
  });
  stage.addEventListener("pointerleave", () => send({ kind: "leave" }));
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
    stage.addEventListener(type, (event) => {
      if (!onPicture(event)) return;
      const pressed = type === "pointerdown";
      // A drag goes on outside the picture.
      if (pressed) picture()?.setPointerCapture(event.pointerId);
      send({ kind: "button", at: [event.offsetX, event.offsetY], primary: event.button < 1, pressed });
    });
  }
  stage.addEventListener("contextmenu", (event) => onPicture(event) && event.preventDefault());
  stage.addEventListener("wheel", (event) => {
    if (!onPicture(event) || event.ctrlKey) return;
    event.preventDefault();
    const points = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    send({ kind: "wheel", by: [-event.deltaX * points, -event.deltaY * points] });
  }, { passive: false });
}
