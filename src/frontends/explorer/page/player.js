// The panel in which the chosen pendulum swings.

import { WINDOW, fetchSwing, without } from "./api.js";
import { debounced, find, oncePerFrame, reducedMotion, write } from "./dom.js";
import { ENERGY_ERROR, colorOf, distanceColumn, durationOf, neighboursOf } from "./motion.js";
import { showError } from "./notice.js";
import { drawPendulum } from "./pendulum.js";
import { Plot } from "./plot.js";
import { startText } from "./readout.js";

/** @typedef {import("./types.js").Swing} Swing */
/** @typedef {import("./types.js").View} View */

/**
 * @param {Swing} swing
 * @param {View} view
 */
function outcomeOf(swing, { values, resolved }) {
  const verb = swing.awaited === "flip" && values.flip === "fall" ? "fall" : swing.awaited;
  const what = swing.name ? `“${swing.name}”` : `It ${verb}s`;
  if (swing.flip !== null) return `${what} after ${swing.flip.toPrecision(4)} s`;
  if (swing.failed) return `The integration fails after ${durationOf(swing).toPrecision(3)} s`;
  if (!verb) return "Its motion";
  const end = resolved["t-max"] || values["t-max"];
  return swing.never ? `It lacks the energy to ${verb}` : `No ${verb} by ${end} s`;
}

export class Player {
  /**
   * @param {import("./navigation.js").Navigation} navigation
   * @param {import("./types.js").Setting[]} settings
   */
  constructor(navigation, settings) {
    const cosmetics = settings.filter((setting) => setting.isCosmetic).map(({ name }) => name);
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
    find("close-swing", HTMLElement).onclick = () => navigation.pick(null).catch(showError);
    find("fold-swing", HTMLElement).onclick = () => this.fold(!this.panel.matches(".is-folded"));

    let released = "";
    const releaseSoon = debounced(200, () => this.release(navigation.view));
    navigation.watch((view, _, cause) => {
      // A start's motion depends on neither the colours nor the window.
      const motion = view.start ? `${without(view.address, [...cosmetics, ...WINDOW])}` : "";
      if (motion === released) return;
      released = motion;
      if (cause === "gesture") releaseSoon();
      else this.release(view);
    });
  }

  get duration() {
    return this.swing ? durationOf(this.swing) : 0;
  }

  /** @param {boolean} isFolded */
  fold(isFolded) {
    this.panel.classList.toggle("is-folded", isFolded);
    find("fold-swing", HTMLElement).setAttribute("aria-expanded", `${!isFolded}`);
  }

  /** @param {View} view */
  async release(view) {
    this.loading.abort();
    // On a phone, the panel would cover the section that the start was chosen for.
    if (this.panel.hidden) this.fold(view.hasSection && matchMedia("(max-width: 760px)").matches);
    this.panel.hidden = !view.start;
    if (!view.start) return this.clear();
    const { signal } = (this.loading = new AbortController());
    this.panel.setAttribute("aria-busy", "true");
    const start = startText(view, view.start);
    try {
      const swing = await fetchSwing(view, signal);
      write("outcome", outcomeOf(swing, view));
      const spacing = `${Number(swing.epsilon.toPrecision(2)).toExponential()} ${swing.unit}`;
      write("release", `${start}\nIts neighbours start ${spacing.trim()} apart.`);
      this.show(swing);
    } catch (error) {
      if (signal.aborted) return;
      this.clear();
      write("outcome", "This start has no motion");
      write("release", `${start}\n${error instanceof Error ? error.message : error}`);
    }
    this.panel.setAttribute("aria-busy", "false");
  }

  clear() {
    this.swing = null;
    this.time = 0;
    write("outcome", "Releasing…");
    write("release", "");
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
    find("energy-plot", HTMLElement).hidden = !swing.conserved;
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
