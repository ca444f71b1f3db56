// The handout as a list of lines. Each has its elements, the ids of the values in it, and a time: how far the
// record has got by then, as a position in the record's order of ids.

/** @type {<S extends string>(root: ParentNode, selector: S) => Selected<S>[]} */
const all = (root, selector) => [...root.querySelectorAll(selector)];

/** @type {(element: Element) => string[]} */
const idsIn = (element) => [element, ...all(element, "[data-ids]")].flatMap((e) => e.dataset.ids?.split(" ") ?? []);

/**
 * What is shown in one go: a block or a table's row, together with the heading or sentence that leads up to it.
 * @type {(article: Element) => Group[]}
 */
function groupsIn(article) {
  const blocks = all(article, ":scope > section > *, :scope > aside, :scope > .answer");
  /** @type {Group[]} */
  const groups = [];
  /** @type {Element[]} */
  let lead = [];
  for (const block of blocks.filter((b) => !b.matches("template"))) {
    const leads = block.matches("h2, p:has(+ .display, + .table, + ul)") && !idsIn(block).length;
    const rows = all(block, "tbody > tr:not(.gap)");
    if (leads) lead.push(block);
    else {
      const [first, ...others] = rows.length ? rows : [block];
      groups.push({ element: first, lead: rows.length ? [...lead, block] : lead });
      for (const element of others) groups.push({ element, lead: [] });
      lead = [];
    }
  }
  return groups;
}

/** @type {(article: Element, order: string[]) => Line[]} */
function linesIn(article, order) {
  const times = new Map(order.map((id, time) => [id, time]));
  const given = all(article, ":scope > :not(section, aside, .answer)").flatMap(idsIn);
  const statedAt = new Map(given.map((id) => [id, -1])); // the line by which each value has been stated
  /** @type {number} */
  let previous; // the last line that had values
  let time = -1;
  let furthest = -1;
  return groupsIn(article).map(({ element, lead }, index) => {
    const ids = idsIn(element);
    const fresh = ids.filter((id) => !statedAt.has(id));
    // A vector or a matrix may be worked an entry at a time, and then it takes the whole run of lines to state it.
    /** @type {(id: string) => boolean} */
    const goesOn = (id) => statedAt.get(id) === previous && element.matches('tr, .display:has([data-cue="result"])');
    for (const id of [...fresh, ...ids.filter(goesOn)]) statedAt.set(id, index);
    if (ids.length) previous = index;
    const own = ids.map((id) => times.get(id));
    // A table may go over ground that was already worked in full, so only its rows turn the clock back.
    const replays = element.matches("tr") && own.length > 0;
    const before = replays ? Math.min(...own) - 1 : time;
    const reached = furthest; // by the lines before this one
    time = Math.max(before, ...own);
    furthest = Math.max(furthest, time);
    const heading = element.closest("section")?.querySelector("h2").textContent ?? "";
    return { element, lead, heading, index, ids, fresh, times, statedAt, before, time, reached };
  });
}

/**
 * Whether a value's own line is still to come or, unless this line is `told`, is this one.
 * @type {(line: Line, id: string, told: boolean) => boolean}
 */
const isUntold = ({ index, statedAt }, id, told) => statedAt.get(id) >= index + Number(told);

/** @type {Record<string, (parts: string[]) => string>} */
const SPOKEN = {
  mfrac: ([above, below]) => ` ${above} over ${below} `,
  msqrt: (parts) => ` root of ${parts.join("")} `,
  msup: ([base, power]) => `${base} to the ${power} `,
  tr: (cells) => cells.join(", "),
  svg: () => "",
};

/**
 * A line in words, for a screen reader, without whatever practice mode hides.
 * @type {(node: Node) => string}
 */
function spoken(node) {
  if (!(node instanceof Element)) return node.textContent;
  if (node.matches(".veiled, .unsaid") || (node.matches("math") && !node.getClientRects().length)) return "";
  const parts = [...node.childNodes].map(spoken);
  return SPOKEN[node.localName]?.(parts) ?? parts.join("");
}
