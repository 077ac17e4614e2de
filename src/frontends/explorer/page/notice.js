// Shows the messages that belong to no control, in a box over the page.

import { ApiError } from "./api.js";
import { find, write } from "./dom.js";

/** @typedef {{label: string, accept: () => void}} Offer A button beside the message. */

const box = find("notice", HTMLElement);
let timer = 0;

function dismiss() {
  box.hidden = true;
}

/**
 * @param {string} text
 * @param {boolean} isError An error stays until it is dismissed or outdated.
 * @param {Offer} [offer]
 */
function show(text, isError, offer) {
  write("notice-text", text);
  const button = find("offer", HTMLElement);
  button.hidden = !offer;
  if (offer) {
    button.textContent = offer.label;
    button.onclick = () => {
      dismiss();
      offer.accept();
    };
  }
  box.classList.toggle("is-error", isError);
  box.hidden = false;
  clearTimeout(timer);
  if (!isError) timer = setTimeout(dismiss, offer ? 15000 : 4000);
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function showMessage(text, offer) {
  show(text, false, offer);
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
