// Saves a view as a picture, a recipe or a command, and opens one from a file.

import { fetchAddressIn, fetchPicture } from "./api.js";
import { find, make } from "./dom.js";
import { showError, showMessage } from "./notice.js";

/** @typedef {import("./navigation.js").Navigation} Navigation */

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {Navigation} navigation */
function setUpSavePicture(navigation) {
  const button = find("save-picture", HTMLButtonElement);
  const label = button.textContent;
  /** @type {AbortController | null} */
  let saving = null;
  const begin = (/** @type {AbortController | null} */ controller) => {
    saving = controller;
    button.textContent = saving ? "Cancel saving" : label;
  };
  button.onclick = async () => {
    if (saving) return saving.abort();
    const controller = new AbortController();
    begin(controller);
    const view = await navigation.latest();
    await fetchPicture(view, controller.signal)
      .then((picture) => download(picture, `${view.values.map}.png`), showError)
      .finally(() => begin(null));
  };
}

/** @param {Navigation} navigation */
async function saveRecipe(navigation) {
  const { recipe, values } = await navigation.latest();
  download(new Blob([recipe], { type: "application/toml" }), `${values.map}.toml`);
}

/** @param {Navigation} navigation */
async function copyCommand(navigation) {
  const view = await navigation.latest();
  try {
    await navigator.clipboard.writeText(view.command);
    showMessage(`Copied: ${view.command}`);
  } catch (refused) {
    prompt("This browser would not copy the command. Here it is:", view.command);
  }
}

/** @param {Navigation} navigation */
function setUpOpen(navigation) {
  const open = (/** @type {FileList | null} */ files) => {
    if (!files || files.length === 0) return;
    fetchAddressIn(files[0])
      .then((address) => navigation.open(address))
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

/** @param {Navigation} navigation */
export function setUpFiles(navigation) {
  setUpSavePicture(navigation);
  find("save-recipe", HTMLElement).onclick = () => saveRecipe(navigation);
  find("copy-command", HTMLElement).onclick = () => copyCommand(navigation);
  setUpOpen(navigation);
}
