// The types of the server's replies, which docs/explorer-api.md describes. Only tsc reads this.

/** @typedef {[string, string][]} Address Settings as text, which keeps every digit. */
/** @typedef {{origin: string, marks: [number, string][]}} Ticks */
/** @typedef {{name: string, description: string}} Preset */
/** @typedef {{name: string, kind: string, colors: string[]}} Palette */
/** @typedef {{least: number, most: number, logarithmic: boolean}} Slider */

/**
 * @typedef {object} Setting
 * @property {string} name As an address has it.
 * @property {string} label
 * @property {string} group
 * @property {string} role
 * @property {string} help
 * @property {string} unit
 * @property {string} fallback
 * @property {boolean} isSwitch
 * @property {boolean} isCosmetic Whether it changes only the look of the map.
 * @property {string[]} choices
 * @property {Slider} [slider]
 */

/**
 * @typedef {object} Setup
 * @property {Setting[]} settings
 * @property {Preset[]} presets
 * @property {Preset[]} places
 * @property {(Preset & {address: Address})[]} examples
 * @property {Palette[]} palettes
 * @property {{name: string, title: string}[]} systems
 * @property {{name: string, text: string, isBuiltIn: boolean}} system
 * @property {string} noun What each pixel is.
 * @property {string} processor
 */

/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {string} symbol
 * @property {number | null} floor The least share of the axis that a window may reach.
 * @property {Ticks[]} ticks A sparse set and a dense one.
 */

/**
 * @typedef {object} Legend
 * @property {string} title
 * @property {boolean} hasBar A map of labels has none, and names each label in its key.
 * @property {string[]} bar
 * @property {Ticks[]} ticks
 * @property {{status: number, label: string, color: string}[]} key
 * @property {{x: Axis, y: Axis, side: number, colors: string[]} | null} pair For the state map.
 */

/** @typedef {{label: string, fields: Record<string, string> | null, seek: boolean}} Cure */

/**
 * @typedef {object} View
 * @property {Address} address
 * @property {Record<string, string>} values The text of each setting that has one.
 * @property {Record<string, string>} resolved What each `auto` became.
 * @property {string[]} applies The settings that have an effect on this view.
 * @property {string} key Two views with the same key have the same samples.
 * @property {number} width The size is in samples.
 * @property {number} height
 * @property {number} samples How many samples lie along a pixel's side.
 * @property {number} tileSide
 * @property {number[]} passes How many times coarser than the view each is. 0.5 anti-aliases.
 * @property {number} room How many times narrower the window may become.
 * @property {string} magnification
 * @property {string} place
 * @property {string} title
 * @property {string} caption
 * @property {Axis} x
 * @property {Axis} y
 * @property {Legend} legend
 * @property {{x: string, y: string, at: number[]} | null} start
 * @property {boolean} hasSection
 * @property {Record<string, string> | null} toSection The fields that lead to a view that has one.
 * @property {{why: string, cure: Cure} | null} flat Set if the view is of one colour.
 * @property {string[]} warnings
 * @property {string} command
 * @property {string} recipe
 * @property {string} stop
 * @property {string} tourCommand
 * @property {string} tourKey Views with the same one can share a tour.
 */

/**
 * @typedef {object} Swing
 * @property {number | null} flip The time of what is awaited.
 * @property {"flip" | "event" | ""} awaited
 * @property {string} name Of the event, if one happens.
 * @property {boolean} hasReach Whether the drawing keeps within a circle around its middle.
 * @property {string} unit Of epsilon.
 * @property {boolean} never
 * @property {boolean} failed
 * @property {boolean} conserved
 * @property {boolean} rods
 * @property {number[]} masses There is one for each joint.
 * @property {number} epsilon
 * @property {boolean} replaced Whether the given epsilon could not be resolved, and was replaced.
 * @property {number[][]} frames They are evenly spaced in time, and laid out as in motion.js.
 */

export {};
