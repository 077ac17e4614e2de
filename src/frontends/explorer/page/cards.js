// Buttons that show a small picture of the view to which they lead.

import { fetchImage, fetchView } from "./api.js";
import { contextOf, make } from "./dom.js";
import { tilesOf } from "./tiles.js";

/** @typedef {import("./types.js").Address} Address */

const SIZE = { width: 144, height: 90 };

/** @type {WeakMap<Element, Address>} The views that are still to be painted. */
const unpainted = new WeakMap();
/** Pictures are made one at a time, so that they leave the map most of the processor. */
let queue = Promise.resolve();

/** @param {HTMLCanvasElement} canvas */
async function paint(canvas) {
  const fields = unpainted.get(canvas);
  if (!fields || !canvas.offsetParent) return;
  unpainted.delete(canvas);
  const view = await fetchView([...fields, ["screen", `${SIZE.width}x${SIZE.height}`]]);
  Object.assign(canvas, { width: view.width, height: view.height });
  for (const tile of tilesOf(view, 1)) {
    const image = await fetchImage(view, tile);
    contextOf(canvas).putImageData(image, tile.column * view.tileSide, tile.row * view.tileSide);
  }
}

const inSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting || !(target instanceof HTMLCanvasElement)) continue;
    queue = queue.then(() => paint(target)).catch(() => {}); // A card works without its picture.
  }
});

/**
 * @param {{name: string, description: string}} words
 * @param {Address} fields The query of the view. Its picture is computed when it comes into sight.
 * @param {() => void} onclick
 */
export function makeCard({ name, description }, fields, onclick) {
  const canvas = make("canvas", SIZE);
  unpainted.set(canvas, fields);
  inSight.observe(canvas);
  const caption = make("span", {}, name);
  return make("button", { className: "card", title: description, onclick }, canvas, caption);
}
