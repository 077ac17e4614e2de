// Draws what surrounds the map: titles, axes, the legend and warnings.

import { contextOf, find, make, write } from "./dom.js";

/** @typedef {import("./api.js").Ticks} Ticks */
/** @typedef {import("./api.js").View} View */

/** @param {number} color */
const css = (color) => `#${color.toString(16).padStart(6, "0")}`;

/**
 * Lays out the densest set of ticks that fits, and returns the origin of its labels.
 * @param {string} id
 * @param {Ticks[]} sets
 * @param {(share: number) => number} positionOf
 */
function placeTicks(id, [sparse, dense], positionOf) {
  const strip = find(id, HTMLElement);
  const isVertical = strip.classList.contains("vertical");
  const labelled = (/** @type {Ticks} */ { marks }) => marks.filter(([, label]) => label);
  const letters = Math.max(...labelled(dense).map(([, label]) => label.length));
  const isParallel = !isVertical || strip.classList.toggle("rotated", letters > 6);
  const ems = isParallel ? 0.62 * letters + 1.5 : 3;
  const length = isVertical ? strip.clientHeight : strip.clientWidth;
  const room = length / parseFloat(getComputedStyle(strip).fontSize);
  const ticks = labelled(dense).length * ems < room ? dense : sparse;
  // If even the sparse labels would nearly touch, every other one is left out.
  const isCrowded = labelled(ticks).length * (ems - 1.5) > room;
  const unlabelled = labelled(ticks).filter((_, index) => isCrowded && index % 2 === 1);

  const spans = [];
  for (const mark of ticks.marks) {
    const [share, label] = mark;
    const at = positionOf(share);
    if (Math.abs(at - 0.5) > 0.501) continue;
    const span = make("span", {}, unlabelled.includes(mark) ? "" : label);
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
 * @param {import("./rect.js").Rect} camera
 */
export function drawTicks({ x, y, legend }, camera) {
  const across = placeTicks("x-ticks", x.ticks, (share) => (share - camera.x) / camera.width);
  const up = placeTicks("y-ticks", y.ticks, (share) => 1 - (1 - share - camera.y) / camera.height);
  write("x-title", withOrigin(x.title, across));
  write("y-title", withOrigin(y.title, up));
  if (!legend.hasBar) return write("bar-title", "");
  const along = placeTicks("bar-ticks", legend.ticks, (share) => share);
  write("bar-title", withOrigin(legend.title, along));
}

/**
 * Lists each kind of sample that is visible, with its colour.
 * @param {View} view
 * @param {import("./tile_image.js").TileImage[]} images
 */
export function drawKey({ legend }, images) {
  const items = legend.key
    .filter(({ status }) => images.some((image) => image.statuses.has(status)))
    .map(({ label, shades }) => ({ label, color: shades[0] }));
  if (images.some((image) => image.hasUnconfirmed)) {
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

  for (const id of ["bar", "bar-ticks"]) find(id, HTMLElement).hidden = !view.legend.hasBar;
  const colors = view.legend.ramp.slice(1, -1);
  const bar = contextOf(Object.assign(find("bar", HTMLCanvasElement), { width: colors.length }));
  colors.forEach(([color], i) => {
    bar.fillStyle = css(color);
    bar.fillRect(i, 0, 1, 1);
  });
}
