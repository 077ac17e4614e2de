// Shows the first picture with as few modules as that takes, and then loads the rest of the page.

import { AddressBar, currentAddress } from "./address.js";
import { pause } from "./dom.js";
import { MapCanvas } from "./map.js";
import { Navigation } from "./navigation.js";
import { showError } from "./notice.js";
import { fetchScreenView } from "./screen.js";

/** The settings that the explorer was started with. What they leave open follows the view. */
const freshView = () => fetchScreenView([["follow", "1"]]);

/** A bad address shows a fresh view, and stays in the address bar to be corrected. */
async function start() {
  const address = currentAddress();
  const request = address.length > 0 ? fetchScreenView(address) : freshView();
  const asked = await request.catch(showError);
  const navigation = new Navigation(asked || (await freshView()));
  const map = new MapCanvas(navigation);

  const addressBar = new AddressBar();
  if (asked) addressBar.show(asked, "amendment");
  navigation.viewListeners.push((view, _, cause) => addressBar.show(view, cause));
  addEventListener("popstate", () => {
    addressBar.forget();
    navigation.restore(currentAddress()).catch(showError);
  });

  await Promise.race([map.tiles.glimpsed, pause(500)]);
  await (await import("./studio.js")).setUpStudio(navigation, map, asked ? address : []);
}

start().catch(showError);
