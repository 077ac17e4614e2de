// The start and the value under the pointer.

import { MEASURED, fetchStart } from "./api.js";
import { write } from "./dom.js";

/** @typedef {import("./api.js").Pixel} Pixel */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./frame.js").Point} Point */

/**
 * The pixel at a point, and the place of the sample that stands for it.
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
 * @param {ReturnType<import("./mosaic.js").Mosaic["sampleAt"]>} sample
 */
function valueText(view, sample) {
  if (!sample) return "…";
  const entry = view.legend.key.find(({ status }) => status === sample.status);
  const unit = view.unit === "1" ? "" : ` ${view.unit}`;
  const text =
    sample.status === MEASURED || !entry ? sample.value.toPrecision(6) + unit : entry.label;
  if (!sample.isExact) return `nearby: ${text}`;
  return sample.isDoubtful ? `${text} (not confirmed)` : text;
}

export class Readout {
  constructor() {
    /** @type {{view: View, pixel: Pixel, place: string, value: string} | null} */
    this.wanted = null;
    this.known = { place: "", start: "" };
    this.isAsking = false;
  }

  /**
   * @param {View} view
   * @param {import("./mosaic.js").Mosaic} mosaic
   * @param {Point | null} point
   */
  show(view, mosaic, point) {
    const pixel = point && pixelAt(view, point);
    this.wanted = pixel && {
      view,
      pixel,
      place: `${view.key} ${pixel.column} ${pixel.row}`,
      value: valueText(view, mosaic.sampleAt(pixel)),
    };
    if (!this.wanted) write("readout", "");
    else if (this.wanted.place === this.known.place) this.write(this.wanted.value);
    else this.ask();
  }

  /** One question at a time, always about the latest place. */
  async ask() {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.wanted && this.wanted.place !== this.known.place) {
      const { view, pixel, place, value } = this.wanted;
      this.known = { place, start: await fetchStart(view, pixel).catch(() => "") };
      if (this.wanted) this.write(this.wanted.place === place ? this.wanted.value : value);
    }
    this.isAsking = false;
  }

  /** @param {string} value */
  write(value) {
    write("readout", `${this.known.start}\n${value}`);
  }
}
