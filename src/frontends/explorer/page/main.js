import { currentAddress } from "./address.js";
import { fetchSetup, fetchView } from "./api.js";
import { complain } from "./notice.js";
import { Page } from "./page.js";

/** A bad address shows the first view, and stays in the address bar to be mended. */
async function start() {
  const [setup, asked] = await Promise.all([
    fetchSetup(),
    fetchView(currentAddress()).catch(complain),
  ]);
  const page = new Page(setup, asked || (await fetchView([])));
  if (asked) page.addressBar.show(asked, "history");
}

start().catch(complain);
