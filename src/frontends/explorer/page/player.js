// The panel in which the chosen pendulum swings.

import { fetchStart, fetchSwing } from "./api.js";
import { find, oncePerFrame, reducedMotion, write } from "./dom.js";
import { ENERGY_ERROR, colorOf, distanceColumn, durationOf, neighboursOf } from "./motion.js";
import { showError } from "./notice.js";
import { drawPendulum } from "./pendulum.js";
import { Plot } from "./plot.js";
import { addressWithGrid, haveSameAxes } from "./window.js";

/** @typedef {import("./api.js").Swing} Swing */
/** @typedef {import("./api.js").View} View */

/**
 * @param {Swing} swing
 * @param {View} view
 */
function outcomeOf(swing, { values }) {
  const verb = swing.awaited === "flip" && values.flip === "fall" ? "fall" : swing.awaited;
  const what = swing.name ? `“${swing.name}”` : `It ${verb}s`;
  if (swing.flip !== null) return `${what} after ${swing.flip.toPrecision(4)} s`;
  if (swing.failed) return `The integration fails after ${durationOf(swing).toPrecision(3)} s`;
  if (!verb) return "Its motion";
  return swing.never ? `It lacks the energy to ${verb}` : `No ${verb} by ${values["t-max"]} s`;
}

export class Player {
  /** @param {import("./api.js").Setting[]} settings */
  constructor(settings) {
    this.cosmetics = settings.filter((setting) => setting.isCosmetic).map(({ name }) => name);
    this.panel = find("swing", HTMLElement);
    this.canvas = find("pendulum", HTMLCanvasElement);
    this.button = find("play", HTMLButtonElement);
    this.slider = find("time", HTMLInputElement);
    this.speed = find("speed", HTMLSelectElement);
    this.distance = new Plot(find("distance", HTMLCanvasElement));
    this.energy = new Plot(find("energy", HTMLCanvasElement));
    this.loading = new AbortController();
    /** @type {Swing | null} */
    this.swing = null;
    /** @type {{view: View, pixel: import("./api.js").Pixel} | null} */
    this.released = null;
    this.initialTexts = ["outcome", "release"].map((id) => find(id, HTMLElement).textContent || "");
    this.time = 0;
    /** @type {number | null} When the time last advanced, or null while paused. */
    this.tick = null;
    this.redraw = oncePerFrame(() => this.draw());

    this.button.onclick = () => this.toggle();
    this.slider.oninput = () => {
      this.time = this.slider.valueAsNumber * this.duration;
      this.play(false);
    };
    addEventListener("keydown", (event) => {
      const isTarget =
        [document.body, this.slider].some((element) => element === event.target) ||
        event.target instanceof HTMLCanvasElement;
      if (event.key !== " " || !isTarget || !this.swing) return;
      event.preventDefault();
      this.toggle();
    });
    new ResizeObserver(this.redraw).observe(this.canvas);
  }

  get duration() {
    return this.swing ? durationOf(this.swing) : 0;
  }

  /**
   * @param {View} view
   * @param {import("./api.js").Pixel} pixel
   */
  async release(view, pixel) {
    this.released = { view, pixel };
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    this.panel.setAttribute("aria-busy", "true");
    try {
      const [start, swing] = await Promise.all([
        fetchStart(view, pixel),
        fetchSwing(view, pixel, signal),
      ]);
      if (signal.aborted) return;
      write("outcome", outcomeOf(swing, view));
      const why = swing.replaced ? ", as the given epsilon would not do" : "";
      const spacing = `${swing.epsilon.toExponential()} ${swing.unit}`.trim();
      write("release", `${start}\nIts neighbours start ${spacing} apart${why}.`);
      this.show(swing);
    } catch (error) {
      showError(error);
      if (!signal.aborted) this.clear();
    }
    if (!signal.aborted) this.panel.setAttribute("aria-busy", "false");
  }

  /**
   * Releases the same start with a new view's settings, or clears the panel if its axes differ.
   * @param {View} next
   */
  applySettings(next) {
    if (!this.released) return;
    const { view, pixel } = this.released;
    if (!haveSameAxes(view, next)) return this.clear();
    const address = addressWithGrid(view, next);
    const motion = (/** @type {View["address"]} */ fields) =>
      `${fields.filter(([name]) => !this.cosmetics.includes(name)).sort()}`;
    if (motion(address) === motion(view.address)) return;
    this.release({ ...next, address }, pixel);
  }

  clear() {
    this.loading.abort();
    this.panel.setAttribute("aria-busy", "false");
    this.released = this.swing = null;
    this.time = 0;
    ["outcome", "release"].forEach((id, i) => write(id, this.initialTexts[i]));
    for (const plot of [this.distance, this.energy]) plot.show([], []);
    this.button.disabled = this.slider.disabled = true;
    this.play(false);
  }

  /** @param {Swing} swing */
  show(swing) {
    this.swing = swing;
    this.time = 0;
    const lines = neighboursOf(swing).map((n) => ({
      column: distanceColumn(swing, n),
      color: colorOf(n, 0.7),
    }));
    this.distance.show(swing.frames, lines);
    const energy = swing.conserved ? [{ column: ENERGY_ERROR, color: "#ffb454" }] : [];
    this.energy.show(swing.frames, energy);
    const remark = swing.conserved ? "" : ": not defined with a drive or friction";
    write("energy-title", `Energy error${remark}`);
    this.button.disabled = this.slider.disabled = false;
    this.play(!reducedMotion.matches);
  }

  toggle() {
    if (this.time >= this.duration) this.time = 0;
    this.play(this.tick === null);
  }

  /** @param {boolean} plays */
  play(plays) {
    this.tick = plays ? performance.now() : null;
    this.button.textContent = plays ? "Pause" : "Play";
    this.redraw();
  }

  draw() {
    if (this.tick !== null) {
      // A hidden tab gets no frames, and should find the pendulum where it was left.
      const seconds = Math.min((performance.now() - this.tick) / 1000, 0.25);
      this.time = Math.min(this.time + seconds * Number(this.speed.value), this.duration);
      this.play(this.time < this.duration);
    }
    const share = this.time / this.duration || 0;
    this.slider.valueAsNumber = share;
    write("clock", `${this.time.toFixed(2)} s`);
    drawPendulum(this.canvas, this.swing, this.time);
    this.distance.draw(share);
    this.energy.draw(share);
  }
}
