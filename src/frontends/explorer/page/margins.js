// What stands around the map: titles, axes, the legend and warnings.

import { contextOf, find, make, write } from "./dom.js";

/** @typedef {import("./api.js").Ticks} Ticks */
/** @typedef {import("./api.js").View} View */

/** @param {number} color */
const css = (color) => `#${color.toString(16).padStart(6, "0")}`;

/**
 * Lays out the densest set that has room, and returns what its labels are offsets from.
 * @param {string} id
 * @param {Ticks[]} sets
 * @param {(share: number) => number} place
 */
function placeTicks(id, [sparse, dense], place) {
  const strip = find(id, HTMLElement);
  const isUpright = strip.classList.contains("upright");
  const labelled = (/** @type {Ticks} */ { marks }) => marks.filter(([, label]) => label);
  const letters = Math.max(...labelled(dense).map(([, label]) => label.length));
  const liesAlong = !isUpright || strip.classList.toggle("turned", letters > 6);
  const ems = liesAlong ? 0.62 * letters + 1.5 : 3;
  const length = isUpright ? strip.clientHeight : strip.clientWidth;
  const room = length / parseFloat(getComputedStyle(strip).fontSize);
  const ticks = labelled(dense).length * ems < room ? dense : sparse;
  // If even those would all but touch, every other one does without its label.
  const isCrowded = labelled(ticks).length * (ems - 1.5) > room;
  const bare = labelled(ticks).filter((_, index) => isCrowded && index % 2 === 1);

  const spans = [];
  for (const mark of ticks.marks) {
    const [share, label] = mark;
    const at = place(share);
    if (Math.abs(at - 0.5) > 0.501) continue;
    const span = make("span", {}, bare.includes(mark) ? "" : label);
    span.style.setProperty("--at", `${100 * at}%`);
    spans.push(span);
  }
  strip.replaceChildren(...spans);
  return ticks.origin;
}

/**
 * @param {string} title
 * @param {string} origin
 */
const withOrigin = (title, origin) => (origin ? `${title}, from ${origin}` : title);

/**
 * @param {View} view
 * @param {import("./frame.js").Frame} camera
 */
export function drawTicks({ x, y, legend }, camera) {
  const across = placeTicks("x-ticks", x.ticks, (share) => (share - camera.x) / camera.width);
  const up = placeTicks("y-ticks", y.ticks, (share) => 1 - (1 - share - camera.y) / camera.height);
  write("x-title", withOrigin(x.title, across));
  write("y-title", withOrigin(y.title, up));
  write(
    "bar-title",
    withOrigin(
      legend.title,
      placeTicks("bar-ticks", legend.ticks, (s) => s),
    ),
  );
}

/**
 * A key to each kind of sample that is on show.
 * @param {View} view
 * @param {import("./patch.js").Patch[]} patches
 */
export function drawKey({ legend }, patches) {
  const items = legend.key
    .filter(({ status }) => patches.some((patch) => patch.statuses.has(status)))
    .map(({ label, shades }) => ({ label, color: shades[0] }));
  if (patches.some((patch) => patch.hasDoubts)) {
    items.push({ label: "dimmed: not confirmed", color: legend.ramp[legend.ramp.length >> 1][1] });
  }
  find("key", HTMLElement).replaceChildren(
    ...items.map(({ label, color }) => {
      const item = make("li", {}, label);
      item.style.setProperty("--swatch", css(color));
      return item;
    }),
  );
}

/** @param {View} view */
export function showMargins(view) {
  write("title", view.title);
  write("caption", view.caption);
  find("warnings", HTMLElement).replaceChildren(
    ...view.warnings.map((text) => make("li", {}, text)),
  );
  find("stage", HTMLElement).style.setProperty("--aspect", `${view.width / view.height}`);

  const colors = view.legend.ramp.slice(1, -1);
  const bar = contextOf(Object.assign(find("bar", HTMLCanvasElement), { width: colors.length }));
  colors.forEach(([color], i) => {
    bar.fillStyle = css(color);
    bar.fillRect(i, 0, 1, 1);
  });
}
