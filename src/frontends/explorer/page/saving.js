// Saves the view as a picture of any size, or as the recipe or the command for that picture.

import { ApiError, fetchProgress, fetchSaveLink, fetchView } from "./api.js";
import { WINDOW, fieldOf, only, settingFields, without } from "./api.js";
import { find, make, pause, write } from "./dom.js";
import { copy } from "./files.js";
import { FOLLOWING } from "./following.js";
import { showError, showMessage } from "./notice.js";

/** @typedef {import("./types.js").Address} Address */
/** @typedef {import("./types.js").View} View */

const MILLISECONDS_BETWEEN_POLLS = 250;
/** A download that has not begun after so many polls was refused by the browser or the visitor. */
const MOST_POLLS_UNBEGUN = 120;
/** The shape of a picture is asked for at no more than this, which any screen's limits allow. */
const SIDE_OF_A_SHAPE = 4096;

/** @type {(href: string, name: string) => void} */
const download = (href, name) => make("a", { href, download: name }).click();

/** @type {(view: View) => string} */
const windowOf = ({ place, values }) => `${values.x} ${values.y} ${place}`;

/** @param {View} view */
function sizeOf({ values }) {
  const sides = values.size.split("x").map(Number); // A square's size is one number.
  return { width: sides[0], height: sides[sides.length - 1] };
}

export class Saving {
  /** @param {import("./navigation.js").Navigation} navigation */
  constructor(navigation) {
    this.navigation = navigation;
    this.width = find("save-width", HTMLInputElement);
    this.height = find("save-height", HTMLInputElement);
    this.samples = find("save-samples", HTMLSelectElement);
    /** What the visitor has not typed follows the screen's size and shape. */
    this.typed = { width: false, height: false };
    /**
     * @type {{view: View, shown: string} | null} The opened address's view at its own size,
     * and the window that the screen made of it.
     */
    this.opened = null;
    this.opening = Promise.resolve();
    this.isCancelled = false;

    this.width.oninput = () => this.showSize({ width: true, height: false });
    this.height.oninput = () => this.showSize({ width: true, height: true });
    navigation.watch(() => this.showSize(this.typed));
    this.bind("save-picture", (view) => this.savePicture(view));
    this.bind("copy-command", (view) => copy("command", view.command));
    this.bind("save-recipe", ({ recipe, values }) => {
      const link = URL.createObjectURL(new Blob([recipe], { type: "application/toml" }));
      download(link, `${values.map}.toml`);
      setTimeout(() => URL.revokeObjectURL(link), 60000);
    });
    find("cancel-saving", HTMLElement).onclick = () => (this.isCancelled = true);
  }

  /**
   * Offers the size and the samples of the address that has just been opened, since the map on show
   * has the screen's instead.
   * @param {Address} address It is empty for the settings that the explorer was started with.
   */
  offerSizeOf(address) {
    const shown = this.navigation.view;
    const sizesIn = (/** @type {Address} */ fields) => `${only(fields, ["size", "samples"])}`;
    this.opened = null;
    this.showSize(this.typed);
    if (address.length > 0 && sizesIn(address) === sizesIn(shown.address)) return;
    const offer = (/** @type {View} */ view) => {
      if (address.length === 0 && !sizesIn(view.address)) return; // No flag gave either.
      this.opened = { view, shown: windowOf(shown) };
      this.showSize(this.typed);
      this.offerSamplesOf(view);
    };
    // A window may have too few digits for its own size, and then the screen's size remains.
    this.opening = fetchView(address).then(offer, () => {});
  }

  /** @param {View} view */
  offerSamplesOf({ address, values }) {
    // An address that follows the view was written for another screen, which anti-aliased it.
    const follows = Object.entries(FOLLOWING).every(([name, word]) => values[name] === word);
    if (follows && !fieldOf(address, "samples")) return;
    const { samples } = values;
    if (![...this.samples.options].some(({ value }) => value === samples)) {
      this.samples.add(new Option(`${samples} × ${samples} samples`, samples));
    }
    this.samples.value = samples;
  }

  /** The view whose window is to be saved: the one that was opened, until the visitor moves. */
  get framed() {
    const { opened, navigation } = this;
    return opened && opened.shown === windowOf(navigation.view) ? opened.view : navigation.view;
  }

  /** @param {{width: boolean, height: boolean}} typed */
  showSize(typed) {
    const { width, height } = sizeOf(this.framed);
    this.typed = typed;
    const offered = this.opened ? sizeOf(this.opened.view).width : width;
    if (!typed.width) this.width.valueAsNumber = offered;
    if (typed.height || !(this.width.valueAsNumber > 0)) return;
    this.height.valueAsNumber = Math.ceil((this.width.valueAsNumber * height) / width);
  }

  /**
   * @param {string} id
   * @param {(view: View) => unknown} action It gets the view at the size that is to be saved.
   */
  bind(id, action) {
    find(id, HTMLElement).onclick = async () => {
      write("error-save", "");
      try {
        await action(await this.viewToSave());
      } catch (error) {
        if (error instanceof ApiError) write("error-save", error.message);
        else showError(error);
      }
    };
  }

  async viewToSave() {
    await this.opening;
    const view = await this.navigation.latest();
    let address = [...without(view.address, WINDOW), ...only(this.framed.address, WINDOW)];
    const sides = [this.width.valueAsNumber, this.height.valueAsNumber];
    if (!sides.every((side) => Number.isInteger(side) && side > 0)) {
      throw new ApiError({ message: "The width and the height must be whole numbers above 0." });
    }
    if (this.typed.height) {
      const scale = Math.min(SIDE_OF_A_SHAPE / Math.max(...sides), 1);
      const shape = sides.map((side) => Math.ceil(side * scale)).join("x");
      ({ address } = await fetchView([...address, ["screen", shape]]));
    }
    /** @type {Record<string, string>} */
    const changes = { size: sides.join("x"), samples: this.samples.value };
    // The address keeps a range for other maps' sake, but `render` would warn that it is ignored.
    if (!view.applies.includes("color-range")) changes["color-range"] = "auto";
    return fetchView([...address, ...settingFields(changes)]);
  }

  /** @param {View} view */
  async savePicture(view) {
    const job = crypto.getRandomValues(new Uint32Array(3)).join("");
    this.showSaving(true);
    try {
      download(await fetchSaveLink(view, job), `${view.values.map}.png`);
      const { state, message } = await this.follow(job);
      if (state === "failed") throw new ApiError({ message });
      showMessage(state === "done" ? "The picture is saved." : "The picture was not saved.");
    } finally {
      this.showSaving(false);
    }
  }

  /** @param {boolean} isSaving */
  showSaving(isSaving) {
    this.isCancelled = false;
    find("saving", HTMLElement).hidden = !isSaving;
    find("save-picture", HTMLButtonElement).disabled = isSaving;
    find("save-progress", HTMLProgressElement).value = 0;
    write("save-share", "0%");
  }

  /**
   * Shows a job's progress until it ends.
   * @param {string} job
   */
  async follow(job) {
    for (let polls = 0; ; ++polls) {
      await pause(MILLISECONDS_BETWEEN_POLLS);
      const progress = await fetchProgress(job, this.isCancelled);
      const isAwaited = progress.state === "unknown" && polls < MOST_POLLS_UNBEGUN;
      if (progress.state !== "running" && !isAwaited) return progress;
      find("save-progress", HTMLProgressElement).value = progress.share;
      write("save-share", `${Math.floor(100 * progress.share)}%`);
    }
  }
}
