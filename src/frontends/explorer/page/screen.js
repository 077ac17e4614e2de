// Fits views to the browser's window, with one sample for each of the device's pixels.

import { ApiError, fetchView } from "./api.js";

/** @typedef {import("./types.js").Address} Address */
/** @typedef {import("./types.js").View} View */

// These are the server's limits.
const MOST_SIDE = 8192;
const MOST_PIXELS = 2 ** 25;

/** The window's size in CSS pixels. A tab that has no size yet counts as a small one. */
export const windowSize = () => ({ width: innerWidth || 64, height: innerHeight || 64 });

/**
 * The size to ask for. It is halved as often as the digits that are left in `view` demand.
 * @param {View} [view]
 */
export function screenSize(view) {
  const [width, height] = Object.values(windowSize()).map((side) => side * devicePixelRatio);
  const limits = [1, MOST_SIDE / Math.max(width, height), (MOST_PIXELS / width / height) ** 0.5];
  if (view) limits.push(view.room * Math.min(view.width / width, view.height / height));
  const scale = 2 ** Math.floor(Math.log2(Math.min(...limits)));
  return [width, height].map((side) => Math.max(Math.round(side * scale), 1)).join("x");
}

/**
 * Fetches a view at the screen's size, or at a smaller one if its window is too narrow for that.
 * @param {Address} fields
 */
export async function fetchScreenView(fields) {
  const at = (/** @type {string} */ size) =>
    fetchView([...fields, ["set.samples", ""], ["screen", size]]);
  try {
    return await at(screenSize());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const size = screenSize(await fetchView(fields));
    if (size === screenSize()) throw error;
    return at(size);
  }
}
