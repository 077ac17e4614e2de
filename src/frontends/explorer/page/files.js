// Opens a view from a file, and hands text to the visitor.

import { fetchAddressIn } from "./api.js";
import { find } from "./dom.js";
import { showError, showMessage } from "./notice.js";

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    showMessage(`Copied the ${what}.`);
  } catch (refused) {
    prompt(`This browser would not copy the ${what}. Here it is:`, text);
  }
}

/**
 * @param {import("./navigation.js").Navigation} navigation
 * @param {import("./saving.js").Saving} saving
 */
export function setUpOpen(navigation, saving) {
  const open = (/** @type {FileList | null} */ files) => {
    if (!files || files.length === 0) return;
    fetchAddressIn(files[0])
      .then((address) => navigation.jump(() => address).then(() => saving.offerSizeOf(address)))
      .catch(showError);
  };
  const chooser = find("file", HTMLInputElement);
  find("open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    open(chooser.files);
    chooser.value = "";
  };

  const overlay = find("drop", HTMLElement);
  const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) =>
    dataTransfer !== null && dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  addEventListener("dragleave", () => (overlay.hidden = true));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    overlay.hidden = true;
    open(event.dataTransfer && event.dataTransfer.files);
  });
}
