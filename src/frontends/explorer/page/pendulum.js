// Draws a pendulum, its trail and its neighbours.

import { freshContext } from "./dom.js";
import {
  PIVOT,
  colorOf,
  durationOf,
  elbowOf,
  framesUpTo,
  neighboursOf,
  pointAt,
  tipOf,
} from "./motion.js";

/** @typedef {import("./frame.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Context */

const INK = "#ece9f4";
const ACCENT = "#ffb454";
const RULE = "#353147";

/**
 * @param {Context} context
 * @param {Point[]} points
 * @param {string} color
 * @param {number} thickness
 */
function line(context, points, color, thickness) {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  Object.assign(context, { strokeStyle: color, lineWidth: thickness }).stroke();
}

/**
 * @param {Context} context
 * @param {Point} point
 * @param {string} color
 * @param {number} radius
 */
function disc(context, { x, y }, color, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: color }).fill();
}

/**
 * It fades in a few stretches, since a stroke for each frame would cost too much.
 * @param {Context} context
 * @param {Point[]} points
 * @param {string} color
 * @param {number} thickness
 */
function trail(context, points, color, thickness) {
  const stretch = Math.ceil(points.length / 16);
  context.lineCap = "butt";
  for (let end = points.length; end > 1; end -= stretch) {
    context.globalAlpha = (end / points.length) ** 1.5;
    line(context, points.slice(Math.max(0, end - stretch - 1), end), color, thickness);
  }
  Object.assign(context, { globalAlpha: 1, lineCap: "round" });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./api.js").Swing | null} swing
 * @param {number} time
 */
export function drawPendulum(canvas, swing, time) {
  const context = freshContext(canvas);
  const reach = 0.46 * Math.min(canvas.width, canvas.height);
  context.setTransform(reach, 0, 0, reach, canvas.width / 2, canvas.height / 2);
  context.lineJoin = "round";
  context.beginPath();
  context.arc(0, 0, 1, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: RULE, lineWidth: 0.005 }).stroke();
  if (!swing) return disc(context, { x: 0, y: 0 }, RULE, 0.03);

  const past = framesUpTo(swing, time, Math.min(4, durationOf(swing) / 2));
  const now = past[past.length - 1];
  const joints = (/** @type {number} */ which) =>
    [PIVOT, elbowOf(which), tipOf(which)].map((place) => pointAt(now, place));
  const path = (/** @type {number} */ which) => past.map((frame) => pointAt(frame, tipOf(which)));

  trail(context, path(0), ACCENT, 0.011);
  for (const neighbour of neighboursOf(swing)) {
    trail(context, path(neighbour).slice(-16), colorOf(neighbour, 0.5), 0.007);
    line(context, joints(neighbour), colorOf(neighbour, 0.6), swing.rods ? 0.025 : 0.009);
    if (!swing.rods) disc(context, joints(neighbour)[2], colorOf(neighbour, 0.9), 0.026);
  }

  const [pivot, elbow, tip] = joints(0);
  line(context, [pivot, elbow, tip], INK, swing.rods ? 0.055 : 0.018);
  const radius = (/** @type {number} */ mass) =>
    swing.rods ? 0.017 : Math.max(0.055 * Math.cbrt(mass / Math.max(...swing.masses)), 0.015);
  disc(context, pivot, "#7c7693", 0.02);
  disc(context, elbow, swing.rods ? "#7c7693" : INK, radius(swing.masses[0]));
  disc(context, tip, ACCENT, radius(swing.masses[1]));
}
