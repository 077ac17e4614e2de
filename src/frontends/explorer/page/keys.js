// The keys that act on the map, unless a control has a use for them.

import { find } from "./dom.js";

/** @type {{key: string, action: () => void}[]} */
const bindings = [];

/** @type {(key: string, action: () => void) => void} */
export const bindKey = (key, action) => {
  bindings.push({ key, action });
};

/**
 * @param {string} id
 * @param {string[]} keys They do the same as the button.
 * @param {() => void} action
 */
export function bindButton(id, keys, action) {
  const button = find(id, HTMLElement);
  button.onclick = action;
  button.onmousedown = (event) => event.preventDefault(); // If focused, it would take Space.
  for (const key of keys) bindKey(key, action);
}

/** @param {KeyboardEvent} event */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  if (key === "Escape" || !(target instanceof Element)) return false;
  if (target.matches("[type=range], [type=checkbox]")) return key.length > 1 || key === " ";
  if (target.matches("input, select, textarea")) return true;
  return key === "Enter" ? target.matches("button, summary") : key.length > 1 && isInPanel(target);
}

/** @type {(element: Element) => boolean} */
const isInPanel = (element) => element.closest(".panel") !== null;

addEventListener("keydown", (event) => {
  if (isTaken(event)) return;
  const pressed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  for (const { action } of bindings.filter(({ key }) => key === pressed)) {
    event.preventDefault();
    action();
  }
});
