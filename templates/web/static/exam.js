// The third view: an exam from the current problem and from examples.

import { addItem, itemsOf } from "./fields.js";
import { readForm } from "./problem.js";
import { ask } from "./server.js";
import { View } from "./view.js";

const view = new View("exam");
const order = document.getElementById("order");
const list = order.querySelector(".list");
const problems = new WeakMap(); // each question's form as it was when added, or its example's name
let isMaking = false;

function addQuestion(problem, title) {
  const item = addItem(list, document.getElementById("question"));
  item.querySelector(".title").textContent = title;
  problems.set(item, problem);
}

function addCurrent() {
  const form = readForm();
  addQuestion(form, form.title || `Your ${form.method} problem`);
}

function readQuestion(item) {
  const [points, range, vary, same] = item.querySelectorAll("input");
  return { problem: problems.get(item), points: points.value, range: range.value, vary: vary.checked, same_work: same.checked };
}

document.getElementById("add-current").addEventListener("click", addCurrent);
document.getElementById("add-example").addEventListener("click", () => {
  const [chosen] = document.getElementById("exam-example").selectedOptions;
  addQuestion(chosen.value, chosen.text);
});
order.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isMaking) return;
  const typed = new FormData(order);
  const { title, instructions, versions, seed } = Object.fromEntries(typed);
  const questions = itemsOf(list).map(readQuestion);
  const exam = { title, instructions, versions, seed, formats: typed.getAll("format"), questions };
  isMaking = true;
  await view.attend(ask("/exam", exam), "Drawing the versions and writing the papers…");
  isMaking = false;
});
