// Pans and zooms a Deep Zoom pyramid. Tiles load as images, the one way that works from file://.
// Places on the canvas are in the screen's own pixels, not those of CSS.

/** @typedef {{x: number, y: number}} Point */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const folder = String(canvas.dataset.tiles);
const [width, height, tileSize, overlap] =
  ["width", "height", "tileSize", "overlap"].map((key) => Number(canvas.dataset[key]));
const lastLevel = 32 - Math.clz32(Math.max(width, height) - 1);

const MOST_SCALE = 32;
const SPARE_TILES = 400;

/** The picture's point in the middle of the canvas, and the screen's pixels to one of its own. */
const view = {x: width / 2, y: height / 2, scale: 0};
/** @type {Map<string, HTMLImageElement>} The least recently drawn comes first. */
const tiles = new Map();
/** @type {Map<number, Point>} */
const pointers = new Map();
let isDrawPending = false;
let lacksTiles = false;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(id: string, text: string) => void} */
const say = (id, text) => {
  /** @type {HTMLElement} */ (document.getElementById(id)).textContent = text;
};

/** @returns {number} */
function fittingScale() {
  return Math.min(canvas.width / width, canvas.height / height);
}

/** @returns {Point} */
function middle() {
  return {x: canvas.width / 2, y: canvas.height / 2};
}

/**
 * Magnifies by `factor`, and takes what is at `from` on the canvas to `to`.
 * @param {number} factor @param {Point} from @param {Point} to
 */
function move(factor, from = middle(), to = from) {
  const fitting = fittingScale();
  const scale = clamp(view.scale * factor, Math.min(fitting, 1), Math.max(fitting, MOST_SCALE));
  for (const [axis, side] of /** @type {["x" | "y", number][]} */ ([["x", width], ["y", height]])) {
    const half = middle()[axis];
    const wanted = view[axis] + (from[axis] - half) / view.scale - (to[axis] - half) / scale;
    const margin = Math.min(half / scale, side / 2);
    view[axis] = clamp(wanted, margin, side - margin);
  }
  view.scale = scale;
  requestDraw();
}

/** @param {number} level @param {number} column @param {number} row */
function load(level, column, row) {
  const key = `${level}/${column}_${row}`;
  const image = tiles.get(key) || new Image();
  if (!tiles.delete(key)) {
    image.onload = requestDraw;
    image.onerror = () => {
      lacksTiles = true;
      requestDraw();
    };
    image.src = `${folder}/${key}.png`;
  }
  tiles.set(key, image);
}

/**
 * Fills a tile's place with it, or until it has come with the finest of those that cover it.
 * @param {number} level @param {number} column @param {number} row @param {Point} corner
 */
function drawTile(level, column, row, corner) {
  const span = tileSize * 2 ** (lastLevel - level);
  const [left, top] = [column * span, row * span];
  const [right, bottom] = [Math.min(left + span, width), Math.min(top + span, height)];
  // Neighbours meet on whole pixels, so that there is no seam, even in a translucent picture.
  const [x0, x1] = [left, right].map((x) => Math.round(corner.x + x * view.scale));
  const [y0, y1] = [top, bottom].map((y) => Math.round(corner.y + y * view.scale));

  for (let up = 0; up <= level; ++up) {
    const [i, j] = [column >> up, row >> up];
    const image = tiles.get(`${level - up}/${i}_${j}`);
    if (!image || !image.complete || image.naturalWidth === 0) continue;
    const pixel = 2 ** (lastLevel - level + up);
    context.drawImage(image,
      left / pixel - Math.max(i * tileSize - overlap, 0),
      top / pixel - Math.max(j * tileSize - overlap, 0),
      (right - left) / pixel, (bottom - top) / pixel, x0, y0, x1 - x0, y1 - y0);
    return;
  }
}

