// Mouse, touch and keys on the map. All points are in shares of the canvas.

import { find } from "./dom.js";
import { MIDDLE } from "./rect.js";

/** @typedef {import("./rect.js").Point} Point */

/**
 * @typedef {object} Listener
 * @property {import("./navigation.js").Navigation["move"]} move
 * @property {(point: Point) => void} pick
 * @property {(point: Point | null) => void} hover
 * @property {() => void} showWhole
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

/**
 * @param {HTMLElement} map
 * @param {Listener} listener
 */
function watchPointers(map, listener) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let isDrag = false;
  let picking = 0;

  map.onpointerdown = (event) => {
    if (event.button !== 0) return;
    clearTimeout(picking);
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isDrag = pointers.size > 1;
  };
  map.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return listener.hover(pointOf(map, event));
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (!isDrag && distance < DRAG_THRESHOLD) return;
    isDrag = true;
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
    if (!pressed || isDrag || event.type !== "pointerup") return;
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
  const zoom = (/** @type {number} */ scale, at = MIDDLE) =>
    listener.move({ scale, from: at, to: at, isAnimated: true });
  const pan = (/** @type {number} */ x, /** @type {number} */ y) =>
    listener.move({ scale: 1, from: { x: x / 8, y: y / 8 }, to: { x: 0, y: 0 }, isAnimated: true });

  watchPointers(map, listener);
  map.ondblclick = (event) => zoom(event.shiftKey ? 4 : 1 / 4, pointOf(map, event));
  map.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A wheel may count in lines, and a pinch on a touchpad comes as small turns with Ctrl.
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 40);
      const octaves = pixels / (event.ctrlKey ? 60 : 200);
      zoom(2 ** Math.max(-1, Math.min(octaves, 1)), pointOf(map, event));
    },
    { passive: false },
  );

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => pan(-1, 0),
    ArrowRight: () => pan(1, 0),
    ArrowUp: () => pan(0, -1),
    ArrowDown: () => pan(0, 1),
    "+": () => zoom(1 / 2),
    "=": () => zoom(1 / 2),
    "-": () => zoom(2),
    0: listener.showWhole,
    Enter: () => listener.pick(MIDDLE),
  };
  addEventListener("keydown", (event) => {
    const isTarget =
      event.target === map ||
      event.target === document.body ||
      (event.target instanceof HTMLButtonElement && event.key !== "Enter");
    const action = keys[event.key];
    if (!isTarget || !action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", "zoom-whole": "0" })) {
    const button = find(id, HTMLElement);
    button.onclick = keys[key] || null;
    button.onmousedown = (event) => event.preventDefault(); // If focused, it would take Space.
  }
}
