// The lines of a script, in the paper's order: what was asked, the key's value, what was entered, and its verdict.

import { button, h, replaceIfChanged, rounded, sentence, setText, setValue } from "./dom.js";
import { BLANK, cellAt, CROSS, ILLEGIBLE, isByHand, TICK } from "./sheet_lines.js";

const PLAIN = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
const MARKS = { [TICK]: "As in the key", [CROSS]: "Wrong", [ILLEGIBLE]: "Illegible", [BLANK]: "Left blank" };

/** @typedef {(row: number, key?: VersionKey["answers"], student?: Student) => void} Update */

export class AnswerLines {
  /** @type {Map<HTMLInputElement, string>} */
  #columns = new Map();
  /** @type {Update[]} */
  #updates = [];
  #digits = 1; // of each line's number
  /** @type {string | null} */
  #jump = null; // the digits so far, while a line's number is being typed
  // Remarks and notes arrive during the typing, and would push its box out of sight.
  #resizes = new ResizeObserver(() => this.root.querySelector("input:focus")?.scrollIntoView({ block: "nearest" }));

  /**
   * @param {HTMLElement} root
   * @param {(name: string, text: string) => void} write
   */
  constructor(root, write) {
    this.root = root;
    this.write = write;
    root.addEventListener("focusout", () => this.#setJump(null));
  }

  get inputs() {
    return [...this.#columns.keys()];
  }

  /** @type {(input: HTMLInputElement) => string | undefined} */
  columnOf(input) {
    return this.#columns.get(input);
  }

  /**
   * For a part's points, its last answer.
   * @type {(input: HTMLInputElement) => HTMLInputElement | undefined}
   */
  answerBeside(input) {
    const part = input.closest(".points")?.parentElement;
    return part ? this.inputs.findLast((each) => part.contains(each)) : undefined;
  }

  /** @type {(questions: Layout["questions"]) => void} */
  build(questions) {
    this.#columns = new Map();
    this.#updates = [];
    this.#digits = String(questions.flatMap(({ parts }) => parts.flatMap(({ answers }) => answers)).length).length;
    this.root.replaceChildren(
      ...questions.map(({ number, title, parts }) =>
        h(
          "section",
          {},
          number > 0 && h("h3", {}, `Question ${number}`, title && h("span", {}, ` · ${title}`)),
          parts.map((part) => this.#part(number, part)),
        ),
      ),
    );
    this.#resizes.disconnect();
    for (const box of [this.root, ...this.root.children]) this.#resizes.observe(box);
  }

  /** @type {Update} */
  show(row, key, student) {
    for (const update of this.#updates) update(row, key, student);
  }

  startJump() {
    this.#setJump("");
  }

  /**
   * What a key does while a line's number is being typed. Any but a digit ends that, and Enter takes a short number.
   * @type {(key: string) => (() => void) | undefined}
   */
  jumpFor(key) {
    const before = this.#jump;
    if (before === null || key === "Shift") return undefined;
    const isDigit = /^\d$/.test(key);
    const number = isDigit ? before + key : key === "Enter" ? before : "";
    if (isDigit && number.length < this.#digits) return () => this.#setJump(number);
    return () => {
      this.#setJump(null);
      this.inputs[Number(number) - 1]?.focus();
    };
  }

  /** @type {(digits: string | null) => void} */
  #setJump(digits) {
    this.#jump = digits;
    this.root.classList.toggle("jumping", digits !== null);
  }

  /** @type {(question: number, part: LaidOutPart) => HTMLElement} */
  #part(question, part) {
    const name = part.letter ? `${question} (${part.letter})` : "";
    const answers = part.answers.map((answer) => this.#answer(name, answer, isByHand(part)));
    const letter = h("strong", { class: "letter" }, part.letter && `(${part.letter})`);
    return h("div", { class: "part" }, letter, h("div", {}, answers), this.#points(name || part.name, part));
  }

  /** @type {(name: string, part: LaidOutPart) => HTMLElement} */
  #points(name, part) {
    const outOf = h("span", {}, `/ ${rounded(part.out_of)}`);
    if (isByHand(part)) return h("div", { class: "points" }, outOf);
    const input = h("input", {
      ...PLAIN,
      inputmode: "decimal",
      "aria-label": `Points for ${name}, out of ${rounded(part.out_of)}`,
      title: "Your own points for this part, in place of the marker’s",
      oninput: () => this.write(part.points, input.value),
    });
    this.#updates.push((row, _, student) => {
      setValue(input, cellAt(row, part.points));
      const given = part.name in (student?.parts ?? {}) ? rounded(student.parts[part.name]) : " ";
      if (input.placeholder !== given) input.placeholder = given;
    });
    return h("div", { class: "points" }, input, outOf);
  }

  /** @type {(part: string, answer: LaidOutPart["answers"][number], takesPoints: boolean) => HTMLElement} */
  #answer(part, { name, meaning }, takesPoints) {
    const id = `answer-${this.#columns.size + 1}`;
    const number = String(this.#columns.size + 1).padStart(this.#digits, "0");
    const [asked, right] = [h("label", { for: id }), h("span", { class: "key", id: `${id}-key` })];
    const remark = h("p", { class: "remark", id: `${id}-remark` });
    const input = h("input", {
      ...PLAIN,
      id,
      enterkeyhint: "next",
      placeholder: takesPoints && "points",
      "aria-describedby": `${id}-key ${id}-remark`,
      oninput: () => this.write(name, input.value),
    });
    /** @type {(mark: [string, string]) => HTMLElement} */
    const marker = ([mark, title]) => {
      const put = () => {
        this.write(name, mark);
        input.focus();
      };
      return button(mark, put, { class: "quiet", tabindex: -1, title, "aria-label": title });
    };
    const tools = h("span", { class: "tools" }, Object.entries(MARKS).map(marker));
    const line = h("div", { class: "answer" }, h("kbd", {}, number), asked, right, input, tools, remark);
    this.#columns.set(input, name);

    /** @type {VersionKey["answers"][string] | null} */
    let shown = null;
    this.#updates.push((row, key, student) => {
      const [typed, found] = [cellAt(row, name), key?.[name]];
      const judged = student?.answers[name]?.typed === typed.trim() ? student.answers[name] : undefined;
      const verdict = judged?.verdict ?? { [TICK]: "correct", [CROSS]: "wrong", [ILLEGIBLE]: "unreadable" }[typed] ?? "";
      setValue(input, typed);
      setText(remark, judged?.remark ?? (takesPoints && typed === TICK ? "Full points." : ""));
      if (line.dataset.verdict !== verdict) line.dataset.verdict = verdict;
      if (shown === (shown = found)) return;
      setText(asked, sentence(found?.meaning ?? meaning));
      input.ariaLabel = `${part} ${asked.textContent}`.trim();
      const { label = "", value = "…", about = "" } = found ?? {};
      replaceIfChanged(right, [
        h("small", {}, label && `${label} = `),
        h("span", {}, value),
        h("small", {}, ` ${about}`),
      ]);
    });
    return line;
  }
}
