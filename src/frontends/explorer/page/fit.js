// The button that spreads the palette over the values on show.

import { make } from "./dom.js";

/**
 * From the first to the last hundredth of ascending values, in digits enough to tell those apart.
 * @param {number[]} values
 */
function rangeOf(values) {
  const [lo, hi] = [0.01, 0.99].map((share) => values[Math.floor(share * values.length)]);
  if (!(lo < hi)) return null;
  const digits = 3 + Math.max(0, Math.floor(Math.log10(Math.abs(hi) / (hi - lo))));
  return [lo, hi].map((value) => Number(value.toPrecision(Math.min(digits, 17)))).join(":");
}

/**
 * @param {import("./mosaic.js").Mosaic} mosaic
 * @param {(range: string | null) => void} onFit Gets null if the values are all alike.
 */
export function fitButton(mosaic, onFit) {
  const title = "Spread the palette over the values on show";
  const onclick = () => onFit(rangeOf(mosaic.survey()));
  return make("button", { id: "fit", title, onclick }, "Fit to view");
}
