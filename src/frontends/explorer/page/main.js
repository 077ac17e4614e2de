import { currentAddress } from "./address.js";
import { fetchSetup, fetchView } from "./api.js";
import { showError } from "./notice.js";
import { Page } from "./page.js";

/** A bad address shows the default view, and stays in the address bar to be corrected. */
async function start() {
  const [setup, asked] = await Promise.all([
    fetchSetup(),
    fetchView(currentAddress()).catch(showError),
  ]);
  const page = new Page(setup, asked || (await fetchView([])));
  if (asked) page.addressBar.show(asked, "history");
}

start().catch(showError);
