import { fetchView, fieldOf, frameOf, only, settingFields, sharesOf, without } from "./api.js";
import { pause, reducedMotion } from "./dom.js";
import { showError } from "./notice.js";
import { WHOLE, distance, interpolate, moved, pointIn, rectIn, resized } from "./rect.js";
import { fetchScreenView, screenSize, windowSize } from "./screen.js";

/** @typedef {import("./address.js").Cause} Cause */
/** @typedef {import("./types.js").Address} Address */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./rect.js").Rect} Rect */
/** @typedef {import("./rect.js").Point} Point */

/**
 * @callback ViewListener
 * @param {View} view
 * @param {Rect | null} rect Where the view lies in the last one, if only the window has changed.
 * @param {Cause} cause
 */

const MILLISECONDS_BETWEEN_VIEWS = 90;
const MILLISECONDS_TO_ANIMATE = 70;

/** A start means the same in two addresses that agree in these. */
const PLANE = ["system", "x", "y"];

/**
 * Holds the current view, and makes every change to it. A gesture moves `target` at once, the
 * camera follows it smoothly, and a few times a second the server is asked for the target's view.
 */
export class Navigation {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.camera = WHOLE;
    this.target = WHOLE;
    this.window = windowSize();
    /** The size that was last asked for. */
    this.screen = screenSize(view);
    /** @type {Record<string, string>} Changes that wait for the window's next move. */
    this.deferred = {};
    /** @type {ViewListener[]} */
    this.viewListeners = [];
    /** @type {(() => void)[]} They are called when the target moves. */
    this.moveListeners = [];
    this.isPursuing = false;
    /** Requests run in turn, so that each starts from the view that the last one returned. */
    this.queue = Promise.resolve();
    this.queued = 0;
    /** Requests that were queued in an earlier generation are dropped. */
    this.generation = 0;
  }

  /**
   * Calls the listener with the current view, and then with each new one.
   * @param {ViewListener} listener
   */
  watch(listener) {
    this.viewListeners.push(listener);
    listener(this.view, null, "amendment");
  }

  /** Whether the view is where the visitor wants it. */
  get isSettled() {
    const { view, target, screen } = this;
    const isThere = distance(target, WHOLE) < 0.25 / Math.max(view.width, view.height);
    return isThere && screen === screenSize(view);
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
   * Goes to another window. Like each change below, it is rejected if the server refuses.
   * @param {(address: Address) => Address} fieldsOf Gives the query, from the current address.
   * @param {Cause} cause
   */
  jump(fieldsOf, cause = "jump") {
    return this.enqueue(
      () => fetchScreenView(fieldsOf(this.view.address)),
      (view) => {
        this.camera = this.target = WHOLE;
        this.screen = screenSize(view);
        this.deferred = {};
        this.setView(view, null, cause);
      },
    );
  }

  /**
   * Handles Back and Forward, which keep the chosen start. Pending requests are dropped, as they
   * would overwrite the history.
   * @param {Address} address
   */
  restore(address) {
    ++this.generation;
    this.target = WHOLE;
    return this.jump((current) => {
      if (PLANE.some((name) => fieldOf(address, name) !== fieldOf(current, name))) return address;
      return [...without(address, ["start"]), ...only(current, ["start"])];
    }, "amendment");
  }

  /**
   * @param {Record<string, string>} changes
   * @param {Cause} cause
   */
  change(changes, cause = "jump") {
    for (const name of Object.keys(changes)) delete this.deferred[name];
    return this.enqueue(
      () => fetchScreenView([...this.view.address, ...settingFields(changes)]),
      (view) => this.setView(view, null, cause),
    );
  }

  /** @param {Point | null} point The start to choose, in shares of the view, or null for none. */
  pick(point) {
    const shares = point && sharesOf(pointIn(point, this.target));
    this.latest();
    return this.enqueue(
      () => {
        const fields = without(this.view.address, ["start"]);
        return fetchView(shares ? [...fields, ["pick", shares]] : fields);
      },
      (view) => this.setView(view, WHOLE, "amendment"),
    );
  }

  /**
   * Glides to a window whose address the server has already given.
   * @param {Address} address
   * @param {Rect} rect Where it lies in the current view.
   */
  fly(address, rect) {
    this.aim(rect, true);
    return this.enqueue(
      () => fetchView([...address, ...this.takeDeferred()]),
      (view) => {
        this.arrive(view, rect, "jump");
        this.pursue(); // A wider window may have the digits for more pixels.
      },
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
    this.aim(target, isAnimated);
    this.pursue();
  }

  /** Follows the browser's window, so that the map keeps its middle and its scale. */
  resize() {
    const [{ target, window: before }, after] = [this, windowSize()];
    this.window = after;
    const width = (target.width * after.width) / before.width;
    this.aim(resized(target, width, (target.height * after.height) / before.height), false);
    this.pursue();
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

  /**
   * @param {Rect} target
   * @param {boolean} isAnimated
   */
  aim(target, isAnimated) {
    this.target = target;
    if (!isAnimated || reducedMotion.matches) this.camera = target;
    for (const listener of this.moveListeners) listener();
  }

  async pursue() {
    if (this.isPursuing) return;
    this.isPursuing = true;
    try {
      while (!this.isSettled) {
        await this.reframe();
        await pause(MILLISECONDS_BETWEEN_VIEWS);
      }
    } catch (error) {
      this.aim(WHOLE, true);
      showError(error);
    }
    this.isPursuing = false;
  }

  reframe() {
    let rect = WHOLE;
    return this.enqueue(
      () => {
        if (this.isSettled) return null;
        rect = this.target;
        this.screen = screenSize(this.view);
        // The frame keeps the view's shape, and the server widens that to the screen's.
        const side = Math.min(rect.width, rect.height);
        const frame = frameOf(resized(rect, side, side));
        const { address } = this.view;
        const changes = Math.max(rect.width, rect.height) < 0.99 ? this.takeDeferred() : [];
        return fetchView([...address, ...changes, ["frame", frame], ["screen", this.screen]]);
      },
      (view) => this.arrive(view, rect, "gesture"),
    );
  }

  takeDeferred() {
    const fields = settingFields(this.deferred);
    this.deferred = {};
    return fields;
  }

  /** @type {(view: View, rect: Rect, cause: Cause) => void} */
  arrive(view, rect, cause) {
    this.camera = rectIn(this.camera, rect);
    this.target = rectIn(this.target, rect);
    this.setView(view, rect, cause);
  }

  /** @type {ViewListener} */
  setView(view, rect, cause) {
    this.view = view;
    for (const listener of this.viewListeners) listener(view, rect, cause);
  }

  /**
   * @param {() => Promise<View> | null} ask Called when its turn comes. Null skips the turn.
   * @param {(view: View) => void} onView
   */
  enqueue(ask, onView) {
    const { generation } = this;
    const count = (/** @type {number} */ change) => {
      this.queued += change;
      document.body.classList.toggle("waiting", this.queued > 0);
    };
    count(1);
    const done = this.queue.then(async () => {
      const view = generation === this.generation && (await ask());
      if (view && generation === this.generation) onView(view);
    });
    this.queue = done.catch(() => {}).then(() => count(-1));
    return done;
  }
}
