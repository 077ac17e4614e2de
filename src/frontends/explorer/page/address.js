// Keeps the browser's address and history in step with the view.

import { queryOf } from "./api.js";

/**
 * @typedef {"gesture" | "jump" | "amendment"} Cause How a view was reached. An amendment replaces
 * the current entry of the history.
 */

/** A gesture that pauses for less than this is one entry in the history. */
const MILLISECONDS_OF_A_PAUSE = 700;
/** Safari refuses to rewrite the address more than about three times a second. */
const MILLISECONDS_BETWEEN_WRITES = 350;

/** @returns {import("./types.js").Address} */
export const currentAddress = () => [...new URLSearchParams(location.search)];

export class AddressBar {
  constructor() {
    this.lastMove = -Infinity;
    this.timer = 0;
    this.pending = "";
  }

  /**
   * @param {import("./types.js").View} view
   * @param {Cause} cause
   */
  show(view, cause) {
    const now = performance.now();
    const isSameGesture = cause === "gesture" && now - this.lastMove < MILLISECONDS_OF_A_PAUSE;
    this.lastMove = cause === "gesture" ? now : -Infinity;
    const query = queryOf(view.address);
    if (isSameGesture) {
      if (!this.pending) this.timer = setTimeout(() => this.flush(), MILLISECONDS_BETWEEN_WRITES);
      this.pending = query;
      return;
    }
    if (cause === "amendment") this.pending = query;
    this.flush();
    if (query !== location.search) history.pushState(null, "", query);
  }

  flush() {
    if (this.pending) history.replaceState(null, "", this.pending);
    this.forget();
  }

  /** Drops the pending address, which must not be written over another entry of the history. */
  forget() {
    clearTimeout(this.timer);
    this.pending = "";
  }
}
