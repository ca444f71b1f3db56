// How a class did: the gradebook, the commonest mistakes, each answer's verdicts, and each student's feedback.

import { button, byId, counted, h, sentence } from "./dom.js";
import { parsed } from "./paper.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  correct: "correct",
  follows: "follows a slip",
  wrong: "wrong",
  unreadable: "unreadable",
  missing: "missing",
};

/** @type {(share: number) => string} */
const percent = (share) => `${Math.round(100 * share)}%`;
/** @type {(points: number) => string} */
const rounded = (points) => String(Number(points.toFixed(2)));
/** @type {(kind: string, size: number, title?: string) => HTMLElement} */
const share = (kind, size, title) => h("span", { class: kind, style: `width: ${100 * size}%`, title });

/** @type {Document} */
let feedback; // the document that holds everyone's
/** @type {Student[]} */
let students = [];
let opened = 0;

/** @type {(book: Reply<Gradebook>) => void} */
export function showGradebook(book) {
  const marked = book.students.filter(({ fault }) => !fault);
  ({ students } = book);
  feedback = parsed(book.html);
  byId("class-mean").textContent =
    `${counted(marked.length, "student")} marked${marked.length ? `, with a mean of ${percent(book.mean)}` : ""}`;
  byId("gradebook").replaceChildren(h("div", { class: "scrolls" }, gradebook(marked[0])));
  // They stay beside the sheet while it is mended, when the gradebook no longer holds.
  byId("sheet-flags").replaceChildren(
    ...marked.flatMap((student) => flagsOf(student).map((flag) => h("li", {}, `${student.name}. ${flag}`))),
  );
  const doubts = students.flatMap(doubtsOf);
  byId("doubts").hidden = !doubts.length;
  byId("doubts")
    .querySelector("ul")
    .replaceChildren(...doubts);
  byId("mistakes").replaceChildren(
    ...(book.mistakes.length
      ? book.mistakes.map(mistake)
      : [h("p", { class: "about" }, "No answer fits one of the usual mistakes.")]),
  );
  const key = h(
    "p",
    { class: "key" },
    Object.entries(VERDICTS).map(([kind, word]) => h("span", {}, h("i", { class: kind }), word)),
  );
  byId("by-answer").replaceChildren(key, ...book.asked.map(answer));
}

/** @type {(first?: Student) => HTMLElement} */
function gradebook(first) {
  const questions = Object.entries(first?.subtotals ?? {});
  const hasVersions = students.some(({ version }) => version);
  /** @type {(text: string, outOf?: number) => HTMLElement} */
  const title = (text, outOf) =>
    h("th", { scope: "col", class: outOf && "number" }, text, outOf && h("small", {}, ` /${rounded(outOf)}`));
  const head = [
    title("Student"),
    hasVersions && h("th", { scope: "col", class: "number" }, "Version"),
    questions.map(([number, [, outOf]]) => title(`Q${number}`, outOf)),
    hasVersions && title("Total", first.out_of),
    title("Score"),
    title("First slip"),
  ];
  /** @type {(student: Student, index: number) => HTMLElement} */
  const row = (student, index) => {
    const name = h(
      "th",
      { scope: "row" },
      button(student.name, () => openFeedback(index), { class: "link" }),
      student.id && h("small", {}, ` ${student.id}`),
    );
    if (student.fault)
      return h(
        "tr",
        {},
        name,
        h("td", { colspan: head.flat().filter(Boolean).length - 1, class: "flag" }, `Not marked: ${student.fault}`),
      );
    /** @type {(value: number) => HTMLElement} */
    const number = (value) => h("td", { class: "number" }, rounded(value));
    return h(
      "tr",
      {},
      name,
      hasVersions && number(student.version),
      questions.map(([question]) => number(student.subtotals[question][0])),
      hasVersions && h("td", { class: "number" }, h("strong", {}, rounded(student.points))),
      h(
        "td",
        { class: "score" },
        h("span", { class: "shares" }, share("earned", student.score)),
        percent(student.score),
      ),
      h(
        "td",
        {},
        student.first_slip,
        flagsOf(student).map((flag) => h("span", { class: "flag" }, flag)),
      ),
    );
  };
  return h(
    "table",
    {},
    h("caption", {}, "Choose a name to read that student’s feedback."),
    h("thead", {}, h("tr", {}, ...head)),
    h("tbody", {}, students.map(row)),
  );
}

/** @type {(student: Student) => string[]} */
const flagsOf = ({ fits_version, unreadable, unmarked }) =>
  [
    fits_version && `The answers fit version ${fits_version} better. Check the number on the paper.`,
    ...unreadable.map(([column, reason]) => `${column}: ${reason}`),
    unmarked.length > 0 && `No points by hand yet: ${unmarked.join(", ")}`,
  ].filter(Boolean);

/** @type {(student: Student, index: number) => HTMLElement[]} */
const doubtsOf = ({ name, doubts }, index) =>
  doubts.map(([asked, typed, doubt]) =>
    h(
      "li",
      {},
      button(name, () => openFeedback(index), { class: "link" }),
      ` · ${sentence(asked)}: `,
      h("strong", {}, typed),
      h("small", {}, doubt),
    ),
  );

/** @type {(mistake: Gradebook["mistakes"][number]) => HTMLElement} */
const mistake = ([did, names]) =>
  h(
    "div",
    { class: "mistake" },
    h("span", { class: "count" }, names.length),
    h("p", {}, sentence(did), h("small", {}, names.join(", "))),
  );

/** @type {(asked: Gradebook["asked"][number]) => HTMLElement} */
function answer({ name, meaning, verdicts }) {
  const all = Object.values(verdicts).reduce((sum, count) => sum + count);
  const given = Object.keys(VERDICTS).filter((kind) => verdicts[kind]);
  /** @type {(kind: string) => string} */
  const words = (kind) => `${verdicts[kind]} ${VERDICTS[kind]}`;
  const bar = h(
    "span",
    { class: "shares", role: "img", "aria-label": given.map(words).join(", ") },
    given.map((kind) => share(kind, verdicts[kind] / all, words(kind))),
  );
  return h(
    "div",
    { class: "by-answer" },
    h("span", {}, name && h("strong", {}, `${name} `), name ? meaning : sentence(meaning)),
    bar,
  );
}

/** @type {(index: number) => void} */
function openFeedback(index) {
  opened = (index + students.length) % students.length;
  const sheet = byId("feedback").querySelector("handout-piece");
  sheet.html = feedback.getElementById(`student-${opened + 1}`).outerHTML;
  if (!byId("feedback").open) byId("feedback").showModal();
  sheet.scrollTop = 0;
}

byId("feedback-back").addEventListener("click", () => openFeedback(opened - 1));
byId("feedback-next").addEventListener("click", () => openFeedback(opened + 1));
byId("feedback-close").addEventListener("click", () => byId("feedback").close());
