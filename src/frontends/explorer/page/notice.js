// Shows the messages that belong to no control, in a box over the page.

import { ApiError } from "./api.js";
import { find, write } from "./dom.js";

const box = find("notice", HTMLElement);
let timer = 0;

function dismiss() {
  box.hidden = true;
}

/**
 * @param {string} text
 * @param {boolean} isError An error stays until it is dismissed or outdated.
 */
function show(text, isError) {
  write("notice-text", text);
  box.classList.toggle("is-error", isError);
  box.hidden = false;
  clearTimeout(timer);
  if (!isError) timer = setTimeout(dismiss, 5000);
}

/** @param {string} text */
export function showMessage(text) {
  show(text, false);
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return; // We aborted it.
  if (error instanceof ApiError) {
    show(error.message, true);
  } else {
    show(`No answer from chaosmap; see the terminal where it was started. (${error})`, true);
  }
}

export function dismissError() {
  if (box.classList.contains("is-error")) dismiss();
}

find("dismiss", HTMLElement).onclick = dismiss;
