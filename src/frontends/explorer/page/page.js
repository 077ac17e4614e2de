// Joins the parts of the page.

import { AddressBar, currentAddress } from "./address.js";
import { Refusal } from "./api.js";
import { Controls } from "./controls.js";
import { find, make, oncePerFrame } from "./dom.js";
import { offerFiles } from "./files.js";
import { fitButton } from "./fit.js";
import { pointIn, pointOutOf } from "./frame.js";
import { watchGestures } from "./gestures.js";
import { drawMap } from "./map.js";
import { drawKey, drawTicks, showMargins } from "./margins.js";
import { Mosaic } from "./mosaic.js";
import { complain, dismissAlarm, tell } from "./notice.js";
import { haveSameAxes, haveSameWindow, wholeWindow } from "./place.js";
import { Player } from "./player.js";
import { Readout, pixelAt } from "./readout.js";
import { Voyage } from "./voyage.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {import("./frame.js").Point} Point */

export class Page {
  /**
   * @param {import("./api.js").Setup} setup
   * @param {View} view
   */
  constructor(setup, view) {
    this.canvas = find("map", HTMLCanvasElement);
    this.redraw = oncePerFrame((now) => this.draw(now));
    this.lastFrame = 0;
    this.mosaic = new Mosaic(this.redraw);
    this.mosaic.show(view, null);
    this.voyage = new Voyage(view, {
      arrived: (next, frame, cause) => this.arrive(next, frame, cause),
      moved: this.redraw,
      blocked: complain,
    });
    this.addressBar = new AddressBar();
    this.controls = new Controls(setup, (name, text) => this.change(name, { [name]: text }));
    this.player = new Player(setup.settings);
    this.readout = new Readout();
    /** The size that the visitor has chosen, if any. It outlasts a preset. */
    this.size = new Map(view.address).get("size");
    /** The last view that was not reached by a gesture. */
    this.home = view;
    /** @type {Point | null} On the screen. */
    this.pointer = null;
    /** @type {Point | null} Of the pendulum that swings, in the view. */
    this.mark = null;

    showMargins(view);
    this.controls.show(view);
    this.offerPresets(setup);
    this.offerFit();
    this.listen();
    offerFiles(this.voyage);
  }

  /** @param {import("./api.js").Setup} setup */
  offerPresets({ presets }) {
    const menu = find("preset", HTMLSelectElement);
    menu.append(
      make("option", { value: "default", title: "every setting at its default" }, "default"),
    );
    menu.append(
      ...presets.map(({ name, description }) => make("option", { title: description }, name)),
    );
    menu.onchange = () => {
      /** @type {import("./api.js").Address} */
      const address = [menu.value === "default" ? ["map", "flip"] : ["preset", menu.value]];
      if (this.size) address.push(["size", this.size]);
      this.voyage.open(address).catch(complain);
      menu.value = "";
      this.canvas.focus({ preventScroll: true });
    };
  }

  offerFit() {
    const button = fitButton(this.mosaic, (range) => {
      if (range) this.change("color-range", { "color-range": range });
      else this.controls.object("color-range", "the view has no two values to fit to");
    });
    this.controls.addBeside("color-range", button);
  }

  listen() {
    watchGestures(this.canvas, {
      move: (gesture) => {
        if (gesture.scale < 1 && this.voyage.isAtBottom) tell("This is as deep as 32 digits go.");
        this.voyage.move(gesture);
      },
      pick: (point) => this.pick(pointOutOf(point, this.voyage.camera)),
      hover: (point) => {
        this.pointer = point;
        this.showReadout();
      },
      showWhole: () => this.change("", wholeWindow(this.voyage.view, this.home)),
    });
    addEventListener("popstate", () => {
      this.addressBar.forget();
      this.voyage.revisit(currentAddress()).catch(complain);
    });
    new ResizeObserver(this.redraw).observe(this.canvas);
  }

  /**
   * @param {string} control Where a refusal goes.
   * @param {Record<string, string>} changes
   */
  async change(control, changes) {
    try {
      await this.voyage.change(changes);
      if (control === "size") this.size = changes.size;
    } catch (error) {
      const message = error instanceof Refusal ? error.message : "not changed";
      if (!this.controls.object(control, message) || !(error instanceof Refusal)) complain(error);
    }
  }

  /** @param {Point} point In the view. */
  pick(point) {
    const pixel = pixelAt(this.voyage.view, point);
    this.mark = pixel;
    this.player.release(this.voyage.view, pixel);
    this.redraw();
  }

  /**
   * @param {View} view
   * @param {import("./frame.js").Frame | null} frame
   * @param {import("./address.js").Cause} cause
   */
  arrive(view, frame, cause) {
    const last = this.mosaic.view || view;
    this.mosaic.show(view, frame);
    showMargins(view);
    this.controls.show(view);
    this.addressBar.show(view, cause);
    dismissAlarm();
    if (cause === "history") this.size = new Map(view.address).get("size");

    if (frame) {
      this.mark = this.mark && pointIn(this.mark, frame);
      return;
    }
    this.player.adopt(view);
    if (haveSameWindow(view, last)) return;
    this.mark = null;
    if (cause === "jump" || !haveSameAxes(view, this.home)) this.home = view;
  }

  showReadout() {
    const { view, camera } = this.voyage;
    this.readout.show(view, this.mosaic, this.pointer && pointOutOf(this.pointer, camera));
  }

  /** @param {number} now */
  draw(now) {
    const { mosaic, voyage, canvas } = this;
    const glides = voyage.glide(Math.min(now - this.lastFrame, 40));
    this.lastFrame = now;
    if (glides) this.redraw();
    else this.showReadout();

    const layers = mosaic.layers();
    drawMap(canvas, layers, voyage.camera, this.mark);
    drawTicks(voyage.view, voyage.camera);
    drawKey(
      voyage.view,
      layers.filter((patch) => patch.isExact || !mosaic.isSharp),
    );
    find("progress", HTMLElement).style.setProperty("--share", `${Math.max(mosaic.share, 0.02)}`);

    // The style sheet reads this, and so do the tests and the benchmark.
    const isSharp = mosaic.isSharp && voyage.isSettled && !glides;
    if (layers.length > 0) canvas.dataset.state = isSharp ? "sharp" : "coarse";
  }
}
