// A line over the page, for what belongs beside no control.

import { Refusal } from "./api.js";
import { find, write } from "./dom.js";

const box = find("notice", HTMLElement);
let timer = 0;

function dismiss() {
  box.hidden = true;
}

/**
 * @param {string} text
 * @param {boolean} isAlarm Then it stays until it is dismissed or outdated.
 */
function show(text, isAlarm) {
  write("notice-text", text);
  box.classList.toggle("alarm", isAlarm);
  box.hidden = false;
  clearTimeout(timer);
  if (!isAlarm) timer = setTimeout(dismiss, 5000);
}

/** @param {string} text */
export function tell(text) {
  show(text, false);
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return; // Our own doing.
  if (error instanceof Refusal) {
    show(error.message, true);
  } else {
    show(`No answer from chaosmap; see the terminal where it was started. (${error})`, true);
  }
}

export function dismissAlarm() {
  if (box.classList.contains("alarm")) dismiss();
}

find("dismiss", HTMLElement).onclick = dismiss;
