// Gives each setting that the server declares a control, in the panel where it belongs.

import { ApiError } from "./api.js";
import { Control } from "./control.js";
import { find, write } from "./dom.js";
import { FOLLOWING, follows } from "./following.js";
import { showError } from "./notice.js";

/** @typedef {import("./types.js").Setting} Setting */
/** @typedef {import("./types.js").View} View */

/** The settings of each box in index.html, the commonest first. */
const BOXES = {
  "map-controls": ["map", "flip", "of", "t-max", "threshold", "transient"],
  "axis-controls": ["x", "y", "energy", "solve"],
  "color-controls": ["color-scale", "color-cycles", "color-range", "relief", "shade", "show"],
  "palette-controls": ["palette"],
  "figure-controls": ["annotate", "title", "theme", "degrees"],
  "print-controls": ["bits", "dither", "dpi"],
};
/** @type {Record<string, string>} Where the rest of each group goes. A system's own is not here. */
const GROUP_BOXES = {
  Map: "accuracy-controls",
  Start: "start-controls",
  View: "window-controls",
  Accuracy: "accuracy-controls",
  Picture: "more-color-controls",
};
/** The screen decides these, or another part of the page offers them. */
const ELSEWHERE = ["preset", "size", "samples"];

/** @type {Record<string, Partial<Setting>>} */
const ADAPTED = {
  relief: { slider: { least: 0, most: 3, logarithmic: false } },
  palette: { choices: [], label: "name or list" },
};

/** By its usual 30 s, the whole state map has been stirred into noise. */
const STATE_MAP_SECONDS = "2.5";

/** @param {Setting} setting */
function boxOf({ name, group }) {
  const listed = Object.entries(BOXES).find(([, names]) => names.includes(name));
  return listed ? listed[0] : GROUP_BOXES[group] || "parameter-controls";
}

/** @param {Setting} setting */
const rankOf = ({ name }) => Object.values(BOXES).flat().indexOf(name);

export class Controls {
  /**
   * @param {import("./navigation.js").Navigation} navigation
   * @param {import("./map.js").MapCanvas} map
   */
  constructor(navigation, map) {
    this.navigation = navigation;
    this.map = map;
    /** @type {Map<string, Control>} */
    this.controls = new Map();
    this.declared = "";
    /** @type {[string, string] | null} The latest position of a slider that is being dragged. */
    this.slid = null;
    this.isSliding = false;
    navigation.watch((view) => this.show(view));
  }

  /** @param {import("./types.js").Setup} setup */
  build({ settings, processor }) {
    write("processor", `Computing on ${processor}`);
    if (this.declared === JSON.stringify(settings)) return;
    this.declared = JSON.stringify(settings);
    for (const { row } of this.controls.values()) row.remove();
    this.controls.clear();
    for (const setting of [...settings].sort((a, b) => rankOf(a) - rankOf(b))) {
      const { name } = setting;
      if (ELSEWHERE.includes(name)) continue;
      const control = new Control({ ...setting, ...ADAPTED[name] }, (text, isSliding) =>
        isSliding ? this.slide(name, text) : this.change(name, text),
      );
      this.controls.set(name, control);
      find(boxOf(setting), HTMLElement).append(control.row);
    }
    this.show(this.navigation.view);
  }

  /** @param {View} view */
  show({ values, resolved, applies }) {
    for (const [name, control] of this.controls) {
      const text = values[name] || "";
      control.row.hidden = !applies.includes(name);
      // A view may arrive while the visitor is typing the next one.
      if (control.isDraft && control.shown === text) continue;
      control.showError("");
      control.show(text, name === "palette" && text !== "auto" ? undefined : resolved[name]);
    }
  }

  /**
   * What else changes with the map: following goes on, and the state map starts at an early time.
   * @param {string} map
   */
  changesWithMap(map) {
    const { navigation } = this;
    const { values, magnification } = navigation.view;
    /** @type {Record<string, string>} */
    const changes = {};
    if (follows(navigation, "color-range")) changes["color-range"] = FOLLOWING["color-range"];
    if (values.map === "state") changes["t-max"] = FOLLOWING["t-max"];
    if (map === "state" && follows(navigation, "t-max") && Number(magnification) < 100) {
      changes["t-max"] = STATE_MAP_SECONDS;
    }
    return changes;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {import("./address.js").Cause} cause
   * @returns {Promise<boolean>} Whether the server took the change.
   */
  async change(name, text, cause = "jump") {
    const others = name === "map" ? this.changesWithMap(text) : {};
    try {
      await this.navigation.change({ ...others, [name]: text }, cause);
      return true;
    } catch (error) {
      this.showError(name, error);
      return false;
    }
  }

  /**
   * Takes a slider's positions as fast as their pictures can be shown, and skips those between.
   * @param {string} name
   * @param {string} text
   */
  async slide(name, text) {
    this.slid = [name, text];
    if (this.isSliding) return;
    this.isSliding = true;
    for (let slid; (slid = this.slid); ) {
      this.slid = null;
      await this.change(slid[0], slid[1], "gesture");
      await this.map.tiles.glimpsed;
    }
    this.isSliding = false;
  }

  /**
   * Puts a refusal beside its control. Typed text stays to be corrected, and a choice is reverted.
   * @param {string} name
   * @param {unknown} error
   */
  showError(name, error) {
    const control = this.controls.get(name);
    if (control && control.input.type !== "text") control.show(control.shown, control.resolved);
    const isInSight = control && control.row.matches(".panel:not([hidden]) :not([hidden])");
    if (!isInSight || !(error instanceof ApiError)) return showError(error);
    control.showError(error.message);
    control.error.scrollIntoView({ block: "nearest" });
  }
}
