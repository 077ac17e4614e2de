// The card that says what the colours mean.

import { contextOf, find, make, write } from "./dom.js";
import { placeTicks, withOrigin } from "./ticks.js";

/** @typedef {import("./types.js").View} View */

/** A status of docs/formats.md. Failures are rare, and do not earn a place in the key. */
const FAILED = 4;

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
export function showLegend({ title, caption, warnings, legend, values }) {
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
  const items = legend.key.filter(({ status }) => status !== FAILED).map(keyItem);
  if (values.verify === "true") items.push(make("li", { className: "plain" }, "dim: unconfirmed"));
  find("key", HTMLElement).replaceChildren(...items);
}
