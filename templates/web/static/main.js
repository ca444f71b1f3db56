// Shows the view that the address names.

import { enterCheck } from "./check.js";
import "./exam.js";
import { openExample } from "./explore.js";
import { tieLabels } from "./fields.js";

const VIEWS = ["explore", "check", "exam"];

function showView() {
  const named = location.hash.slice(1);
  const name = VIEWS.includes(named) ? named : "explore";
  for (const view of document.querySelectorAll(".view")) view.hidden = view.dataset.view !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (name === "check") enterCheck();
}

tieLabels(document);
await openExample("centroid");
addEventListener("hashchange", showView);
showView();
