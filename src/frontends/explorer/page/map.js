// Draws the map.

import { clearedContext } from "./dom.js";
import { pointIn, rectIn } from "./rect.js";

/** @typedef {import("./rect.js").Rect} Rect */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./tile_image.js").TileImage} image
 * @param {Rect} camera
 */
function drawTile(context, image, camera) {
  const { width, height } = context.canvas;
  const rect = rectIn(image.rect, camera);
  // Edges at whole pixels leave no seam between neighbours.
  const [left, right] = [rect.x, rect.x + rect.width].map((x) => Math.round(x * width));
  const [top, bottom] = [rect.y, rect.y + rect.height].map((y) => Math.round(y * height));
  if (right <= 0 || bottom <= 0 || left >= width || top >= height) return;
  context.imageSmoothingEnabled = right - left < 2 * image.canvas.width;
  context.drawImage(image.canvas, left, top, right - left, bottom - top);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./rect.js").Point} point
 */
function drawMark(context, { x, y }) {
  const { width, height } = context.canvas;
  context.beginPath();
  context.arc(x * width, y * height, 8 * devicePixelRatio, 0, 2 * Math.PI);
  for (const [color, thickness] of Object.entries({ "#000": 5, "#fff": 2 })) {
    Object.assign(context, { strokeStyle: color, lineWidth: thickness * devicePixelRatio });
    context.stroke();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./tile_image.js").TileImage[]} layers
 * @param {Rect} camera
 * @param {import("./rect.js").Point | null} mark Where the chosen pendulum starts.
 */
export function drawMap(canvas, layers, camera, mark) {
  const context = clearedContext(canvas);
  context.imageSmoothingQuality = "medium";
  for (const image of layers) drawTile(context, image, camera);
  if (mark) drawMark(context, pointIn(mark, camera));
}
