// The text of the system, which is applied as it is typed, and in which errors are marked.

import { ApiError } from "./api.js";
import { debounced, find, make, write } from "./dom.js";
import { showError } from "./notice.js";

/** Long enough that a word in the middle of being typed is seldom sent. */
const MILLISECONDS_OF_A_PAUSE = 200;

/**
 * Splits a text into what comes before a place, the place, and what comes after it.
 * @param {string} text
 * @param {ApiError["place"]} place
 */
function splitAt(text, { line, column, length }) {
  const lines = text.split("\n").map((letters) => [...letters, "\n"]);
  const row = Math.min(line, lines.length) - 1;
  const start = lines.slice(0, row).flat().length + Math.min(column, lines[row].length) - 1;
  const all = lines.flat();
  const end = start + Math.max(length, 1);
  return [all.slice(0, start), all.slice(start, end), all.slice(end)].map((part) => part.join(""));
}

export class Editor {
  /** @param {import("./navigation.js").Navigation} navigation */
  constructor(navigation) {
    this.navigation = navigation;
    this.area = find("formulas", HTMLTextAreaElement);
    /** It lies behind the text area with the same text, and gives it its height and its mark. */
    this.backdrop = find("backdrop", HTMLElement);
    this.isApplying = false;
    this.isDirty = false;

    const applySoon = debounced(MILLISECONDS_OF_A_PAUSE, () => this.apply());
    this.area.oninput = (event) => {
      this.mark(null);
      this.isDirty = true;
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.apply();
      else applySoon();
    };
  }

  /**
   * Shows a system that was chosen elsewhere. One that was typed here stays as it was typed.
   * @param {import("./types.js").Setup["system"]} system
   * @param {boolean} wasTyped
   */
  show({ text, isBuiltIn }, wasTyped) {
    find("built-in", HTMLElement).hidden = !isBuiltIn;
    if (wasTyped) return;
    this.area.value = text;
    this.mark(null);
  }

  async apply() {
    if (this.isApplying) return;
    this.isApplying = true;
    while (this.isDirty) {
      this.isDirty = false;
      const system = this.area.value;
      try {
        if (!system.trim()) throw new ApiError({ message: "Write a [system] table here." });
        await this.navigation.change({ system });
      } catch (error) {
        if (!(error instanceof ApiError)) showError(error);
        else if (!this.isDirty) this.mark(error);
      }
    }
    this.isApplying = false;
  }

  /** @param {ApiError | null} error */
  mark(error) {
    const text = this.area.value;
    const hasPlace = error && error.place.line > 0;
    const [before, fault, after] = hasPlace ? splitAt(text, error.place) : [`${text}\n`, "", ""];
    const mark = make("mark", {}, fault.replace(/^\n/, " \n"));
    this.backdrop.replaceChildren(before, ...(hasPlace ? [mark] : []), after);
    write("error-system", error ? error.message : "");
    this.area.setAttribute("aria-invalid", `${error !== null}`);
  }
}
