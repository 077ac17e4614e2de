import { fetchView } from "./api.js";
import { reducedMotion } from "./dom.js";
import { WHOLE, distance, interpolate, moved, rectIn } from "./rect.js";

/** @typedef {import("./address.js").Cause} Cause */
/** @typedef {import("./api.js").Address} Address */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./rect.js").Rect} Rect */
/** @typedef {import("./rect.js").Point} Point */

const MILLISECONDS_BETWEEN_VIEWS = 90;
const MILLISECONDS_TO_ANIMATE = 60;

/**
 * Pans and zooms. A gesture moves `target` at once, the camera follows it smoothly, and a few times
 * a second the server is asked for the view of the target.
 */
export class Navigation {
  /**
   * @param {View} view
   * @param {object} listener
   * @param {(view: View, rect: Rect | null, cause: Cause) => void} listener.onView
   * @param {() => void} listener.onMove
   * @param {(error: unknown) => void} listener.onError
   */
  constructor(view, listener) {
    this.view = view;
    this.listener = listener;
    this.camera = WHOLE;
    this.target = WHOLE;
    this.isFollowing = false;
    /** Requests run in turn, so that each starts from the view that the last one returned. */
    this.queue = Promise.resolve();
    /** Requests that were queued in an earlier generation are dropped. */
    this.generation = 0;
  }

  /** Whether the view is where the visitor wants it. */
  get isSettled() {
    return distance(this.target, WHOLE) < 0.25 / Math.max(this.view.width, this.view.height);
  }

  /** Whether the window is as narrow as the server can make it. */
  get isAtZoomLimit() {
    return this.view.room * this.target.width < 1.11;
  }

  /** Waits for every change so far to be applied or refused, and returns the view. */
  async latest() {
    await this.reframe().catch(() => {});
    return this.view;
  }

  /**
   * @param {Address} address
   * @param {Cause} cause
   * @returns {Promise<void>} Rejected, with nothing changed, if the server refuses.
   */
  open(address, cause = "jump") {
    return this.enqueue(
      () => address,
      (view) => {
        this.camera = this.target = WHOLE;
        this.setView(view, null, cause);
      },
    );
  }

  /**
   * Handles Back and Forward. Pending requests are dropped, as they would overwrite the history.
   * @param {Address} address
   */
  restore(address) {
    ++this.generation;
    this.target = WHOLE;
    return this.open(address, "history");
  }

  /** @param {Record<string, string>} changes */
  change(changes) {
    /** @type {Address} */
    const fields = Object.entries(changes).map(([name, value]) => [`set.${name}`, value]);
    return this.enqueue(
      () => [...this.view.address, ...fields],
      (view) => this.setView(view, null, "jump"),
    );
  }

  /**
   * Takes what is at `from` on the screen to `to`, and widens the window by `scale`.
   * @param {{scale: number, from: Point, to: Point, isAnimated: boolean}} gesture
   */
  move({ scale, from, to, isAnimated }) {
    const { room, x, y } = this.view;
    const least = Math.min(1.1 / (room * this.target.width), 1);
    const target = moved(this.target, Math.max(scale, least), from, to);
    if (x.floor !== null) target.x = Math.max(target.x, x.floor);
    if (y.floor !== null) target.y = Math.min(target.y, 1 - target.height - y.floor);
    this.target = target;
    if (!isAnimated || reducedMotion.matches) this.camera = target;
    this.listener.onMove();
    this.follow();
  }

  /**
   * Moves the camera towards the target, and returns false once it is there.
   * @param {number} milliseconds
   */
  animate(milliseconds) {
    const remaining = Math.exp(-milliseconds / MILLISECONDS_TO_ANIMATE);
    const camera = interpolate(this.target, this.camera, remaining);
    this.camera = distance(camera, this.target) < 1e-3 ? this.target : camera;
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
      this.listener.onMove();
      this.listener.onError(error);
    }
    this.isFollowing = false;
  }

  reframe() {
    let rect = WHOLE;
    return this.enqueue(
      () => {
        if (this.isSettled) return null;
        rect = this.target;
        const edges = [rect.x, rect.x + rect.width, 1 - rect.y - rect.height, 1 - rect.y];
        return [...this.view.address, ["frame", edges.join()]];
      },
      (view) => {
        this.camera = rectIn(this.camera, rect);
        this.target = rectIn(this.target, rect);
        this.setView(view, rect, "gesture");
      },
    );
  }

  /**
   * @param {View} view
   * @param {Rect | null} rect
   * @param {Cause} cause
   */
  setView(view, rect, cause) {
    this.view = view;
    this.listener.onView(view, rect, cause);
  }

  /**
   * @param {() => Address | null} fieldsOf Gives the query when its turn comes, or null to skip.
   * @param {(view: View) => void} onView
   */
  enqueue(fieldsOf, onView) {
    const { generation } = this;
    const done = this.queue.then(async () => {
      const fields = generation === this.generation && fieldsOf();
      const view = fields && (await fetchView(fields));
      if (view && generation === this.generation) onView(view);
    });
    this.queue = done.catch(() => {});
    return done;
  }
}
