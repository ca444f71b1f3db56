// The fourth view: what was set and the class's answers go in, and the gradebook and the feedback come out.

import { catalogue } from "./catalogue.js";
import { isFilled } from "./cells.js";
import { fields, line, tick } from "./controls.js";
import { byId, counted, h, onDroppedFile, pickFile } from "./dom.js";
import { showGradebook } from "./gradebook.js";
import { Grid } from "./grid.js";
import { attend, Status, toast } from "./messages.js";
import { Panel } from "./panel.js";
import { problems, sendFile, settings } from "./problems.js";
import { ask, askWithProgress } from "./server.js";
import { Store } from "./store.js";
import { encodingField } from "./table.js";

const MOST_CELLS = 4000; // in a sheet that is shown

const root = document.querySelector('[data-view="mark"]');
const status = new Status(root.querySelector(".status"), root);
const waiting = root.querySelector(".waiting");

/** @type {Store<Sitting>} */
const sitting = new Store("marking", { paper: null, cells: [], notes: [], rules: {}, isMarked: false });
/** @type {string} */
let marked; // the request that the gradebook is for

const request = ({ paper, cells, rules } = sitting.state) => ({ ...paper?.set, cells, rules });

const sheet = new Grid("Answers", (cells, cell) =>
  sitting.change({ cells, notes: [], isMarked: false }, { field: cell }),
);
const help =
  "Type each answer as the student wrote it, a letter for a choice, and your points for a part that is marked by hand.";
byId("class-sheet").append(h("p", { class: "about" }, help), sheet.element);

/** @type {Source} */
const source = {
  get form() {
    return sitting.state.rules;
  },
  edit: (rules, step) => sitting.change({ rules, isMarked: false }, step),
};
const rules = new Panel(byId("rules"), source, (panel) => [
  h("p", {}, "A slip costs one answer. Sound work after it still earns its marks."),
  panel.fold(
    "rules",
    "Rules",
    fields(
      line(panel, "follow-through", { label: "Share for work after a slip", default: "1" }),
      line(panel, "digits", { label: "Fewest significant digits", default: "2" }),
      tick(panel, "exact", { label: "Exact answers only" }),
      tick(panel, "strict-rounding", { label: "No decimal that is cut off" }),
      encodingField(panel),
    ),
  ),
]);

const lastMade = () => settings.state.made;

/** @type {(cells: Rows, known?: Record<string, string>) => void} */
function showSheet(cells, known = {}) {
  const hints = cells[0].map((name) => (Object.hasOwn(known, name) ? known[name] : ""));
  sheet.show(cells, { hasHeader: true, marks: (number) => ({ number }), hints });
}

function show() {
  if (root.hidden) return;
  const { paper, cells } = sitting.state;
  const rows = Math.max(0, cells.filter(isFilled).length - 1);
  byId("set-name").textContent = paper
    ? [paper.title, paper.versions && counted(paper.versions, "version")].filter(Boolean).join(", ")
    : "An exam’s zip or its manifest.json, or the file of one problem.";
  byId("sheet-name").textContent = cells.length
    ? `A sheet with ${rows ? counted(rows, "line") + " of answers" : "no answers yet"}`
    : "The exam’s class.xlsx, filled in, or any table with a column of students.";
  byId("set-name").classList.toggle("done", Boolean(paper));
  byId("sheet-name").classList.toggle("done", rows > 0);
  byId("set-made").hidden = !lastMade();
  byId("set-made").textContent = `“${lastMade()?.title}”, as last downloaded`;
  byId("sheet-type").disabled = !paper && !cells.length;
  byId("sheet-type").textContent = cells.length ? "Edit them here" : "Type them here";
  byId("sheet-empty").hidden = !paper || !cells.length;
  byId("mark-class").disabled = !paper || !rows;
  byId("class-sheet").hidden = !cells.length || cells.flat().length > MOST_CELLS;
  if (!byId("class-sheet").hidden && byId("class-sheet").open) showSheet(cells, paper?.hints);
  byId("results").hidden = marked !== JSON.stringify(request());
  rules.render();
}

async function markClass() {
  if (!waiting.hidden) return;
  const sent = request();
  const book = await attend(askWithProgress("/marking/gradebook", sent, waiting, "Marking"), { waiting: "", status });
  if (!book) return;
  toast("");
  status.show(null, [...sitting.state.notes, ...book.notes]);
  showGradebook(book);
  marked = JSON.stringify(sent);
  sitting.amend({ isMarked: marked === JSON.stringify(request()) });
  byId("class-mean").focus();
}

/** @type {(changes: Partial<Sitting>) => void} */
function use(changes) {
  sitting.change({ ...changes, isMarked: false });
  if (!byId("mark-class").disabled) markClass();
}

/** @type {(asked: Reply<SetPaper> | Promise<Reply<SetPaper>>) => Promise<void>} */
async function usePaper(asked) {
  const paper = await attend(asked, { status });
  if (paper) use({ paper });
}

/** @type {(file: File) => Promise<void>} */
const openPaper = (file) => usePaper(sendFile("/marking/open", file, { most: catalogue.most_archive_bytes }));

/** @type {(file: File) => Promise<void>} */
async function openSheet(file) {
  const reply = await attend(sendFile("/marking/sheet", file), { status });
  if (reply) use({ cells: reply.cells, notes: reply.notes });
}

/** @type {(isFresh: boolean) => void} */
function editSheet(isFresh) {
  byId("class-sheet").open = true;
  if (isFresh) {
    byId("sheet-flags").replaceChildren();
    sitting.change({ cells: sitting.state.paper.empty, notes: [], isMarked: false });
  }
  show();
  if (byId("class-sheet").hidden) toast("This sheet is too large to edit here. Mend its file, and open that again.");
  sheet.element.querySelector("tr + tr input")?.focus();
}

export const marking = {
  store: sitting,
  enter() {
    show();
    if (sitting.state.isMarked && byId("results").hidden) markClass();
  },
};

sitting.watch(show);
settings.watch(show);
onDroppedFile(root, (file) => (/\.(zip|json|toml)$/i.test(file.name) ? openPaper : openSheet)(file));
byId("class-sheet").addEventListener("toggle", show);
byId("set-open").addEventListener("click", () => pickFile(openPaper, ".zip,.json,.toml"));
byId("set-made").addEventListener("click", () => usePaper(lastMade()));
byId("set-current").addEventListener("click", () => usePaper(ask("/marking/problem", { form: problems.current.form })));
byId("sheet-open").addEventListener("click", () => pickFile(openSheet));
byId("sheet-type").addEventListener("click", () => editSheet(!sitting.state.cells.length));
byId("sheet-empty").addEventListener("click", () => {
  toast("The sheet is empty again. Undo brings the last one back.");
  editSheet(true);
});
byId("mark-class").addEventListener("click", markClass);
for (const button of root.querySelectorAll("[data-download]")) {
  /** @type {keyof Routes} */
  const route = `/marking/download/${button.dataset.download}`;
  button.addEventListener(
    "click",
    () =>
      waiting.hidden && attend(askWithProgress(route, request(), waiting, "Writing"), { waiting: "Writing the file…" }),
  );
}
