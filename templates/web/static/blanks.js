// The blanks of a question: what is typed in each, its verdict, and its hints.

import { button, h, sentence, setValue } from "./dom.js";
import { piece } from "./paper.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  correct: "✓ Correct",
  follows: "→ Right, given your earlier slip",
  wrong: "✗ Not yet",
  unreadable: "? This can’t be read",
};

export class Blank {
  #verdict = h("p", { class: "verdict" });
  #remark = piece("");
  #hints = h("div", { class: "hints", "aria-live": "polite" });

  /**
   * @param {Asked} asked
   * @param {Record<"onType" | "onHint", (blank: Blank) => void>} listeners
   */
  constructor({ id, meaning, label, like }, { onType, onHint }) {
    const name = `blank-${id}`;
    this.id = id;
    this.meaning = meaning;
    this.#verdict.id = `${name}-verdict`;
    const plain = { spellcheck: "false", autocapitalize: "off", "aria-describedby": this.#verdict.id };
    this.input = h("input", { ...plain, id: name, name: id, placeholder: like, oninput: () => onType(this) });
    this.hintButton = button("Hint", () => onHint(this));
    const title = h("label", { for: name }, piece(sentence(label), { class: "inline" }));
    const row = h("div", { class: "bar" }, this.input, this.hintButton);
    this.element = h("div", { class: "blank" }, title, row, this.#verdict, this.#remark, this.#hints);
  }

  /**
   * A verdict is shown only while the answer is the one that it was given for.
   * @type {(typed: string, marked: Marked | undefined, isCurrent: boolean) => void}
   */
  show(typed, marked, isCurrent) {
    setValue(this.input, typed);
    this.element.dataset.verdict = marked?.verdict ?? "";
    this.element.classList.toggle("earlier", !isCurrent);
    this.#verdict.textContent = [VERDICTS[marked?.verdict], marked?.why].filter(Boolean).join(": ");
    this.#remark.html = marked?.remark ?? "";
  }

  /**
   * The last hint is the answer.
   * @type {(hints: string[], taken: number) => void}
   */
  showHints(hints, taken) {
    if (this.#hints.children.length !== taken)
      this.#hints.replaceChildren(...hints.slice(0, taken).map((hint) => piece(hint)));
    const left = hints.length - taken;
    this.hintButton.textContent = taken && left === 1 ? "Show answer" : "Hint";
    this.hintButton.ariaLabel = `${this.hintButton.textContent} for ${this.meaning}`;
    this.hintButton.ariaDisabled = String(taken > 0 && !left);
  }
}
