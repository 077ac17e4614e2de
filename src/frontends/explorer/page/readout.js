// Shows the coordinates and the value under the pointer.

import { MEASURED, fetchStart } from "./api.js";
import { write } from "./dom.js";

/** @typedef {import("./api.js").Pixel} Pixel */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./rect.js").Point} Point */

/**
 * The pixel at a point, and the position of the sample that represents it.
 * @param {View} view
 * @param {Point} point
 */
export function pixelAt({ width, height, samples }, point) {
  const index = (/** @type {number} */ share, /** @type {number} */ count) =>
    Math.floor(Math.max(0, Math.min(share * count, count - 1)) / samples);
  const [column, row] = [index(point.x, width), index(point.y, height)];
  const middle = Math.floor(samples / 2) + 0.5;
  return {
    column,
    row,
    x: (column * samples + middle) / width,
    y: (row * samples + middle) / height,
  };
}

/**
 * @param {View} view
 * @param {ReturnType<import("./tiles.js").Tiles["sampleAt"]>} sample
 */
function valueText(view, sample) {
  if (!sample) return "…";
  const entry = view.legend.key.find(
    ({ status, value }) =>
      status === sample.status && (status !== MEASURED || value === sample.value),
  );
  const unit = view.unit === "1" ? "" : ` ${view.unit}`;
  const text = entry ? entry.label : sample.value.toPrecision(6) + unit;
  if (!sample.isExact) return `nearby: ${text}`;
  return sample.isUnconfirmed ? `${text} (not confirmed)` : text;
}

export class Readout {
  constructor() {
    /** @type {{view: View, pixel: Pixel, key: string, value: string} | null} */
    this.wanted = null;
    this.known = { key: "", start: "" };
    this.isRequesting = false;
  }

  /**
   * @param {View} view
   * @param {import("./tiles.js").Tiles} tiles
   * @param {Point | null} point
   */
  show(view, tiles, point) {
    const pixel = point && pixelAt(view, point);
    this.wanted = pixel && {
      view,
      pixel,
      key: `${view.key} ${pixel.column} ${pixel.row}`,
      value: valueText(view, tiles.sampleAt(pixel)),
    };
    if (!this.wanted) write("readout", "");
    else if (this.wanted.key === this.known.key) this.write(this.wanted.value);
    else this.request();
  }

  /** Sends one request at a time, always for the latest pixel. */
  async request() {
    if (this.isRequesting) return;
    this.isRequesting = true;
    while (this.wanted && this.wanted.key !== this.known.key) {
      const { view, pixel, key, value } = this.wanted;
      this.known = { key, start: await fetchStart(view, pixel).catch(() => "") };
      if (this.wanted) this.write(this.wanted.key === key ? this.wanted.value : value);
    }
    this.isRequesting = false;
  }

  /** @param {string} value */
  write(value) {
    write("readout", `${this.known.start}\n${value}`);
  }
}
