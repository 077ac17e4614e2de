// A control for each setting that the server declares.

import { find, make, write } from "./dom.js";

/** @typedef {import("./api.js").Setting} Setting */
/** @typedef {import("./api.js").View} View */

/** What is changed most often comes first. The other groups follow in the server's order. */
const FIRST_GROUPS = ["Map", "Picture"];
const FOLDED_GROUPS = ["Start", "Accuracy"];

/** @param {Setting} setting */
function inputFor({ isSwitch, choices, fallback }) {
  if (isSwitch) return make("input", { type: "checkbox" });
  if (choices.length > 0)
    return make("select", {}, ...choices.map((name) => new Option(name, name)));
  return make("input", {
    type: "text",
    spellcheck: false,
    autocomplete: "off",
    placeholder: fallback,
  });
}

class Control {
  /**
   * @param {Setting} setting
   * @param {(text: string) => void} onChange
   */
  constructor(setting, onChange) {
    const { name, unit, help } = setting;
    this.setting = setting;
    this.input = Object.assign(inputFor(setting), { id: `setting-${name}` });
    this.input.onchange = () => onChange(this.text);
    this.error = make("p", { className: "error", id: `error-${name}` });
    this.error.setAttribute("role", "alert");
    this.input.setAttribute("aria-describedby", this.error.id);
    const words = [setting.label, " ", make("small", {}, unit)];
    const label = make("label", { htmlFor: this.input.id }, ...words);
    this.row = make("div", { className: "control", title: help }, label, this.input, this.error);
    /** The setting's text in the current view. */
    this.shown = "";
    /** @type {string | undefined} */
    this.resolved = undefined;
  }

  get text() {
    const { input } = this;
    if (input instanceof HTMLInputElement && this.setting.isSwitch) return `${input.checked}`;
    return input.value.trim() || this.setting.fallback;
  }

  /**
   * @param {string} text
   * @param {string | undefined} resolved
   */
  show(text, resolved) {
    const { input } = this;
    this.shown = text;
    this.resolved = resolved;
    this.row.classList.toggle("long", text.length > 16);
    if (input instanceof HTMLSelectElement) {
      const first = input.options[0];
      if (first.value === "auto") first.text = resolved ? `auto: ${resolved}` : "auto";
      // A reversed palette or a list of colours is not among the choices.
      if (![...input.options].some(({ value }) => value === text))
        input.add(new Option(text.length > 16 ? `${text.slice(0, 15)}…` : text, text));
      input.value = text;
    } else if (this.setting.isSwitch) {
      input.checked = text === "true";
    } else {
      input.value = resolved ? "" : text;
      input.placeholder = resolved ? `auto: ${resolved}` : this.setting.fallback;
    }
  }

  /** @param {string} message */
  showError(message) {
    this.error.textContent = message;
    this.input.setAttribute("aria-invalid", `${message !== ""}`);
  }
}

export class Controls {
  /**
   * @param {import("./api.js").Setup} setup
   * @param {(name: string, text: string) => void} onChange
   */
  constructor(setup, onChange) {
    /** @type {Map<string, Control>} */
    this.controls = new Map();
    const settings = setup.settings.filter(({ name }) => name !== "preset");
    for (const group of new Set([...FIRST_GROUPS, ...settings.map((setting) => setting.group)])) {
      const box = make(
        "details",
        { open: !FOLDED_GROUPS.includes(group) },
        make("summary", {}, group),
      );
      for (const setting of settings.filter((other) => other.group === group)) {
        const control = new Control(setting, (text) => onChange(setting.name, text));
        this.controls.set(setting.name, control);
        box.append(control.row);
      }
      find("controls", HTMLElement).append(box);
    }
    write("processor", `Computing on ${setup.processor}`);
  }

  /**
   * @param {string} name
   * @param {HTMLElement} element
   */
  addBeside(name, element) {
    const control = this.controls.get(name);
    if (control) control.error.before(element);
  }

  /** @param {View} view */
  show({ values, resolved, ignored }) {
    for (const [name, control] of this.controls) {
      const isUnused = ignored.includes(name) && name !== "epsilon"; // The player always uses it.
      control.row.hidden = isUnused || !(name in values);
      // A view may arrive while the visitor is typing the next one.
      const isInUse = control.input === document.activeElement && control.shown === values[name];
      const isDraft = isInUse && control.input.type === "text" && control.text !== control.shown;
      if (isDraft) continue;
      control.showError("");
      if (name in values) control.show(values[name], resolved[name]);
    }
  }

  /**
   * Puts a message beside a control. Typed text stays to be corrected, and a choice is reverted.
   * @param {string} name
   * @param {string} message
   * @returns {boolean} Whether there is such a control and it is visible.
   */
  showError(name, message) {
    const control = this.controls.get(name);
    if (!control || control.row.hidden) return false;
    if (control.input.type !== "text") control.show(control.shown, control.resolved);
    control.showError(message);
    Object.assign(control.row.closest("details") || {}, { open: true });
    control.error.scrollIntoView({ block: "nearest" });
    return true;
  }
}
