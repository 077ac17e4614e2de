// The slider that takes the state map through time.

import { find } from "./dom.js";

/** Playing takes about this long to cross the slider, unless the pictures cannot keep up. */
const SECONDS_TO_CROSS = 16;
const LEAST_REACH = 10;

/**
 * @param {import("./navigation.js").Navigation} navigation
 * @param {import("./controls.js").Controls} controls
 * @param {import("./tiles.js").Tiles} tiles
 */
export function setUpScrubber(navigation, controls, tiles) {
  const slider = find("state-time", HTMLInputElement);
  const button = find("state-play", HTMLButtonElement);
  /** @type {object | null} Stands for the run that is playing. */
  let playing = null;
  const setPlaying = (/** @type {object | null} */ run) => {
    playing = run;
    button.textContent = run ? "Pause" : "Play";
    return run;
  };

  const play = async () => {
    const run = setPlaying({});
    const reach = Number(slider.max);
    if (slider.valueAsNumber >= reach) slider.value = slider.min;
    for (let last = performance.now(); playing === run; ) {
      const seconds = Math.min((performance.now() - last) / 1000, 0.3);
      last = performance.now();
      slider.valueAsNumber += Math.max((seconds * reach) / SECONDS_TO_CROSS, Number(slider.step));
      const isTaken = await controls.change("t-max", slider.value, "gesture");
      await tiles.glimpsed;
      if (playing === run && (!isTaken || slider.valueAsNumber >= reach)) setPlaying(null);
    }
  };
  button.onclick = () => (playing ? setPlaying(null) : play());
  slider.oninput = () => {
    setPlaying(null);
    controls.slide("t-max", slider.value);
  };

  navigation.watch(({ values, resolved }, rect, cause) => {
    const isState = values.map === "state";
    find("scrubber", HTMLElement).hidden = !isState;
    if (!isState) setPlaying(null);
    if (!isState || playing || (cause === "gesture" && !rect)) return;
    const time = parseFloat(resolved["t-max"] || values["t-max"]) || 0;
    slider.max = `${Math.max(LEAST_REACH, 10 * Math.ceil(time / 6))}`;
    slider.valueAsNumber = time;
  });
}
