// One student's script beside its key: moving from script to script, and what each key press enters.

import { classes } from "./classes.js";
import { byId, counted, h, replaceIfChanged, setText, setValue } from "./dom.js";
import { keyFor } from "./keys.js";
import { marks } from "./marks.js";
import { toast } from "./messages.js";
import { AnswerLines } from "./script_answers.js";
import {
  ABSENT,
  allAnswers,
  allParts,
  BLANK,
  cellAt,
  CROSS,
  emptyIn,
  ILLEGIBLE,
  isAbsent,
  isByHand,
  isEntered,
  nameAt,
  newRow,
  scriptRows,
  TICK,
  withCells,
} from "./sheet_lines.js";

const root = byId("script");
const lines = new AnswerLines(byId("script-answers"), (name, text) => write([[name, text]]));
/** @type {Map<HTMLInputElement, string>} */
let writerInputs = new Map(); // for the name, the id and the version
/** @type {string} */
let built; // from this much of the layout
let wantsFocus = false; // once there is a layout

/**
 * What the last key did. A toast would hide the buttons at every script.
 * @type {(text: string) => void}
 */
const report = (text) => setText(byId("script-news"), text);

export function openRow() {
  const { row } = classes.current;
  return scriptRows().includes(row) || row === newRow() ? row : (scriptRows()[0] ?? newRow());
}

/** @type {(changes: Change[], row?: number) => void} */
function write(changes, row = openRow()) {
  const field = changes.length === 1 ? `${row} ${changes[0][0]}` : undefined;
  if (classes.current.row !== row) classes.note({ row }); // so that undo comes back to it
  classes.edit({ cells: withCells(row, changes), isTyped: true }, { field });
  marks.keepLayout();
}

/** Those that Enter goes through. An id is asked for only in a sheet that has ids. */
function inputs() {
  /** @type {(input: HTMLInputElement) => boolean} */
  const isAsked = (input) =>
    writerInputs.get(input) !== "id" || "id" in marks.layout.columns || input === document.activeElement;
  return [...[...writerInputs.keys()].filter(isAsked), ...lines.inputs];
}

/** Where the work on the open script goes on. */
export function focusScript() {
  wantsFocus = !marks.layout && !root.hidden;
  if (!marks.layout || root.hidden) return;
  const row = openRow();
  const lacksVersion = marks.layout.versions > 1 && !marks.layout.has_roster && !cellAt(row, "version");
  const writer = [...writerInputs.keys()];
  const start = isNamed(row) ? (lacksVersion ? writer.at(-1) : lines.inputs[0]) : writer[0];
  byId("script-answers").scrollTop = 0;
  start.focus();
  start.select();
}

/** @type {(row: number) => boolean} */
const isNamed = (row) => Boolean(nameAt(row) || cellAt(row, "id"));

/** @type {(row: number) => void} */
export function openScript(row) {
  report("");
  classes.note({ row });
  focusScript();
}

/**
 * For a student of the roster who has no line yet.
 * @type {(student: Student) => void}
 */
export function addScript({ name, id }) {
  /** @type {Change[]} */
  const changes = [[marks.layout.names[0], name]];
  write(id ? [...changes, ["id", id]] : changes, newRow());
  focusScript();
}

/** @type {(by: number) => number | undefined} */
function neighbour(by) {
  const rows = [...scriptRows(), newRow()];
  return rows[rows.indexOf(openRow()) + by];
}

/** @type {(by: number) => void} */
const turn = (by) => neighbour(by) !== undefined && openScript(neighbour(by));

/** A roster's last script stays open, since no other is expected. Gives what there is to say of that. */
function finish() {
  const isLast = marks.layout.has_roster && openRow() === scriptRows().at(-1);
  if (!isLast) turn(1);
  const left = isLast && scriptRows().filter((row) => !isEntered(row)).length;
  return isLast ? `That was the last script${left ? `, with ${counted(left, "earlier one")} not entered` : ""}.` : "";
}

/** No key can vouch for a part that is marked by hand, so the script stays open until each has its points. */
function acceptTheRest() {
  const row = openRow();
  if (!isNamed(row)) {
    toast("Whose script is this? Type the name first.");
    return focusScript();
  }
  const parts = isAbsent(row) ? [] : allParts();
  const open = parts.filter((part) => !isByHand(part)).flatMap((part) => emptyIn(row, part));
  const [unmarked] = parts.filter(isByHand).flatMap((part) => emptyIn(row, part));
  if (open.length) write(open.map((name) => [name, TICK]));
  if (!unmarked) return report(finish());
  lines.inputs.find((input) => lines.columnOf(input) === unmarked).focus();
  report("This part is yours to mark. Type its points, or press Enter to give them all. Page Down leaves it for later.");
}

function toggleAbsent() {
  const row = openRow();
  const names = allAnswers().map(({ name }) => name);
  const [said, free] = [ABSENT, ""].map((text) => names.find((at) => cellAt(row, at).trim().toLowerCase() === text));
  if (said) write([[said, ""]]);
  else if (!isNamed(row)) toast("Who was absent? Type the name first.");
  else if (!free) toast("This script is full of answers. Empty one of them first.");
  else {
    write([[free, ABSENT]]);
    report(`${nameAt(row)} is absent. ${finish() || "The next script is open."}`);
  }
}

