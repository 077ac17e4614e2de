// Marks the chosen start on the map, and on an energy surface its orbit's section.

import { fetchSection, pointOf } from "./api.js";
import { clearedContext, debounced, find, write } from "./dom.js";
import { pointIn } from "./rect.js";

/** @typedef {import("./rect.js").Point} Point */

export class Orbit {
  /**
   * @param {import("./navigation.js").Navigation} navigation
   * @param {import("./map.js").MapCanvas} map
   */
  constructor(navigation, map) {
    this.navigation = navigation;
    this.ring = find("ring", HTMLElement);
    this.canvas = find("section", HTMLCanvasElement);
    /** @type {Point[]} The crossings, in shares of the view. */
    this.points = [];
    this.isDrawn = false;
    this.loading = new AbortController();

    let start = "";
    const loadSoon = debounced(120, () => this.load());
    map.drawListeners.push(() => this.draw());
    navigation.watch((view, rect) => {
      const last = start;
      start = JSON.stringify(view.start && [view.start.x, view.start.y]);
      const isSameOrbit = rect && (start === last || rect.width !== 1);
      this.points = isSameOrbit ? this.points.map((point) => pointIn(point, rect)) : [];
      this.isDrawn = false;
      this.loading.abort();
      find("section-hint", HTMLElement).hidden = !view.hasSection || view.start !== null;
      if (!isSameOrbit) write("section-note", "");
      if (isSameOrbit) loadSoon();
      else this.load();
    });
    navigation.moveListeners.push(() => (this.isDrawn = false));
  }

  async load() {
    const { view } = this.navigation;
    if (!view.hasSection || !view.start) return;
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    try {
      const { points, note } = await fetchSection(view, signal);
      Object.assign(this, { points, isDrawn: false }).draw();
      write("section-note", note);
    } catch (error) {
      if (!signal.aborted && error instanceof Error) write("section-note", error.message);
    }
  }

  draw() {
    const { view, camera, target } = this.navigation;
    if (this.isDrawn) return;
    this.isDrawn = camera === target;

    const at = view.start && pointIn(pointOf(view.start.at), camera);
    this.ring.hidden = !at || Math.max(Math.abs(at.x - 0.5), Math.abs(at.y - 0.5)) > 0.5;
    if (at) Object.assign(this.ring.style, { left: `${100 * at.x}%`, top: `${100 * at.y}%` });

    this.canvas.hidden = this.points.length === 0;
    if (this.canvas.hidden) return;
    const context = clearedContext(this.canvas);
    const dots = this.points.map((point) => pointIn(point, camera));
    // A dark rim sets each dot off from any palette.
    for (const [color, radius] of Object.entries({ "#000c": 2.6, "#fff": 1.5 })) {
      context.fillStyle = color;
      for (const { x, y } of dots) {
        context.beginPath();
        const [left, top] = [x * this.canvas.width, y * this.canvas.height];
        context.arc(left, top, radius * devicePixelRatio, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }
}
