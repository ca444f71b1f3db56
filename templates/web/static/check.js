// The second view: a student's answers to the current problem, and the feedback on them.

import { copyOf } from "./fields.js";
import { readForm } from "./problem.js";
import { ask } from "./server.js";
import { sentence, View } from "./view.js";

const VERDICTS = {
  correct: "✓ Correct",
  follows: "→ Follows from an earlier slip",
  wrong: "✗ Wrong",
  unreadable: "? Can't be read",
};

const view = new View("check");
const answers = document.getElementById("answers");
const blanks = document.getElementById("blanks");
let asked; // the problem that the blanks are for, as JSON

const readAnswers = () => Object.fromEntries(new FormData(answers));

export function enterCheck() {
  if (asked !== JSON.stringify(readForm())) showQuestion();
}

async function showQuestion() {
  const form = readForm();
  const reply = await view.attend(ask("/question", { form }));
  view.paper.classList.toggle("stale", !reply);
  if (!reply) return;
  if (asked !== JSON.stringify(form)) {
    const typed = readAnswers();
    blanks.replaceChildren(...reply.blanks.map((blank) => fieldFor(blank, typed[blank.id])));
  }
  asked = JSON.stringify(form);
  await view.show(reply.html);
}

function fieldFor({ id, meaning }, value = "") {
  const field = copyOf(document.getElementById("blank"));
  const code = Object.assign(document.createElement("code"), { textContent: id });
  field.querySelector("label").append(sentence(meaning), " ", code);
  Object.assign(field.querySelector("input"), { name: id, value });
  return field;
}

function showVerdict(input, { verdict = "", why = "" } = {}) {
  const field = input.closest(".field");
  field.dataset.verdict = verdict;
  field.querySelector(".about").textContent = [VERDICTS[verdict], why].filter(Boolean).join(": ");
}

answers.addEventListener("submit", async (event) => {
  event.preventDefault();
  const hint = document.getElementById("hint").checked;
  const reply = await view.attend(ask("/check", { form: readForm(), answers: readAnswers(), hint }));
  if (!reply) return;
  for (const input of blanks.querySelectorAll("input")) {
    showVerdict(input, reply.answers.find(({ id }) => id === input.name));
  }
  view.say(`You earned ${Math.round(100 * reply.score)}% of the marks for what you answered.`);
  await view.show(reply.html);
});
blanks.addEventListener("input", ({ target }) => showVerdict(target));
document.getElementById("show-question").addEventListener("click", showQuestion);
