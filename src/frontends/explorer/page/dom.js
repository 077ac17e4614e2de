// Helpers for the DOM. Text only ever reaches the page as textContent.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page lacks ${id}`);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  // A screen reader would announce the same text again.
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A button that shows one of the symbols in index.html.
 * @param {string} symbol
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(symbol, label, onclick) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#icon-${symbol}`);
  svg.append(use);
  const button = make("button", { className: "icon", title: label, onclick }, svg);
  button.setAttribute("aria-label", label);
  return button;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  return context;
}

/**
 * Resizes a canvas to the screen's resolution, and clears it.
 * @param {HTMLCanvasElement} canvas
 */
export function clearedContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * Returns a function that schedules `draw` for the next repaint, once however often it is called.
 * @param {(milliseconds: number) => void} draw
 */
export function oncePerFrame(draw) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame((now) => {
      asked = false;
      draw(now);
    });
  };
}

/** Resolves after the next paint, or after a timeout, since a hidden tab is never painted. */
export function nextPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 150);
  });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * Returns a function that calls `action` once it has not been called for a while.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function debounced(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
