// The two settings that follow the view unless they are pinned: the time and the colour range.

import { fieldOf } from "./api.js";
import { find } from "./dom.js";
import { showError, showMessage } from "./notice.js";

/** @typedef {import("./navigation.js").Navigation} Navigation */

/** @type {Record<string, string>} The word with which each follows. */
export const FOLLOWING = { "t-max": "auto", "color-range": "fit" };

/** @type {(navigation: Navigation, name: string) => boolean} */
export const follows = ({ view, deferred }, name) =>
  (deferred[name] || view.values[name]) === FOLLOWING[name];

/**
 * Goes to a view that brings a time and colours of its own, as a named place does. It is shown as
 * its author meant, and follows again from the first zoom.
 * @param {Navigation} navigation
 * @param {Parameters<Navigation["jump"]>[0]} fieldsOf
 */
export function visit(navigation, fieldsOf) {
  return navigation.jump(fieldsOf).then(() => {
    navigation.deferred = { ...FOLLOWING };
    showPins(navigation);
  });
}

/**
 * What a setting has become in a view. A fitted range runs from its first level to its last.
 * @param {import("./types.js").View} view
 * @param {string} name
 */
function pinnedText({ values, resolved }, name) {
  const levels = name === "color-range" && resolved["color-levels"];
  return levels ? levels.replace(/,.*,\s*/, ":") : resolved[name] || values[name];
}

/** @param {Navigation} navigation */
function showPins(navigation) {
  const { applies, legend } = navigation.view;
  const time = pinnedText(navigation.view, "t-max");
  const texts = {
    "t-max": [`Time follows · ${time} s`, `Time pinned · ${time} s`],
    "color-range": ["Colours follow", "Colours pinned"],
  };
  for (const [name, [following, pinned]] of Object.entries(texts)) {
    const isFollowing = follows(navigation, name);
    const button = find(`follow-${name}`, HTMLElement);
    button.hidden = name === "color-range" && !(applies.includes(name) && legend.hasBar);
    button.textContent = isFollowing ? following : pinned;
    button.title = isFollowing ? `Pin ${name} as it is now` : `Let ${name} follow the view`;
    button.setAttribute("aria-pressed", `${isFollowing}`);
    const text = isFollowing ? pinnedText(navigation.view, name) : FOLLOWING[name];
    button.onclick = () => navigation.change({ [name]: text }).catch(showError);
  }
}

/** @param {Navigation} navigation */
export function setUpFollowing(navigation) {
  const names = Object.keys(FOLLOWING);
  let mayOffer = names.every((name) => !fieldOf(navigation.view.address, name));
  navigation.watch((_, rect) => {
    showPins(navigation);
    if (!mayOffer || !rect || Math.max(rect.width, rect.height) > 0.9) return;
    mayOffer = false;
    if (names.some((name) => follows(navigation, name))) return;
    showMessage("This address keeps its time and colours fixed as you zoom.", {
      label: "Let them follow",
      accept: () => navigation.change(FOLLOWING).catch(showError),
    });
  });
}
