// The list of kept views, which the browser stores, and the command that films a tour of them.

import { contextOf, find, iconButton, make, write } from "./dom.js";
import { copy } from "./files.js";
import { bindButton } from "./keys.js";
import { showError, showMessage } from "./notice.js";
import { magnificationText } from "./travel.js";

/**
 * @typedef {Pick<import("./types.js").View,
 *   "address" | "title" | "magnification" | "stop" | "tourCommand" | "tourKey">
 *   & {jpeg: string}} Stop The picture is in base 64.
 */

const STORAGE_KEY = "chaosmap.tour";
const THUMBNAIL_WIDTH = 128;

/** @returns {Stop[]} None if storage is forbidden, or holds something else. */
function storedStops() {
  try {
    const stops = JSON.parse(localStorage.getItem(STORAGE_KEY) || "[]");
    return stops.filter((/** @type {Stop} */ stop) => stop.address && stop.stop && atob(stop.jpeg));
  } catch (unreadable) {
    return [];
  }
}

/**
 * The page's policy forbids pictures from data: addresses, so a canvas shows it.
 * @param {string} jpeg
 */
function thumbnailOf(jpeg) {
  const canvas = make("canvas", {});
  const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
  createImageBitmap(new Blob([bytes])).then((image) => {
    Object.assign(canvas, { width: image.width, height: image.height });
    contextOf(canvas).drawImage(image, 0, 0);
  });
  return canvas;
}

export class Tour {
  /**
   * @param {import("./navigation.js").Navigation} navigation
   * @param {import("./map.js").MapCanvas} map
   */
  constructor(navigation, map) {
    this.navigation = navigation;
    this.map = map;
    this.stops = storedStops();
    this.show();
    bindButton("keep", ["k"], () => this.keep());
    const command = find("tour-command", HTMLElement);
    find("copy-tour", HTMLElement).onclick = () => copy("command", command.textContent || "");
    addEventListener("storage", () => Object.assign(this, { stops: storedStops() }).show());
  }

  async keep() {
    const view = await this.navigation.latest();
    const { address, title, magnification, stop, tourCommand, tourKey } = view;
    const height = Math.ceil((THUMBNAIL_WIDTH * view.height) / view.width);
    const { canvas } = this.map.snapshot(THUMBNAIL_WIDTH, height);
    const jpeg = canvas.toDataURL("image/jpeg").split(",")[1];
    showMessage(`Kept as view ${this.stops.length + 1} of the tour.`);
    this.edit(this.stops.length, 0, {
      address, title, magnification, stop, tourCommand, tourKey, jpeg,
    });
  }

  /** @type {(index: number, count: number, ...stops: Stop[]) => void} As `splice` does. */
  edit(index, count, ...stops) {
    this.stops.splice(index, count, ...stops);
    this.show();
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.stops));
    } catch (refused) {
      showMessage("This browser will not store the list, so it lasts only as long as this page.");
    }
  }

  show() {
    const { stops } = this;
    const filmed = stops.filter(({ tourKey }) => tourKey === stops[0].tourKey);
    find("stops", HTMLElement).replaceChildren(
      ...stops.map((stop, index) => this.itemOf(stop, index, filmed.includes(stop))),
    );
    find("film", HTMLElement).hidden = filmed.length < 2;
    const words = filmed.map(({ stop }) => stop);
    write("tour-command", filmed.length < 2 ? "" : [filmed[0].tourCommand, ...words].join(" "));
  }

  /**
   * @param {Stop} stop
   * @param {number} index
   * @param {boolean} isFilmed
   */
  itemOf(stop, index, isFilmed) {
    const remark = isFilmed ? stop.title : "Not in the film: its map is not the first view's";
    const name = magnificationText(stop.magnification);
    const words = make("span", {}, name, make("small", {}, remark));
    const onclick = () => this.navigation.jump(() => stop.address).catch(showError);
    const earlier = () => this.edit(index - 1, 2, stop, this.stops[index - 1]);
    return make(
      "li",
      {},
      make("button", { className: "stop", onclick }, thumbnailOf(stop.jpeg), words),
      Object.assign(iconButton("up", "Move earlier", earlier), { disabled: index === 0 }),
      iconButton("close", "Remove", () => this.edit(index, 1)),
    );
  }
}
