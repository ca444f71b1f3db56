// The first view: edit a problem, and its picture, its answer and its handout follow.

import { catalogue } from "./catalogue.js";
import { practise } from "./check.js";
import { byId, onDroppedFile, pickFile, setValue } from "./dom.js";
import { addQuestion, followProblem, numberOfQuestion } from "./exams.js";
import { openGallery } from "./gallery.js";
import { attend, Status } from "./messages.js";
import { showDocument } from "./paper.js";
import { drawPlot, paint, side } from "./plot.js";
import { points } from "./points.js";
import { exampleForm, openEmpty, problems, replaceTable, sendFile } from "./problems.js";
import { ask, coalesced } from "./server.js";
import { sidebar } from "./sidebar.js";

const root = document.querySelector('[data-view="explore"]');
const paper = root.querySelector(".paper");
const status = new Status(byId("answer").querySelector(".status"), root);
const answer = byId("answer").querySelector("handout-piece");
let pictured; // what the picture was last asked for
let written = {}; // the problem that the handout is of
let shownId; // of the problem that is pictured
let lastPositive;

const request = ({ form, bounds } = problems.current) => ({ form, bounds, side: side() });

const updatePicture = coalesced(async () => {
  const [{ id }, sent] = [problems.current, request()];
  if (pictured === (pictured = JSON.stringify([id, sent]))) return;
  root.ariaBusy = "true";
  const reply = await ask("/picture", sent);
  root.ariaBusy = null;
  if (problems.current.id === id) showPicture(sent, reply);
});

function showPicture({ form, bounds }, reply) {
  const { table, plane, error, notes = [] } = reply;
  const isAnother = shownId !== (shownId = problems.current.id);
  const isCurrent = form === problems.current.form;
  if (!table) pictured = undefined; // the server wasn't reached or ran out of time, so the next chance is taken
  if (!table) points.giveUp(form);
  // While a cell can't be read, the last points stay, greyed.
  const keepsPlot = error && !isAnother && !plane && points.plane && (!table || (table.is_used && !table.is_whole));
  if (table) points.read(form, { table, plane: keepsPlot ? points.plane : plane });
  byId("plot").classList.toggle("stale", Boolean(keepsPlot));
  byId("plot").inert = Boolean(keepsPlot);
  if (!keepsPlot) paint(plane);
  if (!error || isAnother) byId("still").html = reply.still ?? "";
  if (error && isAnother) {
    paper.replaceChildren();
    written = {};
  }
  byId("still").hidden = !byId("still").shadowRoot.childElementCount;
  if (!error || points.plane) root.classList.toggle("bare", !points.plane && byId("still").hidden);
  answer.html = reply.answer ?? "";
  byId("still").classList.toggle("stale", Boolean(error));
  if (error) paper.classList.add("stale");
  byId("notes").textContent = notes.join(" ");
  byId("notes").hidden = !notes.length;
  show();
  status.show(error, [], { isPrompt: table?.is_whole && !table.lines.length && error?.field === "data.rows" });
  if (isCurrent && plane && !bounds && !problems.current.bounds) holdStill(plane);
  if (isCurrent && error?.field === "data.positive" && table?.classes.length > 1) choosePositive(table.classes);
  if (table?.classes.includes(table.positive)) lastPositive = table.positive;
  if (!error || !table) updateHandout();
}

function holdStill({ bounds }) {
  problems.note({ bounds });
  pictured = JSON.stringify([problems.current.id, request()]); // it would be the same picture
}

/** Where nothing tells which class is the positive one, it is the last that was, or the first. Its field shows that. */
function choosePositive(classes) {
  const label = classes.includes(lastPositive) ? lastPositive : classes[0];
  const { form } = problems.current;
  if (form["data.positive"] !== label) problems.note({ form: { ...form, "data.positive": label } });
}

const updateHandout = coalesced(async () => {
  const { id, form } = problems.current;
  if (written.form === form) return paper.classList.remove("stale");
  const reply = await ask("/walkthrough", { form });
  if (reply.error) return form === problems.current.form && status.show(reply.error);
  await showDocument(paper, reply.html, { keepScroll: written.id === id });
  written = { id, form };
}, 120);

function show() {
  setValue(byId("title"), problems.current.form.title ?? "");
  const number = numberOfQuestion(problems.current.question);
  byId("in-exam").hidden = !number;
  byId("in-exam").firstChild.textContent = `Your changes here go into question ${number}.`;
  byId("plot").hidden = byId("plot-foot").hidden = !points.plane;
  if (points.plane) drawPlot();
  sidebar.render();
}

let seen;
function refresh() {
  if (!problems.current) return;
  const { id, form, question } = problems.current;
  if (question && seen?.id === id && seen.form !== form && !root.hidden) followProblem(question, form);
  seen = { id, form };
  if (root.hidden) return;
  show();
  updatePicture();
}

async function openFile(file) {
  const reply = await attend(sendFile("/upload", file));
  if (reply?.form) problems.open({ form: reply.form, edited: Date.now() });
  else if (reply) replaceTable(reply.changes["data.rows"]);
}

export const explore = {
  store: problems,
  enter: refresh,
  async start() {
    if (problems.current) return;
    const form = await exampleForm(catalogue.welcome);
    problems.open({ form: form ?? { method: catalogue.methods[0].id } });
  },
};

problems.watch(refresh);
addEventListener("resize", refresh);
onDroppedFile(root, openFile);
byId("open").addEventListener("click", () => pickFile(openFile));
byId("empty").addEventListener("click", openEmpty);
byId("examples").addEventListener("click", () =>
  openGallery("Examples", {
    onItem: (item) => (item.id ? problems.choose(item.id) : problems.open(item)),
    onFile: openFile,
  }),
);
byId("title").addEventListener("input", ({ target }) => sidebar.set("title", target.value));
byId("title").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
byId("present").addEventListener("click", () => paper.requestFullscreen());
byId("to-practice").addEventListener("click", () => practise(problems.current.form));
byId("to-exam").addEventListener("click", () => {
  addQuestion(problems.current.form);
  location.hash = "exam";
});
byId("handout-menu").addEventListener("click", ({ currentTarget }) => currentTarget.hidePopover());
for (const button of root.querySelectorAll("[data-download]")) {
  const name = button.dataset.download;
  button.addEventListener("click", () =>
    attend(ask(`/download/${name}`, { form: problems.current.form }), { waiting: `Making ${name}…` }),
  );
}
