// The server's routes. It counts shares of the view upwards and the page downwards, so points and
// rectangles are turned over here, and nowhere else.

import { pause } from "./dom.js";

/** @typedef {import("./types.js").Address} Address */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./rect.js").Point} Point */
/** @typedef {import("./rect.js").Rect} Rect */

export class ApiError extends Error {
  /** @param {{message: string, line?: number, column?: number, length?: number}} refusal */
  constructor({ message, line = 0, column = 1, length = 1 }) {
    super(message);
    /** Where in the system's text the fault is, counted from 1. The line is 0 if it is not. */
    this.place = { line, column, length };
  }
}

/**
 * Commas and colons stay as they are, for people to read.
 * @param {Address} fields
 */
export function queryOf(fields) {
  return `?${new URLSearchParams(fields)}`.replace(/%2C/g, ",").replace(/%3A/g, ":");
}

/** The settings that say which starts a map has. */
export const WINDOW = ["x-range", "y-range", "center", "span", "size", "samples"];

/** @type {(address: Address, name: string) => string | undefined} */
export const fieldOf = (address, name) => new Map(address).get(name);

/** @type {(address: Address, names: string[]) => Address} */
export const without = (address, names) => address.filter(([name]) => !names.includes(name));

/** @type {(address: Address, names: string[]) => Address} */
export const only = (address, names) => address.filter(([name]) => names.includes(name));

/** @type {(changes: Record<string, string>) => Address} */
export const settingFields = (changes) =>
  Object.entries(changes).map(([name, text]) => [`set.${name}`, text]);

/** @type {(shares: number[]) => Point} */
export const pointOf = ([x, y]) => ({ x, y: 1 - y });

/** @type {(point: Point) => string} */
export const sharesOf = ({ x, y }) => `${x},${1 - y}`;

/** @type {(rect: Rect) => string} */
export const frameOf = ({ x, y, width, height }) => [x, x + width, 1 - y - height, 1 - y].join();

/**
 * @param {string} route
 * @param {Address} fields
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function request(route, fields, options) {
  const response = await fetch(`api/${route}${queryOf(fields)}`, options);
  if (response.ok) return response;
  if (response.status === 503) {
    await pause(300);
    return request(route, fields, options);
  }
  const isTooLong = [414, 431].includes(response.status);
  const message = isTooLong ? "That is too long for an address to hold." : response.statusText;
  throw new ApiError(await response.json().catch(() => ({ message })));
}

/** @type {(route: string, fields: Address, signal?: AbortSignal) => Promise<any>} */
const json = async (route, fields, signal) => (await request(route, fields, { signal })).json();

/** @type {(view: View) => Promise<import("./types.js").Setup>} */
export const fetchSetup = (view) => json("setup", only(view.address, ["system"]));

/** @type {(fields: Address, signal?: AbortSignal) => Promise<View>} */
export const fetchView = (fields, signal) => json("view", fields, signal);

/**
 * @param {View} view
 * @param {import("./tiles.js").Tile} tile
 * @param {AbortSignal} [signal]
 */
export async function fetchImage(view, { shrink, column, row, width, height }, signal) {
  const fields = without(view.address, ["start"]);
  fields.push(["shrink", `${shrink}`], ["tile", `${column},${row}`]);
  const bytes = await (await request("image", fields, { signal })).arrayBuffer();
  return new ImageData(new Uint8ClampedArray(bytes), width, height);
}

/** @type {(view: View, pixel: string) => Promise<{x: string, y: string, value: string}>} */
export const fetchStart = (view, pixel) => json("start", [...view.address, ["pixel", pixel]]);

/** @type {(view: View, signal: AbortSignal) => Promise<import("./types.js").Swing>} */
export const fetchSwing = (view, signal) =>
  json("swing", [...view.address, ["neighbours", "view"]], signal);

/** @type {(view: View, signal: AbortSignal) => Promise<{points: Point[], note: string}>} */
export const fetchSection = async (view, signal) => {
  const { points, note } = await json("section", view.address, signal);
  return { points: points.map(pointOf), note };
};

/**
 * @param {View} view
 * @param {Point} near
 * @param {number} zoom
 * @param {AbortSignal} signal
 * @returns {Promise<{address: Address, rect: Rect}>}
 */
export async function fetchDetail(view, near, zoom, signal) {
  /** @type {Address} */
  const fields = [...view.address, ["at", sharesOf(near)], ["zoom", `${zoom}`]];
  const { address, frame } = await json("seek", fields, signal);
  const [left, right, bottom, top] = frame;
  return { address, rect: { x: left, y: 1 - top, width: right - left, height: top - bottom } };
}

/**
 * The link from which the browser can download a view's picture, once the server has agreed to it.
 * @param {View} view
 * @param {string} job
 */
export async function fetchSaveLink(view, job) {
  /** @type {Address} */
  const fields = [...view.address, ["job", job]];
  await json("save", [...fields, ["check", "1"]]);
  return `api/save${queryOf(fields)}`;
}

/**
 * @param {string} job
 * @param {boolean} cancels
 * @returns {Promise<{state: string, share: number, message: string}>}
 */
export const fetchProgress = (job, cancels) =>
  json("progress", Object.entries(cancels ? { job, cancel: "1" } : { job }));

/**
 * @param {File} file
 * @returns {Promise<Address>}
 */
export async function fetchAddressIn(file) {
  const body = file.slice(0, 16 << 20); // A poster's recipe comes before its pixels.
  const response = await request("open", [["name", file.name]], { method: "POST", body });
  return (await response.json()).address;
}