/** @type {(from: HTMLInputElement, by: number) => boolean} */
function step(from, by) {
  const to = inputs()[inputs().indexOf(from) + by];
  to?.focus();
  return Boolean(to);
}

/**
 * A tick leaves a typed answer as it stands. The script stays open, or a Ctrl+Enter for its rest would tick the next.
 * @type {(input: HTMLInputElement, mark: string) => void}
 */
function enter(input, mark) {
  const name = lines.columnOf(input);
  if (name && (!input.value.trim() || mark !== TICK) && !isAbsent(openRow())) write([[name, mark]]);
  report(step(input, 1) ? "" : "That was the last line. Ctrl+Enter ticks any empty ones, and opens the next script.");
}

/** @type {(event: KeyboardEvent, input: HTMLInputElement) => (() => unknown) | false | undefined} */
function actionFor({ key, ctrlKey, metaKey, shiftKey, repeat }, target) {
  const isAnswer = Boolean(lines.columnOf(target));
  const isReplaced = target.selectionEnd - target.selectionStart === target.value.length;
  const input = lines.answerBeside(target) ?? target;
  if (key === "Enter" && repeat) return () => {}; // a key that is held down would tick script after script
  if (key === "Enter" && (ctrlKey || metaKey)) return acceptTheRest;
  return {
    Enter: () => (shiftKey ? step(input, -1) : input === target ? enter(input, TICK) : step(input, 1)),
    "!": isAnswer && isReplaced && (() => enter(input, CROSS)),
    "?": isAnswer && isReplaced && (() => enter(input, ILLEGIBLE)),
    _: isAnswer && isReplaced && (() => enter(input, BLANK)),
    "#": (isAnswer || isReplaced) && (() => lines.startJump()),
    "@": (isAnswer || isReplaced) && (() => byId("find").focus()),
    ArrowDown: () => step(input, 1),
    ArrowUp: () => step(input, -1),
    PageDown: () => turn(1),
    PageUp: () => turn(-1),
  }[key];
}

/** @type {(layout: Layout) => void} */
function build({ names, versions, questions }) {
  const labelled = names.map((name) => [names.length > 1 ? name : "Student", name]);
  if (!names.includes("id")) labelled.push(["Id", "id"]);
  if (versions > 1) labelled.push(["Version", "version"]);
  writerInputs = new Map();
  const fields = labelled.map(([label, name]) => {
    const input = h("input", { autocomplete: "off", spellcheck: "false", oninput: () => write([[name, input.value]]) });
    writerInputs.set(input, name);
    return h("label", { class: names.includes(name) ? "name" : "" }, h("small", {}, label), input);
  });
  byId("script-writer").replaceChildren(...fields);
  lines.build(questions);
}

export function showScript() {
  const { layout, book } = marks;
  root.inert = !layout;
  if (!layout || root.hidden) return;
  const shape = JSON.stringify([classes.current.id, layout.names, layout.versions, layout.questions]);
  if (built !== (built = shape)) {
    wantsFocus ||= root.contains(document.activeElement);
    build(layout);
    report("");
  }

  const [row, rows] = [openRow(), scriptRows()];
  const key = keyFor(row, showScript);
  if (neighbour(1) !== undefined) keyFor(neighbour(1), showScript);
  const student = book?.students.find((each) => each.row === row);
  for (const [input, name] of writerInputs) setValue(input, cellAt(row, name));
  if (layout.versions > 1) [...writerInputs.keys()].at(-1).placeholder = String(key?.version ?? "");
  setText(byId("script-count"), rows.includes(row) ? `${rows.indexOf(row) + 1} of ${rows.length}` : "New");
  byId("script-count").title = `Line ${row + 1} of the sheet`;
  byId("script-back").ariaDisabled = String(neighbour(-1) === undefined);
  byId("script-next").ariaDisabled = String(neighbour(1) === undefined);
  byId("script-absent").ariaPressed = String(isAbsent(row));
  byId("script-feedback").disabled = !student?.has_score;
  const lacksKey = key?.error?.field && isNamed(row) ? [key.error.message] : [];
  const flags = student?.flags.length ? student.flags : lacksKey;
  replaceIfChanged(
    byId("script-flags"),
    flags.map((flag) => h("li", {}, flag)),
  );
  lines.show(row, key?.answers, student);
  if (wantsFocus) focusScript();
}

root.addEventListener("keydown", (event) => {
  if (event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  const action = lines.jumpFor(event.key) ?? actionFor(event, event.target);
  if (!action) return;
  event.preventDefault();
  action();
});
root.addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.select());
byId("script-back").addEventListener("click", () => turn(-1));
byId("script-next").addEventListener("click", () => turn(1));
byId("script-right").addEventListener("click", acceptTheRest);
byId("script-absent").addEventListener("click", toggleAbsent);
