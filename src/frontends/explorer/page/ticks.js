// Lays out the ticks of the axes and of the colour bar, with labels that never touch.

import { contextOf, find, make, write } from "./dom.js";

/** @typedef {import("./types.js").Ticks} Ticks */

/** The least room between two labels, in pixels. It includes their padding. */
const GAP = 18;
const ruler = contextOf(make("canvas", {}));

/** @type {(title: string, origin: string) => string} */
export const withOrigin = (title, origin) => (origin ? `${title}, from ${origin}` : title);

/**
 * Fills a strip with the densest set of ticks that fits, and returns the origin of their labels.
 * If none fits, only every second label of the sparsest is kept, or every third, and so on.
 * @param {string} id
 * @param {Ticks[]} sets From sparse to dense.
 * @param {(share: number) => number} positionOf Gives a share of the strip.
 */
export function placeTicks(id, sets, positionOf) {
  const strip = find(id, HTMLElement);
  const isVertical = strip.classList.contains("vertical");
  const length = isVertical ? strip.clientHeight : strip.clientWidth;
  const { fontSize, fontFamily } = getComputedStyle(strip);
  ruler.font = `${fontSize} ${fontFamily}`;

  const labelsOf = (/** @type {Ticks} */ { marks }) =>
    marks
      .map(([share, text]) => ({ text, at: positionOf(share) * length }))
      .filter(({ text, at }) => text && at > -1 && at < length + 1)
      .map(({ text, at }) => {
        const size = isVertical ? parseFloat(fontSize) : ruler.measureText(text).width;
        // A label at either end moves inwards, so that it is not cut off.
        return { text, at, size, middle: Math.max(size / 2, Math.min(at, length - size / 2)) };
      });
  const fit = (/** @type {ReturnType<typeof labelsOf>} */ all) =>
    all.slice(1).every(({ middle, size }, i) => {
      return Math.abs(middle - all[i].middle) >= (size + all[i].size) / 2 + GAP;
    });

  const ticks = [...sets].reverse().find((set) => fit(labelsOf(set))) || sets[0];
  let labels = labelsOf(ticks);
  for (let stride = 2; !fit(labels); ++stride) {
    labels = labelsOf(ticks).filter((_, index) => index % stride === 0);
  }
  strip.replaceChildren(
    ...labels.map(({ text, at, middle }) => {
      const span = make("span", {}, text);
      span.style.setProperty("--at", `${middle}px`);
      span.style.setProperty("--mark", `${at - middle}px`);
      return span;
    }),
  );
  return ticks.origin;
}

/**
 * @param {import("./types.js").View} view
 * @param {import("./rect.js").Rect} camera
 */
export function drawAxes({ x, y }, camera) {
  const across = placeTicks("x-ticks", x.ticks, (share) => (share - camera.x) / camera.width);
  const up = placeTicks("y-ticks", y.ticks, (share) => 1 - (1 - share - camera.y) / camera.height);
  write("x-title", `${withOrigin(x.title, across)} →`);
  write("y-title", `↑ ${withOrigin(y.title, up)}`);

  // A label that one of these would partly cover is left out.
  const covers = [...document.querySelectorAll(".bar, .axis-title, #legend, #x-ticks")].map(
    (element) => element.getBoundingClientRect(),
  );
  const covered = [...find("y-ticks", HTMLElement).children].filter((label) => {
    const { top, bottom, right } = label.getBoundingClientRect();
    return covers.some((box) => box.top < bottom + 2 && box.bottom > top - 2 && box.left < right);
  });
  for (const label of covered) label.remove();
}
