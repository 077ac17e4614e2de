import { fetchImage, without } from "./api.js";
import { contextOf, make, nextPaint, pause } from "./dom.js";
import { showError } from "./notice.js";
import { WHOLE, isCovered, rectIn } from "./rect.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./rect.js").Rect} Rect */

/**
 * @typedef {object} Tile
 * @property {number} shrink
 * @property {number} column
 * @property {number} row
 * @property {number} width The size is in pixels.
 * @property {number} height
 * @property {Rect} rect
 */

/**
 * @typedef {object} Layer A tile that has arrived.
 * @property {HTMLCanvasElement} canvas
 * @property {Rect} rect
 * @property {number} tier One of the three below.
 */

/** Made with other settings, and shown only until it is replaced. */
const STALE = 0;
/** A preview, or a tile of an earlier window. Of these, the finest lies on top. */
const ROUGH = 1;
/** The current view's own pixels. */
const EXACT = 2;

/** Of a browser's six connections, this leaves two for views and clicks. */
const TILES_AT_ONCE = 4;
const MOST_OLD_PIXELS = 12 << 20;
const MOST_OLD_LAYERS = 1200;
/** Anti-aliasing costs four times the view, so it waits until the visitor has paused. */
const MILLISECONDS_UNTIL_IDLE = 400;
/** While a slider moves, each view has this long to sharpen after its first preview. */
const MILLISECONDS_OF_A_GLIMPSE = 120;

/** @type {(layer: Layer) => number} */
const pixelWidth = ({ rect, canvas }) => rect.width / canvas.width;

/** @type {(view: View) => string} */
const pictureOf = (view) => `${without(view.address, ["start"])}`;

/**
 * The tiles of one pass as ../tiled_view.cpp cuts them, from the middle outwards.
 * @param {View} view
 * @param {number} shrink
 */
