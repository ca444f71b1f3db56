// The middle of Explore: the living picture or the method's figure, with the answer or what is wrong.

import { byId } from "./dom.js";
import { Status } from "./messages.js";
import { drawPlot, paint, side } from "./plot.js";
import { points } from "./points.js";
import { problems } from "./problems.js";
import { ask, coalesced } from "./server.js";
import { sidebar } from "./sidebar.js";

const root = document.querySelector('[data-view="explore"]');
const [plot, still, answer] = [byId("plot"), byId("still"), byId("answer").querySelector("handout-piece")];

export const status = new Status(byId("answer").querySelector(".status"), root);

/** @type {string} */
let asked; // the last request
/** @type {string} */
let shownId; // of the problem that is pictured
/** @type {string} */
let lastPositive;

const request = ({ form, bounds } = problems.current) => ({ form, bounds, side: side() });

/**
 * Gives a function that brings the picture up to date, and then calls `onReply`.
 * @type {(onReply: (reply: Reply<Picture>) => void) => () => void}
 */
export const pictureUpdater = (onReply) =>
  coalesced(async () => {
    const [{ id }, sent] = [problems.current, request()];
    if (asked === JSON.stringify([id, sent])) return;
    asked = JSON.stringify([id, sent]);
    root.ariaBusy = "true";
    const reply = await ask("/picture", sent);
    root.ariaBusy = null;
    if (!reply.table) asked = undefined; // the server wasn't reached or ran out of time, so the next chance is taken
    if (problems.current.id !== id) return;
    showFigures(sent.form, reply, id !== shownId);
    shownId = id;
    redraw();
    showAnswer(reply);
    if (sent.form === problems.current.form) settle(reply, sent);
    onReply(reply);
  });

/** The points and the controls, which follow an edit at once. */
export function redraw() {
  plot.hidden = byId("plot-foot").hidden = !points.plane;
  if (points.plane) drawPlot();
  sidebar.render();
}

/**
 * While a cell or an option can't be read, the problem's last figures stay, greyed.
 * @type {(form: Form, reply: Reply<Picture>, isAnother: boolean) => void}
 */
function showFigures(form, { table, plane, error, still: figure = "" }, isAnother) {
  const isUnread = !table || (table.is_used && !table.is_whole);
  plot.inert = Boolean(error && isUnread && !isAnother && points.plane);
  plot.classList.toggle("stale", plot.inert);
  if (table) points.read(form, { table, plane: plot.inert ? points.plane : plane });
  else points.giveUp(form);
  if (!plot.inert) paint(plane);

  if (!error || isAnother) still.html = figure;
  still.hidden = !still.shadowRoot.childElementCount;
  still.classList.toggle("stale", Boolean(error));
  if (!error || points.plane) root.classList.toggle("bare", !points.plane && still.hidden);
}

/** @type {(reply: Reply<Picture>) => void} */
function showAnswer({ table, error, answer: html = "", notes = [] }) {
  answer.html = html;
  byId("notes").textContent = notes.join(" ");
  byId("notes").hidden = !notes.length;
  status.show(error, [], { isPrompt: table?.is_whole && !table.lines.length && error?.field === "data.rows" });
}

/**
 * A range that was fitted now holds still, and a positive class that nothing tells is chosen.
 * @type {(reply: Reply<Picture>, sent: ReturnType<typeof request>) => void}
 */
function settle({ table, plane, error }, sent) {
  if (plane && !sent.bounds && !problems.current.bounds) {
    problems.note({ bounds: plane.bounds });
    asked = JSON.stringify([problems.current.id, request()]); // it would be the same picture
  }
  const classes = table?.classes ?? [];
  if (classes.includes(table?.positive)) lastPositive = table.positive;
  const positive = classes.includes(lastPositive) ? lastPositive : classes[0];
  if (error?.field === "data.positive" && classes.length > 1 && sent.form["data.positive"] !== positive) {
    problems.note({ form: { ...sent.form, "data.positive": positive } });
  }
}
