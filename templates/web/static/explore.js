// The first view: edit a problem, and its walkthrough follows.

import { drawPlot } from "./plot.js";
import { changeMethod, fillForm, form, readForm, setValues } from "./problem.js";
import { ask, coalesced } from "./server.js";
import { View } from "./view.js";

const view = new View("explore");
const example = document.getElementById("example");
const upload = document.getElementById("upload");
let shownExample;

const update = coalesced(async () => {
  const isSame = !example.value || example.value === shownExample;
  shownExample = example.value;
  const reply = await view.attend(ask("/walkthrough", { form: readForm() }));
  view.paper.classList.toggle("stale", !reply);
  if (reply) await view.show(reply.html, { keepScroll: isSame });
});

function refresh() {
  drawPlot();
  return update();
}

export async function openExample(name) {
  example.value = name;
  const reply = await view.attend(ask(`/example?name=${name}`));
  if (!reply || example.value !== name) return;
  fillForm(reply.form);
  example.value = name;
  refresh();
}

/** The title, the positive class and the queries were about the old table, so they go with it. */
function replaceData(changes) {
  const aboutOldData = Object.keys(readForm()).filter((name) => /^(data\.|quer|title|text)/.test(name));
  setValues({ ...Object.fromEntries(aboutOldData.map((name) => [name, ""])), ...changes });
}

async function openFile(file) {
  const query = new URLSearchParams({ name: file.name, encoding: document.getElementById("encoding").value.trim() });
  const reply = await view.attend(ask(`/upload?${query}`, file));
  upload.value = "";
  if (!reply) return;
  if (reply.form) {
    fillForm(reply.form);
  } else {
    replaceData(reply.changes);
  }
  example.value = "";
  await refresh();
  if (reply.notes.length && !view.status.textContent) view.say(reply.notes.join(" "));
}

const header = () => form.elements["data.rows"].value.split("\n")[0];
let headerBeforePaste;
form.addEventListener("paste", () => (headerBeforePaste = header()));

form.addEventListener("input", ({ target, inputType }) => {
  if (inputType === "insertFromPaste" && header() !== headerBeforePaste) replaceData({ "data.rows": target.value });
  if (target === example) return openExample(example.value);
  if (target === upload) return upload.files.length && openFile(upload.files[0]);
  if (target.closest("#brushes, #encoding")) return;
  if (target.name === "method") changeMethod();
  example.value = "";
  refresh();
});
form.addEventListener("submit", (event) => event.preventDefault());

for (const button of view.root.querySelectorAll("[data-download]")) {
  const name = button.dataset.download;
  button.addEventListener("click", () => view.attend(ask(`/download/${name}`, { form: readForm() }), `Making ${name}…`));
}
document.getElementById("skip").addEventListener("click", () => view.root.querySelector("[data-download]").focus());
