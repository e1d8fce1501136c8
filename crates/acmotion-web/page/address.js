// The page's address, which holds a place and the overlays. It is all after the "#", which no server sees.

/**
 * @typedef {object} Address
 * @property {string} place A location in any spelling, or empty for the world's own start.
 * @property {string[]} overlays
 * @property {boolean} [inGame] Whether the place is in the game's world or the demo's. Without it, it is in either.
 */

/**
 * @param {string} hash
 * @returns {Address}
 */
export function parse(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  return {
    place: fields.get("at") ?? "",
    overlays: (fields.get("overlays") ?? "sweep").split(",").filter(Boolean),
    inGame: fields.has("world") ? fields.get("world") === "game" : undefined,
  };
}

/**
 * @param {Address} address
 * @returns {string}
 */
export function format({ place, overlays, inGame }) {
  // A location reads as well without its brackets, at which chat programs end a link.
  const at = place.replace(/[[\]]/g, "").split(" ").map(encodeURIComponent).join("+");
  return `#world=${inGame ? "game" : "demo"}&at=${at}&overlays=${overlays.join(",")}`;
}
