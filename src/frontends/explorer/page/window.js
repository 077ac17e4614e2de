// Compares and combines the settings that give a view's axes and window.

/** @typedef {import("./api.js").View} View */

const AXES = ["x", "y", "x-scale", "y-scale"];
const WINDOW = ["x-range", "y-range", "center", "span"];
const GRID = [...AXES, ...WINDOW, "size", "samples"];

/**
 * The values of those named settings that apply to the view.
 * @param {View} view
 * @param {string[]} names
 */
const valuesOf = (view, names) =>
  Object.fromEntries(Object.entries(view.values).filter(([name]) => names.includes(name)));

/**
 * @param {View} a
 * @param {View} b
 * @param {string[]} names
 */
const agree = (a, b, names) => names.every((name) => a.values[name] === b.values[name]);

/** @type {(a: View, b: View) => boolean} */
export const haveSameAxes = (a, b) => agree(a, b, AXES);

/** @type {(a: View, b: View) => boolean} */
export const haveSameWindow = (a, b) =>
  agree(a, b, [...AXES, ...WINDOW]) && a.width * b.height === b.width * a.height;

/**
 * The address with one view's grid of pixels, and every other setting from another view.
 * @param {View} grid
 * @param {View} settings
 */
export const addressWithGrid = (grid, settings) => [
  ...grid.address.filter(([name]) => GRID.includes(name)),
  ...settings.address.filter(([name]) => !GRID.includes(name)),
];

/**
 * The settings that show the whole map: a full turn of two angles, or else the window that the
 * visitor came from, or from there the usual ranges.
 * @param {View} view
 * @param {View} home
 * @returns {Record<string, string>}
 */
export function wholeWindow(view, home) {
  const { x, y, width, height, values } = view;
  const isLinear = values["x-scale"] === "linear" && values["y-scale"] === "linear";
  const isTurn = isLinear && x.isAngle && y.isAngle;
  if (isTurn && ("span" in values || width === height)) {
    return { center: "0,0", span: width > height ? `${2 * width}pi/${height}` : "2pi" };
  }
  const usual = { "x-range": x.usualRange, "y-range": y.usualRange };
  return isTurn || (isLinear && agree(view, home, WINDOW)) ? usual : valuesOf(home, WINDOW);
}