export function tilesOf(view, shrink) {
  const side = view.tileSide;
  const [across, down] = [view.width, view.height].map((n) => Math.ceil(n / Math.max(shrink, 1)));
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
    Math.hypot((rect.x + rect.width / 2 - 0.5) * across, (rect.y + rect.height / 2 - 0.5) * down);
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
    /** @type {Layer[]} The oldest comes first. */
    this.arrived = [];
    this.loading = new AbortController();
    /** The finest pass that is complete, and the share that has arrived of the next. */
    this.finished = Infinity;
    this.share = 0;
    /** @type {Promise<unknown>} Resolves when the view has been seen, however roughly. */
    this.glimpsed = Promise.resolve();
    this.load(view, view.passes);
  }

  /** @returns {"empty" | "coarse" | "sharp" | "smooth"} */
  get state() {
    if (this.finished <= 1) return this.finished < 1 ? "smooth" : "sharp";
    return this.finished < Infinity ? "coarse" : "empty";
  }

  /**
   * @param {View} view
   * @param {Rect | null} rect Where the view lies in the last one, if only the window has changed.
   */
  show(view, rect) {
    const last = this.view;
    this.view = view;
    if (pictureOf(last) === pictureOf(view)) return;
    const isComparable = rect && last.resolved["t-max"] === view.resolved["t-max"];
    for (const layer of this.arrived) {
      layer.tier = Math.min(layer.tier, isComparable ? ROUGH : STALE);
      if (rect) layer.rect = rectIn(layer.rect, rect);
    }
    this.prune();
    // The server keeps the values, so new colours need not go through the previews again.
    const coarsest = last.key === view.key ? Math.max(this.finished, 1) : Infinity;
    this.load(view, view.passes.filter((shrink) => shrink <= coarsest));
    this.onChange();
  }

  /** Forgets the old layers that are too coarse, too small or too many. */
  prune() {
    let pixels = 0;
    this.arrived = this.arrived
      .reverse()
      .filter((layer) => pixelWidth(layer) < 4 && layer.rect.width > 1e-3)
      .filter(({ canvas }) => (pixels += canvas.width * canvas.height) <= MOST_OLD_PIXELS)
      .slice(0, MOST_OLD_LAYERS)
      .reverse();
  }

  /**
   * Fetches a view's tiles. Aborting closes their connections, which cancels the server's work.
   * @param {View} view
   * @param {number[]} passes
   * @param {number} retryDelay How many milliseconds to wait before trying again.
   */
  async load(view, passes, retryDelay = 1000) {
    this.loading.abort();
    const loading = (this.loading = new AbortController());
    const { signal } = loading;
    this.finished = Infinity;
    this.share = 0;
    try {
      const first = this.loadPass(view, passes[0], signal);
      this.glimpsed = first.then(() => pause(MILLISECONDS_OF_A_GLIMPSE)).catch(() => {});
      await first;
      // The next pass may take every core, so the first gets to the screen before it.
      await nextPaint();
      for (const shrink of passes.slice(1)) {
        if (shrink < 1) await pause(MILLISECONDS_UNTIL_IDLE);
        await this.loadPass(view, shrink, signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      loading.abort();
      showError(error);
      const retry = () => this.loading === loading && this.load(view, passes, 2 * retryDelay);
      setTimeout(retry, retryDelay);
    }
  }

  /**
   * @param {View} view
   * @param {number} shrink
   * @param {AbortSignal} signal
   */
  async loadPass(view, shrink, signal) {
    if (signal.aborted) return;
    this.share = 0;
    const queue = this.prioritize(tilesOf(view, shrink));
    const fetchers = Array.from({ length: TILES_AT_ONCE }, async () => {
      for (let tile; (tile = queue.shift()); ) {
        const image = await fetchImage(view, tile, signal);
        if (signal.aborted) return;
        this.add(tile, image);
      }
    });
    await Promise.all(fetchers);
    if (signal.aborted) return;
    this.finished = shrink;
    const isHidden = (/** @type {Layer} */ { tier, rect }) =>
      tier === STALE || (tier === ROUGH && shrink <= 1 && isCovered(rect, [WHOLE]));
    this.arrived = this.arrived.filter((layer) => !isHidden(layer));
    this.onChange();
  }

  /**
   * Where an earlier view has left an equally fine picture, previews are dropped. Full tiles there
   * are only put last, since the finished view must be exactly what `render` makes.
   * @param {Tile[]} tiles
   */
  prioritize(tiles) {
    const [{ shrink, rect, width }] = tiles;
    if (shrink < 1) return tiles;
    const covers = this.arrived
      .filter((layer) => layer.tier !== STALE && pixelWidth(layer) < (1.01 * rect.width) / width)
      .map((layer) => layer.rect);
    const uncovered = tiles.filter((tile) => !isCovered(tile.rect, covers));
    return shrink > 1 ? uncovered : [...new Set([...uncovered, ...tiles])];
  }

  /**
   * @param {Tile} tile
   * @param {ImageData} image
   */
  add({ shrink, rect, width, height }, image) {
    const canvas = make("canvas", { width, height });
    contextOf(canvas).putImageData(image, 0, 0);
    const isReplaced = (/** @type {Layer} */ old) =>
      shrink <= 1 && old.tier === EXACT && old.rect.x === rect.x && old.rect.y === rect.y;
    this.arrived = this.arrived.filter((old) => !isReplaced(old));
    this.arrived.push({ canvas, rect, tier: shrink > 1 ? ROUGH : EXACT });
    this.share += rect.width * rect.height;
    this.onChange();
  }

  /** The layers in drawing order, from the bottom up. */
  layers() {
    const coarseness = (/** @type {Layer} */ layer) =>
      layer.tier === ROUGH ? Math.round(8 * Math.log2(pixelWidth(layer))) : 0;
    return [...this.arrived].sort((a, b) => a.tier - b.tier || coarseness(b) - coarseness(a));
  }
}
