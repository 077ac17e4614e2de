// The server's routes, and the types of the replies that ../describe.cpp and ../swing.cpp write.

/** @typedef {[string, string][]} Address Settings as text, which keeps every digit. */
/** @typedef {[number, number]} Shades A colour as 0xRRGGBB, and its dimmed form. */
/** @typedef {{origin: string, marks: [number, string][]}} Ticks */

/**
 * @typedef {object} Setting
 * @property {string} name As an address has it.
 * @property {string} label
 * @property {string} group
 * @property {string} help
 * @property {string} unit
 * @property {string} fallback
 * @property {boolean} isSwitch
 * @property {boolean} isCosmetic Whether it changes only the look of the map.
 * @property {string[]} choices
 */

/**
 * @typedef {object} Setup
 * @property {Setting[]} settings
 * @property {{name: string, description: string}[]} presets
 * @property {Address} usual What the menu's "default" shows.
 * @property {string} noun What each pixel is.
 * @property {string} processor
 */

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {string} symbol
 * @property {boolean} isAngle
 * @property {string} usualRange
 * @property {number | null} floor The least share of the axis that a window may reach.
 * @property {Ticks[]} ticks A sparse set and a dense one.
 */

/**
 * @typedef {object} Legend
 * @property {string} title
 * @property {boolean} hasBar A map of labels has none, and names each label in its key.
 * @property {number[]} edges Ascending values.
 * @property {Shades[]} ramp The colours below the first edge, between each two, and above the last.
 * @property {{status: number, value: number, label: string, shades: Shades}[]} key
 * @property {Ticks[]} ticks
 */

/**
 * @typedef {object} View
 * @property {Address} address
 * @property {Record<string, string>} values The text of each setting that applies.
 * @property {Record<string, string>} resolved What each `auto` became.
 * @property {string[]} ignored Settings that this map has no use for.
 * @property {string} key Two views with the same key have the same samples.
 * @property {number} width The size is in samples.
 * @property {number} height
 * @property {number} samples How many samples lie along a pixel's side.
 * @property {number} tileSide
 * @property {number[]} shrinks How many times coarser each pass is than the last, which is 1.
 * @property {number} room How many times narrower the window may become.
 * @property {string} title
 * @property {string} caption
 * @property {string} unit
 * @property {Axis} x
 * @property {Axis} y
 * @property {Legend} legend
 * @property {string[]} warnings
 * @property {string} command
 * @property {string} recipe
 */

/**
 * @typedef {object} Samples
 * @property {Float64Array} values
 * @property {Uint8Array} status
 * @property {Uint8Array} confirmed Empty unless the view verifies.
 */

/**
 * @typedef {object} Swing
 * @property {number | null} flip The time of what is awaited.
 * @property {"flip" | "event" | ""} awaited
 * @property {string} name Of the event, if one happens.
 * @property {boolean} hasReach Whether the drawing keeps within a circle around its middle.
 * @property {string} unit Of epsilon.
 * @property {boolean} never
 * @property {boolean} failed
 * @property {boolean} conserved
 * @property {boolean} rods
 * @property {number[]} masses There is one for each joint.
 * @property {number} epsilon
 * @property {boolean} replaced Whether the given epsilon could not be resolved, and was replaced.
 * @property {number[][]} frames They are evenly spaced in time, and laid out as in motion.js.
 */

/** @typedef {{column: number, row: number}} Pixel */

/** The status of a sample that has a value. */
export const MEASURED = 1;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} setting The setting that caused the error, or empty.
   */
  constructor(message, setting) {
    super(message);
    this.setting = setting;
  }
}

/**
 * Commas and colons stay as they are, for people to read.
 * @param {Address} fields
 */
export function queryOf(fields) {
  return `?${new URLSearchParams(fields)}`.replace(/%2C/g, ",").replace(/%3A/g, ":");
}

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
    await new Promise((resolve) => setTimeout(resolve, 300));
    return request(route, fields, options);
  }
  const { message, setting } = await response
    .json()
    .catch(() => ({ message: response.statusText, setting: "" }));
  throw new ApiError(message, setting);
}

/**
 * @param {View} view
 * @param {Pixel} pixel
 * @returns {Address}
 */
function withPixel(view, { column, row }) {
  return [...view.address, ["pixel", `${column},${row}`]];
}

/** @returns {Promise<Setup>} */
export async function fetchSetup() {
  return (await request("setup", [])).json();
}

/**
 * @param {Address} fields
 * @returns {Promise<View>}
 */
export async function fetchView(fields) {
  return (await request("view", fields)).json();
}

/**
 * @param {View} view
 * @param {import("./tiles.js").Tile} tile
 * @param {AbortSignal} signal
 * @returns {Promise<Samples>}
 */
export async function fetchTile(view, tile, signal) {
  /** @type {Address} */
  const position = [
    ["shrink", `${tile.shrink}`],
    ["tile", `${tile.column},${tile.row}`],
  ];
  const response = await request("tile", [...view.address, ...position], { signal });
  const bytes = await response.arrayBuffer();
  const count = tile.width * tile.height;
  return {
    values: new Float64Array(bytes, 0, count),
    status: new Uint8Array(bytes, 8 * count, count),
    confirmed: new Uint8Array(bytes, 9 * count),
  };
}

/**
 * A pixel's coordinates as text, such as "x = 1.2, y = -0.3".
 * @param {View} view
 * @param {Pixel} pixel
 */
export async function fetchStart(view, pixel) {
  const { x, y } = await (await request("start", withPixel(view, pixel))).json();
  return `${view.x.symbol}\u00a0=\u00a0${x}, ${view.y.symbol}\u00a0=\u00a0${y}`;
}

/**
 * @param {View} view
 * @param {Pixel} pixel
 * @param {AbortSignal} signal
 * @returns {Promise<Swing>}
 */
export async function fetchSwing(view, pixel, signal) {
  return (await request("swing", withPixel(view, pixel), { signal })).json();
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function fetchPicture(view, signal) {
  return (await request("picture", view.address, { signal })).blob();
}

/**
 * @param {File} file
 * @returns {Promise<Address>}
 */
export async function fetchAddressIn(file) {
  const body = file.slice(0, 16 << 20); // A poster's recipe comes before its pixels.
  const response = await request("open", [["name", file.name]], { method: "POST", body });
  return (await response.json()).address;
}