function draw() {
  isDrawPending = false;
  const level = clamp(lastLevel + Math.ceil(Math.log2(view.scale)), 0, lastLevel);
  const span = tileSize * 2 ** (lastLevel - level);
  const corner = {x: middle().x - view.x * view.scale, y: middle().y - view.y * view.scale};
  /** @type {(from: number, room: number, side: number) => number[]} */
  const visible = (from, room, side) => [
    Math.max(Math.floor(-from / view.scale / span), 0),
    Math.ceil(Math.min((room - from) / view.scale, side) / span)];
  const [firstColumn, endColumn] = visible(corner.x, canvas.width, width);
  const [firstRow, endRow] = visible(corner.y, canvas.height, height);

  context.clearRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingEnabled = view.scale < 3;  // Close up, a map's pixels are its data.
  load(Math.min(Math.floor(Math.log2(tileSize)), level), 0, 0);  // The whole picture, for gaps.
  for (let row = firstRow; row < endRow; ++row) {
    for (let column = firstColumn; column < endColumn; ++column) {
      load(level, column, row);
      drawTile(level, column, row, corner);
    }
  }
  const kept = (endRow - firstRow) * (endColumn - firstColumn) + SPARE_TILES;
  for (const key of [...tiles.keys()].slice(0, -kept)) tiles.delete(key);

  canvas.setAttribute("aria-busy", String([...tiles.values()].some((image) => !image.complete)));
  say("status", lacksTiles ? `Tiles are missing: keep the folder ${folderName()} beside this page` :
    `${width} × ${height} at ${Number((100 * view.scale).toPrecision(3))}%`);
}

function requestDraw() {
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
  canvas.setAttribute("aria-busy", "true");
}

/** A picture that was whole stays whole. */
function resize() {
  const wasWhole = view.scale <= 1.001 * fittingScale();
  canvas.width = Math.max(Math.round(innerWidth * devicePixelRatio), 1);
  canvas.height = Math.max(Math.round(innerHeight * devicePixelRatio), 1);
  if (wasWhole) view.scale = fittingScale();
  move(1);
}

/** A move to a screen of another density need not resize the window. */
function followDensity() {
  resize();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
    .addEventListener("change", followDensity, {once: true});
}

/** @returns {string} */
function folderName() {
  try {
    return decodeURIComponent(folder);
  } catch (notUtf8) {
    return folder;
  }
}

/** @param {MouseEvent} event @returns {Point} */
function placeOf(event) {
  return {x: event.clientX * devicePixelRatio, y: event.clientY * devicePixelRatio};
}

/** @returns {Point & {spread: number}} The middle of the first two pointers, and their distance. */
function grip() {
  const [a, b = a] = pointers.values();
  return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y)};
}

/** @type {(x: number, y: number) => () => void} */
const pan = (x, y) => () =>
  move(1, {x: x * canvas.width / 8, y: y * canvas.height / 8}, {x: 0, y: 0});

/** @type {Map<string, () => void>} By the key, which is also a button's value. */
const actions = new Map([
  ["+", () => move(1.5)], ["=", () => move(1.5)], ["-", () => move(1 / 1.5)],
  ["0", () => move(fittingScale() / view.scale)], ["1", () => move(1 / view.scale)],
  ["ArrowLeft", pan(-1, 0)], ["ArrowRight", pan(1, 0)],
  ["ArrowUp", pan(0, -1)], ["ArrowDown", pan(0, 1)],
]);

/** @param {string} key */
function act(key) {
  const action = actions.get(key);
  if (action) action();
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
});
canvas.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, placeOf(event));
  const after = grip();
  move(before.spread > 0 ? after.spread / before.spread : 1, before, after);
});
canvas.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
canvas.addEventListener("dblclick", (event) => move(event.shiftKey ? 1 / 2 : 2, placeOf(event)));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
  // A pinch on a trackpad comes as small turns of the wheel with Ctrl.
  move(2 ** clamp(-pixels / (event.ctrlKey ? 70 : 300), -1, 1), placeOf(event));
}, {passive: false});
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) act(event.key);
});
for (const button of document.querySelectorAll("button")) button.onclick = () => act(button.value);
addEventListener("resize", resize);

document.title = folderName().replace(/_files$/, "");
say("name", document.title);
followDensity();
