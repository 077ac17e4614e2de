// Draws the map, as the camera sees its tiles.

import { clearedContext, contextOf, find, make, oncePerFrame } from "./dom.js";
import { rectIn } from "./rect.js";
import { Tiles } from "./tiles.js";

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./tiles.js").Layer[]} layers
 * @param {import("./rect.js").Rect} camera
 */
function drawLayers(context, layers, camera) {
  const { width, height } = context.canvas;
  for (const layer of layers) {
    const rect = rectIn(layer.rect, camera);
    // Edges at whole pixels leave no seam between neighbours.
    const [left, right] = [rect.x, rect.x + rect.width].map((x) => Math.round(x * width));
    const [top, bottom] = [rect.y, rect.y + rect.height].map((y) => Math.round(y * height));
    if (right <= 0 || bottom <= 0 || left >= width || top >= height) continue;
    // What lies beneath must not show through a transparent colour.
    context.clearRect(left, top, right - left, bottom - top);
    context.drawImage(layer.canvas, left, top, right - left, bottom - top);
  }
}

export class MapCanvas {
  /** @param {import("./navigation.js").Navigation} navigation */
  constructor(navigation) {
    this.navigation = navigation;
    this.canvas = find("map", HTMLCanvasElement);
    this.redraw = oncePerFrame((now) => this.draw(now));
    this.lastFrame = 0;
    this.tiles = new Tiles(navigation.view, this.redraw);
    /** @type {(() => void)[]} They draw what lies over the map. */
    this.drawListeners = [];

    navigation.moveListeners.push(this.redraw);
    navigation.watch((view, rect) => {
      this.tiles.show(view, rect);
      this.showState(false);
      this.redraw();
    });
    addEventListener("resize", () => navigation.resize());
    this.watchResolution();
  }

  /** A window that moves to a denser screen keeps its size, and so gets no event for that. */
  watchResolution() {
    const onChange = () => {
      this.navigation.resize();
      this.watchResolution();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { once: true });
  }

  /**
   * A small picture of what the map will show once the camera has stopped.
   * @param {number} width
   * @param {number} height
   * @param {boolean} blends Whether neighbouring pixels may be blended.
   */
  snapshot(width, height, blends = true) {
    const context = contextOf(make("canvas", { width, height }));
    context.imageSmoothingEnabled = blends;
    drawLayers(context, this.tiles.layers(), this.navigation.target);
    return context;
  }

  /** @param {number} now */
  draw(now) {
    const { tiles, navigation, canvas } = this;
    const isMoving = navigation.animate(Math.min(now - this.lastFrame, 100));
    this.lastFrame = now;
    if (isMoving) this.redraw();
    if (tiles.arrived.length > 0) {
      drawLayers(clearedContext(canvas), tiles.layers(), navigation.camera);
    }
    for (const listener of this.drawListeners) listener();
    this.showState(!isMoving && navigation.isSettled);
  }

  /**
   * The style sheet reads the state, and so do the tests and the benchmark.
   * @param {boolean} isAtRest
   */
  showState(isAtRest) {
    const { state, share, finished, view } = this.tiles;
    if (state !== "empty" || this.canvas.dataset.state) {
      this.canvas.dataset.state = isAtRest ? state : "moving";
    }
    const isLastPass = finished === view.passes[view.passes.indexOf(1) - 1];
    const shown = finished <= 1 ? 1 : Math.max(isLastPass ? share : 0, 0.03);
    find("progress", HTMLElement).style.setProperty("--share", `${shown}`);
  }
}
