import { MEASURED, fetchTile } from "./api.js";
import { nextPaint } from "./dom.js";
import { WHOLE, frameIn, holds, isCovered } from "./frame.js";
import { complain } from "./notice.js";
import { Patch } from "./patch.js";
import { tilesOf } from "./tiling.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./tiling.js").Tile} Tile */

/** Of a browser's six connections, this leaves two for views and clicks. */
const TILES_AT_ONCE = 4;
const MOST_OLD_SAMPLES = 3 << 20;
const MOST_OLD_PATCHES = 600;

/** @param {View} view */
const colorsOf = ({ legend }) => JSON.stringify([legend.edges, legend.ramp]);

/** The current view's tiles as they arrive, over what is left of earlier views. */
export class Mosaic {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {View | null} */
    this.view = null;
    /** @type {Patch[]} The oldest first. */
    this.patches = [];
    this.loading = new AbortController();
    /** The share of the view's own samples that have arrived. */
    this.share = 0;
    this.isSharp = false;
  }

  /**
   * @param {View} view
   * @param {Frame | null} frame Where it lies in the last view, if only the window has changed.
   */
  show(view, frame) {
    const last = this.view;
    this.view = view;
    if (!last || last.key !== view.key) {
      for (const patch of this.patches) {
        patch.isExact = false;
        if (frame) patch.frame = frameIn(patch.frame, frame);
        else patch.isStale = true;
      }
      this.prune();
      this.load(view);
    }
    if (last && colorsOf(last) !== colorsOf(view)) {
      for (const patch of this.patches) if (!patch.isStale) patch.paint(view.legend);
    }
    this.onChange();
  }

  /** Forgets the old patches that are too coarse, too small or too many. */
  prune() {
    let samples = 0;
    this.patches = this.patches
      .reverse()
      .filter((patch) => patch.pitch < 4 && patch.frame.width > 1e-3)
      .filter((patch) => (samples += patch.samples.values.length) <= MOST_OLD_SAMPLES)
      .slice(0, MOST_OLD_PATCHES)
      .reverse();
  }

  /**
   * Closing a tile's connection is what cancels its work.
   * @param {View} view
   * @param {number} patience How many milliseconds to wait before trying again.
   */
  async load(view, patience = 1000) {
    this.loading.abort();
    const loading = (this.loading = new AbortController());
    this.share = 0;
    this.isSharp = false;
    try {
      for (const shrink of view.shrinks) {
        const queue = this.neediest(tilesOf(view, shrink));
        const fetchers = Array.from({ length: TILES_AT_ONCE }, async () => {
          for (let tile; (tile = queue.shift()); ) {
            const samples = await fetchTile(view, tile, loading.signal);
            if (loading.signal.aborted) return;
            this.add(new Patch(tile, samples));
          }
        });
        await Promise.all(fetchers);
        // The next pass may take every core, so the first gets to the screen before it.
        if (shrink === view.shrinks[0]) await nextPaint();
        if (loading.signal.aborted) return;
        this.patches = this.patches.filter((patch) => !patch.isStale);
      }
      this.patches = this.patches.filter((p) => p.isExact || !isCovered(p.frame, [WHOLE]));
      this.isSharp = true;
      this.onChange();
    } catch (error) {
      if (loading.signal.aborted) return;
      loading.abort();
      complain(error);
      this.patches = this.patches.filter((patch) => !patch.isStale && !patch.isExact);
      this.onChange();
      setTimeout(() => this.loading === loading && this.load(view, 2 * patience), patience);
    }
  }

  /**
   * A preview is of no use where an earlier view has left as fine a picture. The view's own tiles
   * are, since in the end it must be what `render` makes, but they can wait.
   * @param {Tile[]} tiles
   */
  neediest(tiles) {
    const pitch = tiles[0].frame.width / tiles[0].width;
    const covers = this.patches
      .filter((patch) => !patch.isStale && patch.pitch < 1.01 * pitch)
      .map((patch) => patch.frame);
    const bare = tiles.filter((tile) => !isCovered(tile.frame, covers));
    return tiles[0].shrink > 1 ? bare : [...new Set([...bare, ...tiles])];
  }

  /** @param {Patch} patch */
  add(patch) {
    if (this.view) patch.paint(this.view.legend);
    this.patches.push(patch);
    if (patch.isExact) this.share += patch.frame.width * patch.frame.height;
    this.onChange();
  }

  /** From the bottom up. */
  layers() {
    const tier = (/** @type {Patch} */ patch) => Number(patch.isExact) - Number(patch.isStale);
    return [...this.patches].sort((a, b) => tier(a) - tier(b) || b.pitch - a.pitch);
  }

  /** @param {import("./frame.js").Point} point */
  sampleAt(point) {
    const patch = this.layers()
      .reverse()
      .find((p) => !p.isStale && holds(p.frame, point));
    return patch ? patch.sampleAt(point) : null;
  }

  /** The values that are on show, on an even grid and in ascending order. */
  survey() {
    const layers = this.layers()
      .reverse()
      .filter((patch) => !patch.isStale);
    const values = [];
    for (let i = 0; i < 64 * 64; ++i) {
      const point = { x: ((i % 64) + 0.5) / 64, y: (Math.floor(i / 64) + 0.5) / 64 };
      const patch = layers.find((layer) => holds(layer.frame, point));
      const sample = patch && patch.sampleAt(point);
      if (sample && sample.status === MEASURED) values.push(sample.value);
    }
    return values.sort((a, b) => a - b);
  }
}
