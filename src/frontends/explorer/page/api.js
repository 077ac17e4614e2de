// The engine, as the page sees it. ../describe.cpp and ../swing.cpp write these types.

/** @typedef {[string, string][]} Address Settings as text, which keeps every digit. */
/** @typedef {[number, number]} Shades 0xRRGGBB, plain and dimmed. */
/** @typedef {{origin: string, marks: [number, string][]}} Ticks */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} group
 * @property {string} help
 * @property {string} unit
 * @property {string} fallback
 * @property {boolean} isSwitch
 * @property {boolean} isCosmetic It changes no value.
 * @property {string[]} choices
 */

/**
 * @typedef {object} Setup
 * @property {Setting[]} settings
 * @property {{name: string, description: string}[]} presets
 * @property {string} processor
 */

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {string} symbol
 * @property {boolean} isAngle
 * @property {string} usualRange
 * @property {number | null} floor The least share of the axis that a window may reach.
 * @property {Ticks[]} ticks Sparse, then dense.
 */

/**
 * @typedef {object} Legend
 * @property {string} title
 * @property {number[]} edges Ascending values.
 * @property {Shades[]} ramp For below the first edge, between each two, and above the last.
 * @property {{status: number, label: string, shades: Shades}[]} key
 * @property {Ticks[]} ticks
 */

/**
 * @typedef {object} View
 * @property {Address} address
 * @property {Record<string, string>} values Of each setting that has a say.
 * @property {Record<string, string>} resolved What each `auto` became.
 * @property {string[]} ignored Settings that this map has no use for.
 * @property {string} key Equal for views whose samples are equal.
 * @property {number} width In samples.
 * @property {number} height
 * @property {number} samples Along a pixel's side.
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
 * @property {number | null} flip
 * @property {boolean} never
 * @property {boolean} failed
 * @property {boolean} conserved
 * @property {boolean} rods
 * @property {[number, number]} masses
 * @property {number} epsilon
 * @property {boolean} replaced Whether that stands in for one that the map cannot resolve.
 * @property {number[][]} frames At even intervals; motion.js reads them.
 */

/** @typedef {{column: number, row: number}} Pixel */

/** The status of a sample that has a value. */
export const MEASURED = 1;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} setting The one to blame, or empty.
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
async function ask(route, fields, options) {
  const response = await fetch(`api/${route}${queryOf(fields)}`, options);
  if (response.ok) return response;
  if (response.status === 503) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    return ask(route, fields, options);
  }
  const { message, setting } = await response
    .json()
    .catch(() => ({ message: response.statusText, setting: "" }));
  throw new Refusal(message, setting);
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
  return (await ask("setup", [])).json();
}

/**
 * @param {Address} fields
 * @returns {Promise<View>}
 */
export async function fetchView(fields) {
  return (await ask("view", fields)).json();
}

/**
 * @param {View} view
 * @param {import("./tiling.js").Tile} tile
 * @param {AbortSignal} signal
 * @returns {Promise<Samples>}
 */
export async function fetchTile(view, tile, signal) {
  /** @type {Address} */
  const place = [
    ["shrink", `${tile.shrink}`],
    ["tile", `${tile.column},${tile.row}`],
  ];
  const bytes = await (await ask("tile", [...view.address, ...place], { signal })).arrayBuffer();
  const count = tile.width * tile.height;
  return {
    values: new Float64Array(bytes, 0, count),
    status: new Uint8Array(bytes, 8 * count, count),
    confirmed: new Uint8Array(bytes, 9 * count),
  };
}

/**
 * As in "θ = 1.2, φ = -0.3".
 * @param {View} view
 * @param {Pixel} pixel
 */
export async function fetchStart(view, pixel) {
  const { x, y } = await (await ask("start", withPixel(view, pixel))).json();
  return `${view.x.symbol}\u00a0=\u00a0${x}, ${view.y.symbol}\u00a0=\u00a0${y}`;
}

/**
 * @param {View} view
 * @param {Pixel} pixel
 * @param {AbortSignal} signal
 * @returns {Promise<Swing>}
 */
export async function fetchSwing(view, pixel, signal) {
  return (await ask("swing", withPixel(view, pixel), { signal })).json();
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function fetchPicture(view, signal) {
  return (await ask("picture", view.address, { signal })).blob();
}

/**
 * @param {File} file
 * @returns {Promise<Address>}
 */
export async function fetchAddressIn(file) {
  const body = file.slice(0, 16 << 20); // A poster's recipe comes before its pixels.
  return (await (await ask("open", [["name", file.name]], { method: "POST", body })).json())
    .address;
}
