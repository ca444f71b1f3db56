// The browser's storage belongs to the page's address, so at an unusual one the user's work would seem to be gone.

import { catalogue } from "./catalogue.js";
import { byId } from "./dom.js";
import { settings } from "./problems.js";

export function explainAddress() {
  const note = byId("elsewhere");
  const show = () => (note.hidden = `${location.origin}/` === catalogue.usual_address || settings.state.knowsAddress);
  note.querySelector("button").addEventListener("click", () => settings.amend({ knowsAddress: true }));
  settings.watch(show);
  show();
}
