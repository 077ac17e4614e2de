// The ways to move about the map: gestures, keys, the zoom buttons, and the server's help.

import { fetchDetail } from "./api.js";
import { detailInsteadOf } from "./detail.js";
import { find, write } from "./dom.js";
import { armBox, isBoxArmed, watchGestures } from "./gestures.js";
import { bindKey, bindButton } from "./keys.js";
import { showError, showMessage } from "./notice.js";
import { Readout } from "./readout.js";
import { MIDDLE, WHOLE, pointOutOf } from "./rect.js";

/** @typedef {import("./rect.js").Point} Point */

/** Each search for detail goes this many times closer. */
const SEEK_ZOOM = 10;
const AT_THE_BOTTOM = "This is as deep as 32 digits go.";

/** @param {string} text */
export function magnificationText(text) {
  const number = Number(text);
  if (number < 1e5) return `×${Number(number.toPrecision(2)).toLocaleString("en")}`;
  const [digits, power] = number.toExponential(1).split("e+");
  return `×${digits}·10${[...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}

export class Travel {
  /**
   * @param {import("./navigation.js").Navigation} navigation
   * @param {import("./map.js").MapCanvas} map
   */
  constructor(navigation, map) {
    this.navigation = navigation;
    this.map = map;
    this.readout = new Readout();
    /** @type {Point | null} Where the pointer is, in shares of the canvas. */
    this.pointer = null;
    /** @type {AbortController | null} */
    this.seeking = null;

    watchGestures(map.canvas, {
      move: (gesture) => this.move(gesture),
      step: (scale, point) => this.step(scale, point),
      pick: (point) => this.pick(point),
      hover: (point) => {
        this.pointer = point;
        this.showReadout();
      },
    });
    this.bindControls();
    navigation.moveListeners.push(() => this.showFlat());
    navigation.watch((view, rect) => {
      if (rect !== WHOLE) this.stopSeeking();
      write("magnification", magnificationText(view.magnification));
      find("to-section", HTMLElement).hidden = !view.toSection;
      this.showFlat();
      this.showReadout();
    });
  }

  bindControls() {
    const arrows = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };
    for (const [name, [x, y]] of Object.entries(arrows)) {
      const from = { x: x / 8, y: y / 8 };
      bindKey(`Arrow${name}`, () => this.move({ scale: 1, from, to: WHOLE, isAnimated: true }));
    }
    bindButton("zoom-in", ["+", "="], () => this.step(1 / 2, MIDDLE));
    bindButton("zoom-out", ["-"], () => this.step(2, MIDDLE));
    bindButton("zoom-whole", ["0"], () => this.apply({ home: "1" }));
    bindButton("zoom-box", ["b"], () => armBox(!isBoxArmed()));
    bindButton("seek", [], () => this.seek(MIDDLE, SEEK_ZOOM));
    bindKey("d", () => this.seek(this.pointer || MIDDLE, SEEK_ZOOM));
    bindButton("to-section", [], () => this.apply(this.navigation.view.toSection || {}));
    bindKey("Enter", () => this.pick(MIDDLE));
    bindKey("Escape", () => {
      armBox(false);
      this.stopSeeking();
    });
    find("close-flat", HTMLElement).onclick = () => (find("flat", HTMLElement).hidden = true);
  }

  /** @type {import("./navigation.js").Navigation["move"]} */
  move(gesture) {
    if (gesture.scale < 1 && this.navigation.isAtZoomLimit) showMessage(AT_THE_BOTTOM);
    this.stopSeeking();
    this.navigation.move(gesture);
  }

  /**
   * Zooms about a point. Where that is plain, a step inwards heads for the nearest detail instead.
   * @param {number} scale
   * @param {Point} point
   */
  step(scale, point) {
    const detail = scale < 1 ? detailInsteadOf(this.map, point) : null;
    this.move({ scale, from: detail || point, to: detail ? MIDDLE : point, isAnimated: true });
  }

  /** @param {Point} point */
  pick(point) {
    this.stopSeeking();
    this.navigation.pick(pointOutOf(point, this.navigation.camera)).catch(showError);
  }

  /** @param {Record<string, string>} fields Further fields of a request for the next view. */
  apply(fields) {
    const { navigation } = this;
    navigation
      .jump((address) => [...address, ...navigation.takeDeferred(), ...Object.entries(fields)])
      .catch(showError);
  }

  /**
   * Asks the server for detail near a point and goes there. Any other move stops the search.
   * @param {Point} point
   * @param {number} zoom
   */
  async seek(point, zoom) {
    const { navigation } = this;
    const view = await navigation.latest();
    if (this.seeking) return;
    if (zoom > 1 && navigation.isAtZoomLimit) return showMessage(AT_THE_BOTTOM);
    const { signal } = this.setSeeking(new AbortController());
    try {
      const closer = Math.max(Math.min(zoom, view.room / 1.1), 1);
      const { address, rect } = await fetchDetail(view, point, closer, signal);
      await navigation.fly(address, rect).catch((error) => {
        navigation.aim(WHOLE, true);
        throw error;
      });
    } catch (error) {
      showError(error);
    }
    if (!signal.aborted) this.stopSeeking();
  }

  stopSeeking() {
    if (this.seeking) this.seeking.abort();
    this.setSeeking(null);
  }

  /**
   * @template {AbortController | null} T
   * @param {T} controller
   */
  setSeeking(controller) {
    this.seeking = controller;
    find("seek", HTMLElement).setAttribute("aria-busy", `${controller !== null}`);
    write("seek-label", controller ? "Searching…" : "Find detail");
    return controller;
  }

  /** Says why a view is of one colour, and offers the cure. */
  showFlat() {
    const { view, isSettled } = this.navigation;
    find("flat", HTMLElement).hidden = !view.flat || !isSettled;
    if (!view.flat) return;
    const { label, fields, seek } = view.flat.cure;
    write("why", view.flat.why);
    write("cure", label);
    find("cure", HTMLElement).onclick = () => {
      if (fields) this.apply(fields);
      if (seek) this.seek(MIDDLE, 1);
      this.map.canvas.focus();
    };
  }

  showReadout() {
    const { view, target, isSettled } = this.navigation;
    this.readout.show(view, isSettled && this.pointer ? pointOutOf(this.pointer, target) : null);
  }
}
