// Taking a view out of the page, and bringing one in.

import { fetchAddressIn, fetchPicture } from "./api.js";
import { find, make } from "./dom.js";
import { complain, tell } from "./notice.js";

/** @typedef {import("./voyage.js").Voyage} Voyage */

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {Voyage} voyage */
function offerPicture(voyage) {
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
    const view = await voyage.latest();
    await fetchPicture(view, controller.signal)
      .then((picture) => download(picture, `${view.values.map}.png`), complain)
      .finally(() => begin(null));
  };
}

/** @param {Voyage} voyage */
async function saveRecipe(voyage) {
  const { recipe, values } = await voyage.latest();
  download(new Blob([recipe], { type: "application/toml" }), `${values.map}.toml`);
}

/** @param {Voyage} voyage */
async function copyCommand(voyage) {
  const view = await voyage.latest();
  try {
    await navigator.clipboard.writeText(view.command);
    tell(`Copied: ${view.command}`);
  } catch (refused) {
    prompt("This browser would not copy the command. Here it is:", view.command);
  }
}

/** @param {Voyage} voyage */
function acceptFiles(voyage) {
  const open = (/** @type {FileList | null} */ files) => {
    if (files && files.length > 0)
      fetchAddressIn(files[0])
        .then((a) => voyage.open(a))
        .catch(complain);
  };
  const chooser = find("file", HTMLInputElement);
  find("open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    open(chooser.files);
    chooser.value = "";
  };

  const veil = find("drop", HTMLElement);
  const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) =>
    dataTransfer !== null && dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener("dragleave", () => (veil.hidden = true));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    open(event.dataTransfer && event.dataTransfer.files);
  });
}

/** @param {Voyage} voyage */
export function offerFiles(voyage) {
  offerPicture(voyage);
  find("save-recipe", HTMLElement).onclick = () => saveRecipe(voyage);
  find("copy-command", HTMLElement).onclick = () => copyCommand(voyage);
  acceptFiles(voyage);
}
