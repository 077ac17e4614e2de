import { clearedContext, contextOf, make } from "./dom.js";
import { TIME } from "./motion.js";

/** @typedef {{column: number, color: string}} Series One column of a swing's frames. */

const FAINT = "#a09bb5";
const GRID_COLOR = "#353147";

/** @param {number} decade */
function powerOfTen(decade) {
  const raised = [...`${Math.abs(decade)}`].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
  return decade === 0 ? "1" : `10${decade < 0 ? "⁻" : ""}${raised}`;
}

/** Plots columns of a swing against time, on a log scale, and dims what is still to come. */
export class Plot {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @type {number[][]} */
    this.frames = [];
    /** @type {Series[]} */
    this.series = [];
    /** @type {HTMLCanvasElement | null} A cache of all but the time cursor. */
    this.background = null;
  }

  /**
   * @param {number[][]} frames
   * @param {Series[]} series
   */
  show(frames, series) {
    Object.assign(this, { frames, series, background: null });
  }

  /** @param {number} share The current time, as a share of the duration. */
  draw(share) {
    const context = clearedContext(this.canvas);
    const { width, height } = this.canvas;
    if (width === 0 || height === 0) return;
    const em = 0.78 * parseFloat(getComputedStyle(this.canvas).fontSize) * devicePixelRatio;
    const box = { x: 3.2 * em, y: 0.7 * em, width: width - 3.3 * em, height: height - 2.4 * em };

    if (this.background && this.background.width === width && this.background.height === height) {
      context.drawImage(this.background, 0, 0);
    } else {
      this.drawBackground(context, box, em);
      this.background = make("canvas", { width, height });
      contextOf(this.background).drawImage(this.canvas, 0, 0);
    }
    if (this.series.length === 0) return;
    const now = box.x + share * box.width;
    Object.assign(context, { fillStyle: "#14121ca8" }).fillRect(now, 0, width, box.y + box.height);
    context.fillStyle = "#ece9f4";
    context.fillRect(now, box.y, devicePixelRatio, box.height);
  }

  /** The whole decades that hold every positive number. */
  decades() {
    let [least, most] = [Infinity, 0];
    for (const { column } of this.series) {
      for (const { [column]: number } of this.frames) {
        if (number > 0) [least, most] = [Math.min(least, number), Math.max(most, number)];
      }
    }
    if (most === 0) return [-1, 0];
    const lo = Math.floor(Math.log10(least));
    return [lo, Math.max(Math.ceil(Math.log10(most)), lo + 1)];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./rect.js").Rect} box
   * @param {number} em
   */
  drawBackground(context, box, em) {
    Object.assign(context, { strokeStyle: GRID_COLOR, lineWidth: devicePixelRatio });
    context.strokeRect(box.x, box.y, box.width, box.height);
    if (this.series.length === 0) return;

    const [lo, hi] = this.decades();
    const duration = this.frames[this.frames.length - 1][TIME];
    const across = (/** @type {number} */ share) => box.x + share * box.width;
    const up = (/** @type {number} */ decade) => box.y + (box.height * (hi - decade)) / (hi - lo);

    context.font = `${em}px system-ui, sans-serif`;
    context.textBaseline = "middle";
    context.textAlign = "right";
    const stride = Math.max(Math.ceil((1.7 * em * (hi - lo)) / box.height), 1);
    for (let decade = hi; decade >= lo; decade -= stride) {
      context.fillStyle = GRID_COLOR;
      context.fillRect(box.x, up(decade), box.width, 1);
      context.fillStyle = FAINT;
      context.fillText(powerOfTen(decade), box.x - em / 3, up(decade));
    }
    /** @type {CanvasTextAlign[]} */
    const alignments = ["left", "center", "right"];
    alignments.forEach((alignment, half) => {
      const seconds = Number(((half / 2) * duration).toPrecision(3));
      context.textAlign = alignment;
      context.fillText(`${seconds} s`, across(half / 2), box.y + box.height + em);
    });

    for (const { column, color } of this.series) {
      context.beginPath();
      for (const { [TIME]: time, [column]: number } of this.frames) {
        if (number > 0) context.lineTo(across(time / duration), up(Math.log10(number)));
      }
      Object.assign(context, { strokeStyle: color, lineJoin: "round" }).stroke();
    }
  }
}
