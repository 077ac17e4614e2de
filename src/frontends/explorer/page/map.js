// Draws the map.

import { freshContext } from "./dom.js";
import { frameIn, pointIn } from "./frame.js";

/** @typedef {import("./frame.js").Frame} Frame */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./patch.js").Patch} patch
 * @param {Frame} camera
 */
function drawPatch(context, patch, camera) {
  const { width, height } = context.canvas;
  const frame = frameIn(patch.frame, camera);
  // Edges at whole pixels leave no seam between neighbours.
  const [left, right] = [frame.x, frame.x + frame.width].map((x) => Math.round(x * width));
  const [top, bottom] = [frame.y, frame.y + frame.height].map((y) => Math.round(y * height));
  if (right <= 0 || bottom <= 0 || left >= width || top >= height) return;
  context.imageSmoothingEnabled = right - left < 2 * patch.canvas.width;
  context.drawImage(patch.canvas, left, top, right - left, bottom - top);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./frame.js").Point} point
 */
function drawMark(context, { x, y }) {
  const { width, height } = context.canvas;
  context.beginPath();
  context.arc(x * width, y * height, 8 * devicePixelRatio, 0, 2 * Math.PI);
  for (const [color, thickness] of Object.entries({ "#000": 5, "#fff": 2 })) {
    Object.assign(context, {
      strokeStyle: color,
      lineWidth: thickness * devicePixelRatio,
    }).stroke();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./patch.js").Patch[]} layers
 * @param {Frame} camera
 * @param {import("./frame.js").Point | null} mark The pendulum that is swinging.
 */
export function drawMap(canvas, layers, camera, mark) {
  const context = freshContext(canvas);
  context.imageSmoothingQuality = "medium";
  for (const patch of layers) drawPatch(context, patch, camera);
  if (mark) drawMark(context, pointIn(mark, camera));
}
