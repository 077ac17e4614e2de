// Shows the palettes that suit the map as swatches.

import { find, make } from "./dom.js";

/** @typedef {import("./types.js").Palette} Palette */
/** @typedef {import("./types.js").View} View */

const MAPS_OF_LABELS = ["outcome", "basin"];
const MAPS_OF_TIMES = ["flip", "event", "divergence"];

/** @type {(palette: Palette, map: string) => boolean} */
function suits({ kind }, map) {
  if (kind === "labels") return MAPS_OF_LABELS.includes(map);
  if (kind === "bands") return MAPS_OF_TIMES.includes(map);
  return kind !== "pair" || map === "state";
}

/** @param {Palette} palette */
function gradientOf({ kind, colors }) {
  const step = 100 / colors.length;
  const blocks = colors.map((color, i) => `${color} ${i * step}% ${(i + 1) * step}%`);
  return `linear-gradient(90deg, ${["labels", "bands"].includes(kind) ? blocks : colors})`;
}

/** @param {View} view */
function paletteOf({ values, resolved }) {
  const text = resolved.palette || values.palette;
  return { name: text.replace(/_r$/, ""), isReversed: text.endsWith("_r") };
}

/**
 * @param {import("./navigation.js").Navigation} navigation
 * @param {import("./controls.js").Controls} controls
 * @param {Palette[]} palettes
 */
export function setUpPalettes(navigation, controls, palettes) {
  const box = find("palettes", HTMLElement);
  const reverse = find("reverse", HTMLInputElement);
  const choose = (/** @type {string} */ name) =>
    controls.change("palette", reverse.checked ? `${name}_r` : name);
  reverse.onchange = () => choose(paletteOf(navigation.view).name);

  const swatches = palettes.map((palette) => {
    const { name } = palette;
    const strip = make("span", {});
    strip.style.background = gradientOf(palette);
    const onclick = () => choose(name);
    return { palette, button: make("button", { className: "swatch", onclick }, strip, name) };
  });
  box.append(...swatches.map(({ button }) => button));

  navigation.watch((view) => {
    const { name, isReversed } = paletteOf(view);
    reverse.checked = isReversed;
    box.classList.toggle("reversed", isReversed);
    for (const { palette, button } of swatches) {
      button.hidden = !suits(palette, view.values.map);
      button.setAttribute("aria-pressed", `${palette.name === name}`);
    }
  });
}
