// The control of one setting: a field, a menu or a switch, and for some a slider too.

import { make } from "./dom.js";

/** @typedef {import("./types.js").Setting} Setting */
/** @typedef {import("./types.js").Slider} Slider */

/** @type {Record<string, string>} The names of the maps alone would tell a newcomer little. */
const MAPS = {
  flip: "time until it goes over",
  event: "time until an event",
  outcome: "what happens first",
  basin: "where it settles",
  state: "where it is at one time",
  value: "a formula of your own",
  divergence: "time until twins part",
  separation: "how far twins end apart",
  lyapunov: "how fast errors grow",
  sali: "order or chaos, sharply",
  megno: "order or chaos, by growth",
  tension: "least pull in the links",
  "energy-error": "the integrator's drift",
};

/** @param {Setting} setting */
function inputFor({ name, isSwitch, choices }) {
  if (isSwitch) return make("input", { type: "checkbox" });
  if (choices.length === 0) {
    return make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  }
  const textOf = (/** @type {string} */ choice) =>
    name === "map" && MAPS[choice] ? `${choice}: ${MAPS[choice]}` : choice;
  return make("select", {}, ...choices.map((choice) => new Option(textOf(choice), choice)));
}

/** @type {(slider: Slider, share: number) => number} */
const valueAt = ({ least, most, logarithmic }, share) =>
  logarithmic ? least * (most / least) ** share : least + share * (most - least);

/** @type {(slider: Slider, value: number) => number} */
const shareAt = ({ least, most, logarithmic }, value) =>
  logarithmic ? Math.log(value / least) / Math.log(most / least) : (value - least) / (most - least);

export class Control {
  /**
   * @param {Setting} setting
   * @param {(text: string, isSliding: boolean) => void} onChange
   */
  constructor(setting, onChange) {
    const { name, unit, help, slider } = setting;
    this.setting = setting;
    this.input = Object.assign(inputFor(setting), { id: `setting-${name}` });
    this.input.onchange = () => onChange(this.text, false);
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

    this.range = make("input", { type: "range", id: `slider-${name}`, max: "1", step: "0.005" });
    if (slider) {
      this.range.setAttribute("aria-label", `Slide ${setting.label}`);
      this.range.oninput = () => {
        this.input.value = `${Number(valueAt(slider, this.range.valueAsNumber).toPrecision(3))}`;
        onChange(this.input.value, true);
      };
      this.row.classList.add("sliding");
      label.after(this.range);
    }
    if (name.startsWith("color-") && !setting.fallback) this.addColorWell(onChange);
  }

  /** @param {(text: string, isSliding: boolean) => void} onChange */
  addColorWell(onChange) {
    const well = make("input", { type: "color" });
    well.oninput = () => onChange(well.value, true);
    well.setAttribute("aria-label", `Pick ${this.setting.label}`);
    this.row.classList.add("coloured");
    this.input.before(well);
  }

  /** Empty text takes the setting back to its default. */
  get text() {
    const { input } = this;
    if (input instanceof HTMLInputElement && this.setting.isSwitch) return `${input.checked}`;
    return input.value.trim();
  }

  /** Whether the visitor has typed something here, and not yet entered it. */
  get isDraft() {
    const { input } = this;
    const isTyping = input === document.activeElement && input.type === "text";
    return isTyping && this.text !== "" && this.text !== this.shown;
  }

  /**
   * @param {string} text
   * @param {string | undefined} resolved
   */
  show(text, resolved) {
    const { input, setting, range } = this;
    this.shown = text;
    this.resolved = resolved;
    this.row.classList.toggle("long", text.length > 20);
    if (input instanceof HTMLSelectElement) {
      const first = input.options[0];
      if (first.value === "auto") first.text = resolved ? `auto: ${resolved}` : "auto";
      input.value = text || setting.fallback;
    } else if (setting.isSwitch) {
      input.checked = text === "true";
    } else {
      input.value = resolved ? "" : text;
      input.placeholder = resolved ? `${text || "auto"}: ${resolved}` : setting.fallback;
    }
    if (setting.slider && !range.matches(":active, :focus")) {
      range.value = `${shareAt(setting.slider, Number(text || setting.fallback))}`;
    }
    const well = this.row.querySelector("[type=color]");
    if (well instanceof HTMLInputElement && /^#[0-9a-f]{6}$/i.test(text)) well.value = text;
  }

  /** @param {string} message */
  showError(message) {
    this.error.textContent = message;
    this.input.setAttribute("aria-invalid", `${message !== ""}`);
  }
}
