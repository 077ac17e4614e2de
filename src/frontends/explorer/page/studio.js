// Joins the parts that lie over the map.

import { fetchSetup, fieldOf } from "./api.js";
import { Controls } from "./controls.js";
import { find, write } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpOpen } from "./files.js";
import { setUpFollowing } from "./following.js";
import { showKey, showLegend } from "./legend.js";
import { dismissError, showError } from "./notice.js";
import { Orbit } from "./orbit.js";
import { setUpPalettes } from "./palettes.js";
import { closeSheet, setUpPanels } from "./panels.js";
import { cardOfView, setUpPlaces, showPlaces } from "./places.js";
import { Player } from "./player.js";
import { WHOLE } from "./rect.js";
import { Saving } from "./saving.js";
import { setUpScrubber } from "./scrubber.js";
import { drawAxes } from "./ticks.js";
import { Tour } from "./tour.js";
import { Travel } from "./travel.js";

/** @typedef {import("./navigation.js").Navigation} Navigation */
/** @typedef {import("./map.js").MapCanvas} MapCanvas */
/** @typedef {import("./types.js").Setup} Setup */

/**
 * Fills the panels that depend on the system, now and whenever it changes.
 * @param {Navigation} navigation
 * @param {Controls} controls
 * @returns {Promise<Setup>} That of the first system.
 */
async function followSystem(navigation, controls) {
  const editor = new Editor(navigation);
  const systemOf = () => fieldOf(navigation.view.address, "system");
  let shown = systemOf();
  const load = async () => {
    const [system, wasTyped] = [(shown = systemOf()), editor.isApplying];
    const setup = await fetchSetup(navigation.view);
    if (system !== shown) return setup;
    controls.build(setup);
    editor.show(setup.system, wasTyped);
    showPlaces(navigation, setup);
    write("noun", setup.noun);
    return setup;
  };
  navigation.viewListeners.push(() => systemOf() !== shown && load().catch(showError));
  return load();
}

/**
 * @param {Navigation} navigation
 * @param {Setup} setup
 */
function setUpGallery(navigation, { systems }) {
  const cards = systems.map(({ name, title }) =>
    cardOfView(navigation, { name, description: title }, [
      ["system", "pendulum"], // Coming from this, each system keeps its own window and map.
      ["set.system", name],
    ]),
  );
  find("gallery", HTMLElement).append(...cards);
}

/**
 * @param {Navigation} navigation
 * @param {MapCanvas} map
 */
function setUpMargins(navigation, map) {
  /** What was last drawn, since most frames only add a tile. */
  let drawn = { view: {}, camera: {}, finished: 0 };
  map.drawListeners.push(() => {
    const { view, camera } = navigation;
    const { finished } = map.tiles;
    if (drawn.view !== view) showLegend(view);
    const isNew = drawn.view !== view || drawn.finished !== finished;
    if (isNew && finished < Infinity) showKey(view, map);
    if (drawn.view !== view || drawn.camera !== camera) drawAxes(view, camera);
    drawn = { view, camera, finished };
  });
  const hint = find("hint", HTMLElement);
  hint.hidden = navigation.view.start !== null || Number(navigation.view.magnification) > 1.5;
  navigation.viewListeners.push((view, rect) => {
    hint.hidden = true;
    dismissError();
    if (rect === WHOLE && view.start) closeSheet();
  });
}

/**
 * @param {Navigation} navigation
 * @param {MapCanvas} map
 * @param {import("./types.js").Address} opened The address with which the page was opened.
 */
export async function setUpStudio(navigation, map, opened) {
  setUpPanels();
  setUpFollowing(navigation);
  setUpPlaces(navigation);
  const saving = new Saving(navigation);
  saving.offerSizeOf(opened);
  setUpOpen(navigation, saving);
  new Travel(navigation, map);
  new Orbit(navigation, map);
  new Tour(navigation, map);

  const controls = new Controls(navigation, map);
  const setup = await followSystem(navigation, controls);
  setUpGallery(navigation, setup);
  setUpPalettes(navigation, controls, setup.palettes);
  setUpScrubber(navigation, controls, map.tiles);
  new Player(navigation, setup.settings);
  document.body.classList.add("ready");
  setUpMargins(navigation, map); // Only what is visible can be measured.
  map.redraw();
}
