import { fetchView } from "./api.js";
import { prefersCalm } from "./dom.js";
import { WHOLE, between, frameIn, gap, moved } from "./frame.js";

/** @typedef {import("./address.js").Cause} Cause */
/** @typedef {import("./api.js").Address} Address */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./frame.js").Point} Point */

const MILLISECONDS_BETWEEN_VIEWS = 90;
const MILLISECONDS_TO_GLIDE = 60;

/**
 * Where the visitor is. A gesture moves `target` at once, the camera glides after it, and a few
 * times a second the engine is asked to make the target the view.
 */
export class Voyage {
  /**
   * @param {View} view
   * @param {object} listener
   * @param {(view: View, frame: Frame | null, cause: Cause) => void} listener.arrived
   * @param {() => void} listener.moved
   * @param {(error: unknown) => void} listener.blocked
   */
  constructor(view, listener) {
    this.view = view;
    this.listener = listener;
    this.camera = WHOLE;
    this.target = WHOLE;
    this.isFollowing = false;
    /** Each step starts from the view that the one before arrived at. */
    this.steps = Promise.resolve();
    /** Steps that were begun in an earlier one are dropped. */
    this.era = 0;
  }

  /** Whether the view is where the visitor wants it. */
  get isSettled() {
    return gap(this.target, WHOLE) < 0.25 / Math.max(this.view.width, this.view.height);
  }

  /** Whether the window is as narrow as the engine can make it. */
  get isAtBottom() {
    return this.view.room * this.target.width < 1.11;
  }

  /** The view once all that the visitor has typed and done so far has arrived, or been refused. */
  async latest() {
    await this.reframe().catch(() => {});
    return this.view;
  }

  /**
   * @param {Address} address
   * @param {Cause} cause
   * @returns {Promise<void>} Rejected, with nothing changed, if the engine refuses.
   */
  open(address, cause = "jump") {
    return this.step(
      () => address,
      (view) => {
        this.camera = this.target = WHOLE;
        this.arrive(view, null, cause);
      },
    );
  }

  /**
   * For Back and Forward. A step that was on its way would write over the history.
   * @param {Address} address
   */
  revisit(address) {
    ++this.era;
    this.target = WHOLE;
    return this.open(address, "history");
  }

  /** @param {Record<string, string>} changes */
  change(changes) {
    /** @type {Address} */
    const fields = Object.entries(changes).map(([name, value]) => [`set.${name}`, value]);
    return this.step(
      () => [...this.view.address, ...fields],
      (view) => this.arrive(view, null, "jump"),
    );
  }

  /**
   * Takes what is at `from` on the screen to `to`, and widens the window by `scale`.
   * @param {{scale: number, from: Point, to: Point, glides: boolean}} gesture
   */
  move({ scale, from, to, glides }) {
    const { room, x, y } = this.view;
    const least = Math.min(1.1 / (room * this.target.width), 1);
    const target = moved(this.target, Math.max(scale, least), from, to);
    if (x.floor !== null) target.x = Math.max(target.x, x.floor);
    if (y.floor !== null) target.y = Math.min(target.y, 1 - target.height - y.floor);
    this.target = target;
    if (!glides || prefersCalm.matches) this.camera = target;
    this.listener.moved();
    this.follow();
  }

  /**
   * Brings the camera nearer to the target. False once it is there.
   * @param {number} milliseconds
   */
  glide(milliseconds) {
    const camera = between(
      this.target,
      this.camera,
      Math.exp(-milliseconds / MILLISECONDS_TO_GLIDE),
    );
    this.camera = gap(camera, this.target) < 1e-3 ? this.target : camera;
    return this.camera !== this.target;
  }

  async follow() {
    if (this.isFollowing) return;
    this.isFollowing = true;
    try {
      while (!this.isSettled) {
        await this.reframe();
        await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_VIEWS));
      }
    } catch (error) {
      this.target = WHOLE;
      this.listener.moved();
      this.listener.blocked(error);
    }
    this.isFollowing = false;
  }

  reframe() {
    let frame = WHOLE;
    return this.step(
      () => {
        if (this.isSettled) return null;
        frame = this.target;
        const edges = [frame.x, frame.x + frame.width, 1 - frame.y - frame.height, 1 - frame.y];
        return [...this.view.address, ["frame", edges.join()]];
      },
      (view) => {
        this.camera = frameIn(this.camera, frame);
        this.target = frameIn(this.target, frame);
        this.arrive(view, frame, "gesture");
      },
    );
  }

  /**
   * @param {View} view
   * @param {Frame | null} frame
   * @param {Cause} cause
   */
  arrive(view, frame, cause) {
    this.view = view;
    this.listener.arrived(view, frame, cause);
  }

  /**
   * @param {() => Address | null} ask What to ask for when its turn comes, if anything.
   * @param {(view: View) => void} take
   */
  step(ask, take) {
    const { era } = this;
    const done = this.steps.then(async () => {
      const fields = era === this.era && ask();
      const view = fields && (await fetchView(fields));
      if (view && era === this.era) take(view);
    });
    this.steps = done.catch(() => {});
    return done;
  }
}
