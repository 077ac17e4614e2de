import { MEASURED } from "./api.js";
import { contextOf, make } from "./dom.js";
import { pointIn } from "./rect.js";

/**
 * How many of the ascending edges are at or below the value.
 * @param {number[]} edges
 * @param {number} value
 */
function rank(edges, value) {
  let [low, high] = [0, edges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (edges[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A tile that has arrived. It keeps its values, so that new colours need no new work. */
export class TileImage {
  /**
   * @param {import("./tiles.js").Tile} tile
   * @param {import("./api.js").Samples} samples
   */
  constructor(tile, samples) {
    this.rect = tile.rect;
    this.samples = samples;
    /** Whether these are the current view's own samples, at full resolution. */
    this.isExact = tile.shrink === 1;
    /** Whether it was computed with other settings. It is shown only until it is replaced. */
    this.isStale = false;
    this.statuses = new Set(samples.status);
    this.hasUnconfirmed = samples.confirmed.includes(0);
    this.canvas = make("canvas", { width: tile.width, height: tile.height });
  }

  /** A sample's width, in shares of the view. */
  get sampleWidth() {
    return this.rect.width / this.canvas.width;
  }

  /** @param {import("./api.js").Legend} legend */
  paint({ edges, ramp, key }) {
    const { values, status, confirmed } = this.samples;
    const unmeasured = new Map(key.map((entry) => [entry.status, entry.shades]));
    const bitmap = new ImageData(this.canvas.width, this.canvas.height);
    const pixels = new DataView(bitmap.data.buffer);
    for (let i = 0; i < values.length; ++i) {
      const shades =
        status[i] === MEASURED ? ramp[rank(edges, values[i])] : unmeasured.get(status[i]);
      const isDimmed = i < confirmed.length && confirmed[i] === 0;
      if (shades) pixels.setUint32(4 * i, (shades[isDimmed ? 1 : 0] << 8) | 0xff);
    }
    contextOf(this.canvas).putImageData(bitmap, 0, 0);
  }

  /** @param {import("./rect.js").Point} point It must lie inside the tile. */
  sampleAt(point) {
    const { x, y } = pointIn(point, this.rect);
    const { width, height } = this.canvas;
    const i = Math.floor(y * height) * width + Math.floor(x * width);
    const { values, status, confirmed } = this.samples;
    return {
      value: values[i],
      status: status[i],
      isUnconfirmed: confirmed[i] === 0,
      isExact: this.isExact,
    };
  }
}
