// What practice mode hides in a line until it is asked for.

/**
 * A formula's outermost symbols in reading order, however it was broken into lines.
 * @type {(math: Element) => Element[]}
 */
function symbolsOf(math) {
  const cells = all(math, ":scope > mtable.lines > mtr > mtd");
  return (cells.length ? cells : [math])
    .flatMap((cell) => [...cell.children])
    .flatMap((child) => (child.matches("mrow") ? [...child.children] : [child]));
}

/**
 * Each chain's result: from the relation that is cued "result" to the comma that is cued "end".
 * @type {(math: Element) => Secret[]}
 */
function resultsOf(math) {
  /** @type {Secret[]} */
  const results = [];
  let current = null;
  for (const symbol of symbolsOf(math)) {
    const { cue } = symbol.dataset;
    if (cue) current = cue === "result" ? results[results.push([]) - 1] : null;
    else current?.push(symbol);
  }
  return results.filter((result) => result.length);
}

/**
 * A line's results in reading order, each as the elements that show it. They are revealed one at a time.
 * @type {(line: Line) => Secret[]}
 */
function secretsOf({ element, fresh, times, before }) {
  if (element.matches(".answer")) return [all(element, ":scope > :not(.label)")];
  if (element.matches("tr")) {
    const cued = all(element, ':scope > [data-cue="result"]');
    if (cued.length) return [cued];
    const first = [...element.cells].findIndex((cell) => idsIn(cell).length);
    return element.cells.length > 1 ? [[...element.cells].slice(Math.max(first, 1))] : []; // the first says which row it is
  }
  if (element.matches("[data-ids]")) return [[element]];
  if (element.matches("figure")) return [];
  /** @type {(part: Element) => boolean} */
  const isNew = (part) => idsIn(part).some((id) => fresh.includes(id) || times.get(id) > before);
  const parts = all(element, element.matches(".display") ? "math" : "[data-ids]"); // the record lacks some side work
  const shown = parts.filter((part) => part.getClientRects().length); // not a formula's twin
  return shown.flatMap((part) => {
    const results = resultsOf(part);
    if (results.length) return element.matches(".display") || isNew(part) ? results : [];
    return isNew(part) ? [[part]] : [];
  });
}

/**
 * A shaded row tells what a table is about to decide, so it is plain until the next value after the table is told.
 * @type {(lines: Line[], toldCount: number) => void}
 */
function holdShading(lines, toldCount) {
  /** @type {(line: Line) => Element} */
  const tableOf = ({ element }) => element.closest("table");
  const last = lines.slice(0, toldCount).findLast(({ fresh }) => fresh.length);
  for (const line of lines.filter(tableOf)) {
    const isDecided = toldCount === lines.length || (last?.index > line.index && tableOf(last) !== tableOf(line));
    line.element.classList.toggle("undecided", !isDecided);
  }
}

/**
 * All that comes after a result in its line, which may use it, or say what follows from it.
 * @type {(secret: Secret, line: Element) => Element[]}
 */
function after(secret, line) {
  const rest = [];
  for (let node = secret.at(-1); node !== line; node = node.parentElement) {
    for (let next = node.nextSibling; next; next = next.nextSibling) {
      if (next instanceof Text && next.data.trim()) {
        const words = document.createElement("span");
        next.replaceWith(words);
        words.append(next);
        next = words;
      }
      if (next instanceof Element && next.dataset.cue !== "task") rest.push(next);
    }
  }
  return rest;
}

/** @type {(secret: Secret | undefined, line: Element) => void} */
function veil(secret, line) {
  for (const element of all(document, ".veiled, .unsaid")) {
    element.classList.remove("veiled", "unsaid", "mask");
    element.removeAttribute("aria-hidden");
  }
  /** @type {Record<string, Element[]>} */
  const hidden = secret ? { veiled: secret, unsaid: after(secret, line) } : {};
  secret?.[0].classList.add("mask");
  for (const [name, elements] of Object.entries(hidden)) {
    for (const element of elements) {
      element.classList.add(name);
      element.setAttribute("aria-hidden", "true");
    }
  }
}
