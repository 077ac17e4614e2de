// Opens and folds the panels. One is open at a time, and on a phone it is a sheet at the bottom.

import { find, iconButton } from "./dom.js";
import { bindKey } from "./keys.js";

/** The style sheet has the same condition. */
const isPhone = matchMedia("(max-width: 760px)");
const tabs = [...document.querySelectorAll("nav [aria-controls]")];

/** @type {(tab: Element) => HTMLElement} */
const panelOf = (tab) => find(tab.getAttribute("aria-controls") || "", HTMLElement);

/** @param {string} id The panel to show, or empty for none. */
function openPanel(id) {
  const hadFocus = tabs.some((tab) => panelOf(tab).contains(document.activeElement));
  for (const tab of tabs) {
    const panel = panelOf(tab);
    panel.hidden = panel.id !== id;
    tab.setAttribute("aria-expanded", `${!panel.hidden}`);
  }
  document.body.classList.toggle("has-panel", id !== "");
  document.body.classList.remove("bare");
  if (hadFocus && !id) find("map", HTMLElement).focus();
}

/** Folds a panel that hides much of the map, so that what was chosen in it can be seen. */
export function closeSheet() {
  if (isPhone.matches) openPanel("");
}

export function setUpPanels() {
  for (const tab of tabs) {
    const panel = panelOf(tab);
    tab.addEventListener("click", () => openPanel(panel.hidden ? panel.id : ""));
    const header = panel.querySelector("header");
    if (header) header.append(iconButton("close", "Fold this panel away", () => openPanel("")));
  }
  const editPlace = () => {
    openPanel("places-panel");
    find("place", HTMLElement).focus();
  };
  find("magnification", HTMLElement).onclick = editPlace;
  bindKey("/", editPlace);
  bindKey("?", () => openPanel("help-panel"));
  bindKey("Escape", () => openPanel(""));
  bindKey("h", () => document.body.classList.toggle("bare"));
}
