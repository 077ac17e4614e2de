// The card that says what the colours mean.

import { contextOf, find, make, write } from "./dom.js";
import { placeTicks, withOrigin } from "./ticks.js";

/** @typedef {import("./types.js").View} View */

/** The status of a sample that has a value. In a key, that is a label. */
const MEASURED = 1;
/** The key looks for its colours among this many pixels a side. */
const SIDE = 128;

/**
 * @param {string} id
 * @param {string[]} colors Row by row.
 * @param {number} width
 */
function paint(id, colors, width) {
  const size = { width, height: colors.length / width };
  const context = contextOf(Object.assign(find(id, HTMLCanvasElement), size));
  colors.forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect(i % width, Math.floor(i / width), 1, 1);
  });
}

/** @param {import("./types.js").Legend["key"][0]} entry */
function keyItem({ label, color }) {
  const item = make("li", {}, label);
  item.style.setProperty("--swatch", color);
  return item;
}

/** @param {View} view */
export function showLegend({ title, caption, warnings, legend }) {
  document.title = `${title} · chaosmap`;
  write("title", title);
  write("caption", caption);
  find("warnings", HTMLElement).replaceChildren(...warnings.map((text) => make("li", {}, text)));

  const { pair } = legend;
  const hasBar = legend.hasBar && !pair;
  find("scale", HTMLElement).hidden = !hasBar;
  find("pair", HTMLElement).hidden = !pair;
  write("bar-title", "");
  if (pair) {
    paint("pair-colors", pair.colors, pair.side);
    write("pair-titles", `→ ${pair.x.title}\n↑ ${pair.y.title}`);
  } else if (hasBar) {
    paint("bar", legend.bar, legend.bar.length);
    const origin = placeTicks("bar-ticks", legend.ticks, (share) => share);
    write("bar-title", withOrigin(legend.title, origin));
  }
}

/**
 * Names each label, and each kind of pixel without a value whose colour is on show.
 * @param {View} view
 * @param {import("./map.js").MapCanvas} map
 */
export function showKey({ legend, values }, map) {
  const { data } = map.snapshot(SIDE, SIDE, false).getImageData(0, 0, SIDE, SIDE);
  const bytes = new DataView(data.buffer);
  const shown = new Set(Array.from({ length: SIDE ** 2 }, (_, i) => bytes.getUint32(4 * i) >>> 8));
  const items = legend.key
    .filter(({ status, color }) => status === MEASURED || shown.has(parseInt(color.slice(1), 16)))
    .map(keyItem);
  if (values.verify === "true") items.push(make("li", { className: "plain" }, "dim: unconfirmed"));
  find("key", HTMLElement).replaceChildren(...items);
}
