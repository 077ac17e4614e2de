// Shows the coordinates and the value under the pointer.

import { fetchStart } from "./api.js";
import { find, make, write } from "./dom.js";

/** @typedef {import("./types.js").View} View */

/** @type {(view: View, start: {x: string, y: string}) => string} */
export const startText = (view, { x, y }) =>
  `${view.x.symbol}\u00a0=\u00a0${x}, ${view.y.symbol}\u00a0=\u00a0${y}`;

/** @type {(view: View, point: import("./rect.js").Point) => string} */
const pixelAt = ({ width, height, samples }, { x, y }) =>
  [Math.min(x * width, width - 1), Math.min(y * height, height - 1)]
    .map((index) => Math.floor(Math.max(index, 0) / samples))
    .join();

export class Readout {
  constructor() {
    /** @type {{view: View, pixel: string, key: string} | null} */
    this.wanted = null;
    this.shown = "";
    this.isRequesting = false;
  }

  /**
   * @param {View} view
   * @param {import("./rect.js").Point | null} point
   */
  show(view, point) {
    const pixel = point && pixelAt(view, point);
    this.wanted = pixel ? { view, pixel, key: `${view.key} ${pixel}` } : null;
    if (this.wanted) this.request();
    else write("readout", (this.shown = ""));
  }

  /** Sends one request at a time, always for the latest pixel. */
  async request() {
    if (this.isRequesting) return;
    this.isRequesting = true;
    while (this.wanted && this.wanted.key !== this.shown) {
      const { view, pixel, key } = this.wanted;
      const start = await fetchStart(view, pixel).catch(() => null);
      if (!this.wanted) break;
      this.shown = key;
      const lines = start ? [make("b", {}, start.value), `\n${startText(view, start)}`] : [];
      find("readout", HTMLElement).replaceChildren(...lines);
    }
    this.isRequesting = false;
  }
}
