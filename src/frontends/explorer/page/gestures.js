// Mouse and touch on the map. All points are in shares of the canvas.

import { find } from "./dom.js";
import { MIDDLE } from "./rect.js";

/** @typedef {import("./rect.js").Point} Point */

/**
 * @typedef {object} Listener
 * @property {import("./navigation.js").Navigation["move"]} move
 * @property {(point: Point) => void} pick
 * @property {(point: Point | null) => void} hover
 * @property {(scale: number, point: Point) => void} step Zooms by one step.
 */

/** A press that moves by fewer screen pixels than this is a click, not a drag. */
const DRAG_THRESHOLD = 5;
/** A click waits this long, in case it is the first half of a double click. */
const DOUBLE_CLICK_MILLISECONDS = 220;

/**
 * The middle of the pointers, and how far they are spread.
 * @param {Map<number, PointerEvent>} pointers
 */
function pinchOf(pointers) {
  const [a, b = a] = pointers.values();
  return {
    clientX: (a.clientX + b.clientX) / 2,
    clientY: (a.clientY + b.clientY) / 2,
    spread: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1),
  };
}

/**
 * @param {HTMLElement} map
 * @param {{clientX: number, clientY: number}} position
 * @returns {Point}
 */
function pointOf(map, position) {
  const { left, top, width, height } = map.getBoundingClientRect();
  return { x: (position.clientX - left) / width, y: (position.clientY - top) / height };
}

/** @param {boolean} isArmed Whether the next drag draws a box to zoom into. */
export function armBox(isArmed) {
  find("zoom-box", HTMLElement).setAttribute("aria-pressed", `${isArmed}`);
}

export const isBoxArmed = () => find("zoom-box", HTMLElement).matches("[aria-pressed=true]");

/**
 * Shows the box between two corners, and returns the gesture that makes it fill the window.
 * @param {Point} a
 * @param {Point} b
 */
function drawBox(a, b) {
  const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  const sides = { left: Math.min(a.x, b.x), top: Math.min(a.y, b.y), width, height };
  const box = Object.assign(find("box", HTMLElement), { hidden: false });
  for (const [side, share] of Object.entries(sides)) box.style.setProperty(side, `${100 * share}%`);
  const from = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  return { scale: Math.max(width, height, 0.005), from, to: MIDDLE, isAnimated: true };
}

/**
 * @param {HTMLElement} map
 * @param {Listener} listener
 */
function watchPointers(map, listener) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let isDrag = false;
  let isBox = false;
  let picking = 0;

  map.onpointerdown = (event) => {
    if (event.button !== 0) return;
    clearTimeout(picking);
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isDrag = pointers.size > 1;
    isBox = !isDrag && (event.shiftKey || isBoxArmed());
  };
  map.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return listener.hover(pointOf(map, event));
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (!isDrag && distance < DRAG_THRESHOLD) return;
    isDrag = true;
    if (isBox) {
      drawBox(pointOf(map, last), pointOf(map, event));
      return;
    }
    map.classList.add("dragged");
    const before = pinchOf(pointers);
    const after = pinchOf(pointers.set(event.pointerId, event));
    const [from, to] = [pointOf(map, before), pointOf(map, after)];
    listener.hover(null);
    listener.move({ scale: before.spread / after.spread, from, to, isAnimated: false });
  };
  map.onpointerup = map.onpointercancel = (event) => {
    const pressed = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    map.classList.remove("dragged");
    const isRelease = pressed && event.type === "pointerup";
    if (isRelease && isBox && isDrag) {
      listener.move(drawBox(pointOf(map, pressed), pointOf(map, event)));
      armBox(false);
    }
    find("box", HTMLElement).hidden = true;
    if (!isRelease || isDrag) return;
    listener.hover(pointOf(map, pressed));
    picking = setTimeout(() => listener.pick(pointOf(map, pressed)), DOUBLE_CLICK_MILLISECONDS);
  };
  map.addEventListener("dblclick", () => clearTimeout(picking));
  map.onpointerleave = (event) => {
    if (event.pointerType !== "touch") listener.hover(null);
  };
}

/**
 * @param {HTMLElement} map
 * @param {Listener} listener
 */
export function watchGestures(map, listener) {
  watchPointers(map, listener);
  map.ondblclick = (event) => listener.step(event.shiftKey ? 4 : 1 / 4, pointOf(map, event));
  map.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A wheel may count in lines, and a pinch on a touchpad comes as small turns with Ctrl.
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 40);
      const octaves = Math.max(-1, Math.min(pixels / (event.ctrlKey ? 60 : 200), 1));
      const at = pointOf(map, event);
      listener.move({ scale: 2 ** octaves, from: at, to: at, isAnimated: true });
    },
    { passive: false },
  );
}
