// What practice mode hides in a line until it is asked for.

/** A formula's outermost symbols in reading order, however it was broken into lines. */
function symbolsOf(math) {
  const cells = all(math, ":scope > mtable.lines > mtr > mtd");
  return (cells.length ? cells : [math])
    .flatMap((cell) => [...cell.children])
    .flatMap((child) => (child.matches("mrow") ? [...child.children] : [child]));
}

/** Each chain's result: from the relation that is cued "result" to the comma that is cued "end". */
function resultsOf(math) {
  let isResult = false;
  return symbolsOf(math).filter(({ dataset: { cue } }) => {
    if (cue) isResult = cue === "result";
    return isResult && !cue;
  });
}

function secretsOf({ element, times, before }) {
  if (element.matches(".answer")) return all(element, ":scope > :not(.label)");
  if (element.matches("tr")) {
    const first = [...element.cells].findIndex((cell) => idsIn(cell).length);
    return first < 0 ? [] : [...element.cells].slice(first || 1); // the first cell says which row it is
  }
  if (element.matches("[data-ids]")) return [element];
  const isNew = (math) => idsIn(math).some((id) => times.get(id) > before);
  return all(element, "math[data-ids]").flatMap((math) => {
    const results = resultsOf(math);
    if (element.matches(".display")) return results;
    return isNew(math) ? (results.length ? results : [math]) : [];
  });
}

function veil(secrets) {
  for (const element of all(document, ".veiled")) {
    element.classList.remove("veiled");
    element.removeAttribute("aria-hidden");
  }
  for (const element of secrets) {
    element.classList.add("veiled");
    element.setAttribute("aria-hidden", "true");
  }
}
