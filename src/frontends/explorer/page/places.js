// The panel of places: a field to paste one into, the named ones, and other kinds of view.

import { ApiError, only, settingFields } from "./api.js";
import { makeCard } from "./cards.js";
import { find, write } from "./dom.js";
import { copy } from "./files.js";
import { visit } from "./following.js";
import { showError } from "./notice.js";
import { closeSheet } from "./panels.js";

/** @typedef {import("./types.js").Address} Address */
/** @typedef {import("./navigation.js").Navigation} Navigation */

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
 * Lists what the current system has, and the example views of any system.
 * @param {Navigation} navigation
 * @param {import("./types.js").Setup} setup
 */
export function showPlaces(navigation, { places, presets, examples }) {
  const system = only(navigation.view.address, ["system"]);
  for (const [id, list] of Object.entries({ places, presets })) {
    find(id, HTMLElement).replaceChildren(
      ...list.map((place) => cardOfView(navigation, place, [...system, ["place", place.name]])),
    );
  }
  const cards = examples.map((example) =>
    makeCard(example, example.address, () => {
      closeSheet();
      navigation.jump(() => example.address).catch(showError);
    }),
  );
  find("examples", HTMLElement).replaceChildren(...cards);
}

/**
 * Time and colours go on following after coordinates, and follow from the first zoom after a name.
 * Anything else says for itself whether they do.
 * @param {Navigation} navigation
 * @param {string} text
 */
function goToText(navigation, text) {
  const areCoordinates = /^[\s(]*[-+]?(\.?\d|pi\b)/.test(text);
  const isName = !areCoordinates && /^\w+([ -]\w+)*$/.test(text.trim());
  const changes = areCoordinates ? settingFields(navigation.deferred) : [];
  /** @type {(address: Address) => Address} */
  const fieldsOf = (address) => [...address, ...changes, ["place", text]];
  return isName ? visit(navigation, fieldsOf) : navigation.jump(fieldsOf);
}

/** @param {Navigation} navigation */
export function setUpPlaces(navigation) {
  const field = find("place", HTMLInputElement);
  const go = async (/** @type {string} */ text) => {
    if (!text.trim()) return;
    try {
      await goToText(navigation, text);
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
}
