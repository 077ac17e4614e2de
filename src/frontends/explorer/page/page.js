// Joins the parts of the page.

import { AddressBar, currentAddress } from "./address.js";
import { ApiError } from "./api.js";
import { Controls } from "./controls.js";
import { find, make, oncePerFrame, write } from "./dom.js";
import { setUpFiles } from "./files.js";
import { watchGestures } from "./gestures.js";
import { drawMap } from "./map.js";
import { drawKey, drawTicks, showMargins } from "./margins.js";
import { Navigation } from "./navigation.js";
import { dismissError, showError, showMessage } from "./notice.js";
import { Player } from "./player.js";
import { Readout, pixelAt } from "./readout.js";
import { pointIn, pointOutOf } from "./rect.js";
import { Tiles } from "./tiles.js";
import { haveSameAxes, haveSameWindow, wholeWindow } from "./window.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {import("./rect.js").Point} Point */

export class Page {
  /**
   * @param {import("./api.js").Setup} setup
   * @param {View} view
   */
  constructor(setup, view) {
    this.canvas = find("map", HTMLCanvasElement);
    this.redraw = oncePerFrame((now) => this.draw(now));
    this.lastFrame = 0;
    this.tiles = new Tiles(view, this.redraw);
    this.navigation = new Navigation(view, {
      onView: (next, rect, cause) => this.showView(next, rect, cause),
      onMove: this.redraw,
      onError: showError,
    });
    this.addressBar = new AddressBar();
    this.controls = new Controls(setup, (name, text) => this.change(name, { [name]: text }));
    write("release", `Each pixel is a ${setup.noun}. Drag to pan, and scroll or pinch to zoom.`);
    this.player = new Player(setup.settings);
    this.readout = new Readout();
    /** The size that the visitor has chosen, if any. A preset does not replace it. */
    this.size = new Map(view.address).get("size");
    /** The last view that was not reached by a gesture. */
    this.home = view;
    /** @type {Point | null} Where the pointer is, in shares of the canvas. */
    this.pointer = null;
    /** @type {Point | null} Where the chosen pendulum starts, in shares of the view. */
    this.mark = null;

    showMargins(view);
    this.controls.show(view);
    this.setUpPresets(setup);
    this.setUpFit();
    this.listen();
    setUpFiles(this.navigation);
  }

  /** @param {import("./api.js").Setup} setup */
  setUpPresets({ presets, usual }) {
    const menu = find("preset", HTMLSelectElement);
    menu.append(
      make("option", { value: "default", title: "every setting at its default" }, "default"),
      ...presets.map(({ name, description }) => make("option", { title: description }, name)),
    );
    menu.onchange = () => {
      /** @type {import("./api.js").Address} */
      let address = menu.value === "default" ? usual : [["preset", menu.value]];
      if (this.size) address = [...new Map(address).set("size", this.size)];
      this.navigation.open(address).catch(showError);
      menu.value = "";
      this.canvas.focus({ preventScroll: true });
    };
  }

  setUpFit() {
    const title = "Spread the palette over the values on show";
    const onclick = () => {
      const range = this.tiles.valueRange();
      if (range) this.change("color-range", { "color-range": range });
      else this.controls.showError("color-range", "the view has no two values to fit to");
    };
    const button = make("button", { id: "fit", title, onclick }, "Fit to view");
    this.controls.addBeside("color-range", button);
  }

  listen() {
    watchGestures(this.canvas, {
      move: (gesture) => {
        if (gesture.scale < 1 && this.navigation.isAtZoomLimit)
          showMessage("This is as deep as 32 digits go.");
        this.navigation.move(gesture);
      },
      pick: (point) => this.pick(pointOutOf(point, this.navigation.camera)),
      hover: (point) => {
        this.pointer = point;
        this.showReadout();
      },
      showWhole: () => this.change("", wholeWindow(this.navigation.view, this.home)),
    });
    addEventListener("popstate", () => {
      this.addressBar.forget();
      this.navigation.restore(currentAddress()).catch(showError);
    });
    new ResizeObserver(this.redraw).observe(this.canvas);
  }

  /**
   * @param {string} control The control beside which an error is shown.
   * @param {Record<string, string>} changes
   */
  async change(control, changes) {
    try {
      await this.navigation.change(changes);
      if (control === "size") this.size = changes.size;
    } catch (error) {
      const message = error instanceof ApiError ? error.message : "not changed";
      const isShown = this.controls.showError(control, message);
      if (!isShown || !(error instanceof ApiError)) showError(error);
    }
  }

  /** @param {Point} point A point in shares of the view. */
  pick(point) {
    const pixel = pixelAt(this.navigation.view, point);
    this.mark = pixel;
    this.player.release(this.navigation.view, pixel);
    this.redraw();
  }

  /**
   * @param {View} view
   * @param {import("./rect.js").Rect | null} rect
   * @param {import("./address.js").Cause} cause
   */
  showView(view, rect, cause) {
    const last = this.tiles.view;
    this.tiles.show(view, rect);
    showMargins(view);
    this.controls.show(view);
    this.addressBar.show(view, cause);
    dismissError();
    if (cause === "history") this.size = new Map(view.address).get("size");

    if (rect) {
      this.mark = this.mark && pointIn(this.mark, rect);
      return;
    }
    this.player.applySettings(view);
    if (haveSameWindow(view, last)) return;
    this.mark = null;
    if (cause === "jump" || !haveSameAxes(view, this.home)) this.home = view;
  }

  showReadout() {
    const { view, camera } = this.navigation;
    this.readout.show(view, this.tiles, this.pointer && pointOutOf(this.pointer, camera));
  }

  /** @param {number} now */
  draw(now) {
    const { tiles, navigation, canvas } = this;
    const isMoving = navigation.animate(Math.min(now - this.lastFrame, 40));
    this.lastFrame = now;
    if (isMoving) this.redraw();
    else this.showReadout();

    const layers = tiles.layers();
    drawMap(canvas, layers, navigation.camera, this.mark);
    drawTicks(navigation.view, navigation.camera);
    drawKey(navigation.view, tiles.isSharp ? layers.filter((image) => image.isExact) : layers);
    find("progress", HTMLElement).style.setProperty("--share", `${Math.max(tiles.share, 0.02)}`);

    // The style sheet reads this, and so do the tests and the benchmark.
    const isSharp = tiles.isSharp && navigation.isSettled && !isMoving;
    if (layers.length > 0) canvas.dataset.state = isSharp ? "sharp" : "coarse";
  }
}
