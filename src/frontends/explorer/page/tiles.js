import { MEASURED, fetchTile } from "./api.js";
import { nextPaint } from "./dom.js";
import { showError } from "./notice.js";
import { WHOLE, contains, isCovered, rectIn } from "./rect.js";
import { TileImage } from "./tile_image.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {import("./rect.js").Rect} Rect */

/**
 * @typedef {object} Tile
 * @property {number} shrink
 * @property {number} column
 * @property {number} row
 * @property {number} width The size is in samples.
 * @property {number} height
 * @property {Rect} rect
 */

/** Of a browser's six connections, this leaves two for views and clicks. */
const TILES_AT_ONCE = 4;
const MOST_OLD_SAMPLES = 3 << 20;
const MOST_OLD_IMAGES = 600;

/** @param {View} view */
const colorsOf = ({ legend }) => JSON.stringify([legend.edges, legend.ramp]);

/**
 * The tiles of one pass as ../tiled_view.cpp cuts them, from the middle outwards.
 * @param {View} view
 * @param {number} shrink
 */
function tilesOf(view, shrink) {
  const side = view.tileSide;
  const [across, down] = [view.width, view.height].map((count) => Math.ceil(count / shrink));
  const grid = { x: 0, y: 0, width: across, height: down };
  /** @type {Tile[]} */
  const tiles = [];
  for (let row = 0; row * side < down; ++row) {
    for (let column = 0; column * side < across; ++column) {
      const [x, y] = [column * side, row * side];
      const [width, height] = [Math.min(side, across - x), Math.min(side, down - y)];
      const rect = rectIn({ x, y, width, height }, grid);
      tiles.push({ shrink, column, row, width, height, rect });
    }
  }
  const radius = (/** @type {Tile} */ { rect }) =>
    Math.hypot(rect.x + rect.width / 2 - 0.5, rect.y + rect.height / 2 - 0.5);
  return tiles.sort((a, b) => radius(a) - radius(b));
}

/** The current view's tiles as they arrive, drawn over those left from earlier views. */
export class Tiles {
  /**
   * @param {View} view
   * @param {() => void} onChange
   */
  constructor(view, onChange) {
    this.onChange = onChange;
    this.view = view;
    /** @type {TileImage[]} The oldest comes first. */
    this.images = [];
    this.loading = new AbortController();
    /** The share of the view's own samples that have arrived. */
    this.share = 0;
    this.isSharp = false;
    this.load(view);
  }

  /**
   * @param {View} view
   * @param {Rect | null} rect Where the view lies in the last one, if only the window has changed.
   */
  show(view, rect) {
    const last = this.view;
    this.view = view;
    if (last.key !== view.key) {
      for (const image of this.images) {
        image.isExact = false;
        if (rect) image.rect = rectIn(image.rect, rect);
        else image.isStale = true;
      }
      this.prune();
      this.load(view);
    }
    if (colorsOf(last) !== colorsOf(view)) {
      for (const image of this.images) if (!image.isStale) image.paint(view.legend);
    }
    this.onChange();
  }

  /** Forgets the old images that are too coarse, too small or too many. */
  prune() {
    let samples = 0;
    this.images = this.images
      .reverse()
      .filter((image) => image.sampleWidth < 4 && image.rect.width > 1e-3)
      .filter((image) => (samples += image.samples.values.length) <= MOST_OLD_SAMPLES)
      .slice(0, MOST_OLD_IMAGES)
      .reverse();
  }

  /**
   * Fetches a view's tiles. Aborting closes their connections, which cancels the server's work.
   * @param {View} view
   * @param {number} retryDelay How many milliseconds to wait before trying again.
   */
  async load(view, retryDelay = 1000) {
    this.loading.abort();
    const loading = (this.loading = new AbortController());
    this.share = 0;
    this.isSharp = false;
    try {
      for (const shrink of view.shrinks) {
        const queue = this.prioritize(tilesOf(view, shrink));
        const fetchers = Array.from({ length: TILES_AT_ONCE }, async () => {
          for (let tile; (tile = queue.shift()); ) {
            const samples = await fetchTile(view, tile, loading.signal);
            if (loading.signal.aborted) return;
            this.add(new TileImage(tile, samples));
          }
        });
        await Promise.all(fetchers);
        // The next pass may take every core, so the first gets to the screen before it.
        if (shrink === view.shrinks[0]) await nextPaint();
        if (loading.signal.aborted) return;
        this.images = this.images.filter((image) => !image.isStale);
      }
      this.images = this.images.filter(({ isExact, rect }) => isExact || !isCovered(rect, [WHOLE]));
      this.isSharp = true;
      this.onChange();
    } catch (error) {
      if (loading.signal.aborted) return;
      loading.abort();
      showError(error);
      this.images = this.images.filter((image) => !image.isStale && !image.isExact);
      this.onChange();
      setTimeout(() => this.loading === loading && this.load(view, 2 * retryDelay), retryDelay);
    }
  }

  /**
   * Where an earlier view has left an equally fine picture, previews are dropped. Full tiles there
   * are only put last, since the finished view must be exactly what `render` makes.
   * @param {Tile[]} tiles
   */
  prioritize(tiles) {
    const sampleWidth = tiles[0].rect.width / tiles[0].width;
    const covers = this.images
      .filter((image) => !image.isStale && image.sampleWidth < 1.01 * sampleWidth)
      .map((image) => image.rect);
    const uncovered = tiles.filter((tile) => !isCovered(tile.rect, covers));
    return tiles[0].shrink > 1 ? uncovered : [...new Set([...uncovered, ...tiles])];
  }

  /** @param {TileImage} image */
  add(image) {
    image.paint(this.view.legend);
    this.images.push(image);
    if (image.isExact) this.share += image.rect.width * image.rect.height;
    this.onChange();
  }

  /** The images in drawing order, from the bottom layer up. */
  layers() {
    const tier = (/** @type {TileImage} */ image) => Number(image.isExact) - Number(image.isStale);
    return [...this.images].sort((a, b) => tier(a) - tier(b) || b.sampleWidth - a.sampleWidth);
  }

  /**
   * @param {import("./rect.js").Point} point
   * @param {TileImage[]} topDown
   */
  sampleAt(point, topDown = this.layers().reverse()) {
    const image = topDown.find((layer) => !layer.isStale && contains(layer.rect, point));
    return image ? image.sampleAt(point) : null;
  }

  /** The 1st and 99th percentiles of the visible values, as text, or null if they are equal. */
  valueRange() {
    const topDown = this.layers().reverse();
    /** @type {number[]} */
    const values = [];
    for (let i = 0; i < 64 * 64; ++i) {
      const point = { x: ((i % 64) + 0.5) / 64, y: (Math.floor(i / 64) + 0.5) / 64 };
      const sample = this.sampleAt(point, topDown);
      if (sample && sample.status === MEASURED) values.push(sample.value);
    }
    values.sort((a, b) => a - b);
    const [lo, hi] = [0.01, 0.99].map((share) => values[Math.floor(share * values.length)]);
    if (!(lo < hi)) return null;
    // A narrow range needs more digits to tell its ends apart.
    const digits = 3 + Math.max(0, Math.floor(Math.log10(Math.abs(hi) / (hi - lo))));
    return [lo, hi].map((value) => Number(value.toPrecision(Math.min(digits, 17)))).join(":");
  }
}
