// Buttons that show a small picture of the view to which they lead.

import { fetchImage, fetchView } from "./api.js";
import { contextOf, make } from "./dom.js";
import { tilesOf } from "./tiles.js";

/** @typedef {import("./types.js").Address} Address */

const SIZE = { width: 144, height: 90 };

/** @typedef {{steps: AsyncGenerator<void>, taken: number}} Painting */

/** @type {WeakMap<Element, Painting>} The pictures that are not yet finished. */
const unfinished = new WeakMap();
/** @type {Set<Element>} */
const inSight = new Set();
let isPainting = false;

/**
 * Paints a preview and then the picture itself, one tile in each step.
 * @param {HTMLCanvasElement} canvas
 * @param {Address} fields
 */
async function* paint(canvas, fields) {
  const view = await fetchView([...fields, ["screen", `${SIZE.width}x${SIZE.height}`]]);
  const { width, height } = view;
  const context = contextOf(Object.assign(canvas, { width, height }));
  for (const shrink of new Set([view.passes[0], 1])) {
    for (const tile of tilesOf(view, shrink)) {
      const image = await createImageBitmap(await fetchImage(view, tile));
      const { rect } = tile;
      const [left, top] = [rect.x * width, rect.y * height];
      context.drawImage(image, left, top, rect.width * width, rect.height * height);
      yield;
    }
  }
}

/**
 * Takes one step at a time, which leaves the map most of the processor. The card that has had the
 * fewest goes next, so that a costly one does not hold up the others.
 */
async function paintInSight() {
  if (isPainting) return;
  isPainting = true;
  for (;;) {
    const waiting = [...inSight].flatMap((canvas) => {
      const painting = unfinished.get(canvas);
      return painting ? [{ canvas, painting }] : [];
    });
    if (waiting.length === 0) break;
    const [{ canvas, painting }] = waiting.sort((a, b) => a.painting.taken - b.painting.taken);
    ++painting.taken;
    // A card works without its picture.
    const { done } = await painting.steps.next().catch(() => ({ done: true }));
    if (done) unfinished.delete(canvas);
  }
  isPainting = false;
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) inSight.add(target);
    else inSight.delete(target);
  }
  paintInSight();
});

/**
 * @param {{name: string, description: string}} words
 * @param {Address} fields The query of the view. Its picture is computed when it comes into sight.
 * @param {() => void} onclick
 */
export function makeCard({ name, description }, fields, onclick) {
  const canvas = make("canvas", SIZE);
  unfinished.set(canvas, { steps: paint(canvas, fields), taken: 0 });
  observer.observe(canvas);
  const caption = make("span", {}, name);
  return make("button", { className: "card", title: description, onclick }, canvas, caption);
}
