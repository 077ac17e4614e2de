// The panel of places: a field to paste one into, the named ones, and other kinds of view.

import { ApiError, only } from "./api.js";
import { makeCard } from "./cards.js";
import { find, write } from "./dom.js";
import { copy } from "./files.js";
import { visit } from "./following.js";
import { showError } from "./notice.js";
import { closeSheet } from "./panels.js";

/** @typedef {import("./types.js").Address} Address */
/** @typedef {import("./navigation.js").Navigation} Navigation */

/** Regular orbits are dark in these colours, so that a section's dots stand out. */
const SURFACE = "map=sali&palette=ember_r&color-forbidden=black";

/** Views that would take a newcomer several settings to reach. */
const SIGHTS = [
  {
    name: "energy surface",
    description: "Order and chaos at one energy. Click it to see an orbit's section",
    query: `system=pendulum&${SURFACE}&energy=-16&t-max=100`,
    axes: "x=theta2&x-range=-2.4:2.4&y=p2&y-range=-6.4:6",
  },
  {
    name: "Hénon-Heiles section",
    description: "The orbits of a star at one energy. Click it to see an orbit's section",
    query: `system=henon-heiles&${SURFACE}&energy=1/8&t-max=400`,
    axes: "x=y&x-range=-0.6:1&y=y_dot&y-range=-0.66:0.62",
  },
  {
    name: "stirring",
    description: "Where each pendulum is at one moment, with a slider for the time",
    query: "system=pendulum&map=state&t-max=2.5",
    axes: "x=theta&y=phi",
  },
];

/**
 * @param {Navigation} navigation
 * @param {import("./types.js").Preset} words
 * @param {Address} fields
 */
export function cardOfView(navigation, words, fields) {
  return makeCard(words, fields, () => {
    closeSheet();
    visit(navigation, () => fields).catch(showError);
  });
}

/**
 * Lists what the current system has.
 * @param {Navigation} navigation
 * @param {import("./types.js").Setup} setup
 */
export function showPlaces(navigation, { places, presets }) {
  const system = only(navigation.view.address, ["system"]);
  for (const [id, list] of Object.entries({ places, presets })) {
    find(id, HTMLElement).replaceChildren(
      ...list.map((place) => cardOfView(navigation, place, [...system, ["place", place.name]])),
    );
  }
}

/** @param {Navigation} navigation */
export function setUpPlaces(navigation) {
  const field = find("place", HTMLInputElement);
  const go = async (/** @type {string} */ text) => {
    if (!text.trim()) return;
    try {
      await navigation.jump((address) => [...address, ["place", text]]);
      field.value = navigation.view.place;
      closeSheet();
    } catch (error) {
      if (error instanceof ApiError) write("error-place", error.message);
      else showError(error);
    }
  };
  find("place-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    go(field.value);
  };
  field.onfocus = () => field.select();
  // The field would join the lines of a recipe into one.
  field.onpaste = (event) => {
    const text = event.clipboardData ? event.clipboardData.getData("text") : "";
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    go(text);
  };
  find("copy-place", HTMLElement).onclick = async () =>
    copy("place", (await navigation.latest()).place);
  navigation.watch((view) => {
    if (field !== document.activeElement) field.value = view.place;
    write("error-place", "");
  });

  const cards = SIGHTS.map((sight) => {
    const address = [...new URLSearchParams(`${sight.query}&${sight.axes}`)];
    return makeCard(sight, address, () => {
      closeSheet();
      navigation.jump(() => address).catch(showError);
    });
  });
  find("sights", HTMLElement).append(...cards);
}
