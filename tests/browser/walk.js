// Starts practice, presses the right arrow through the whole handout, and lists what is wrong on the way.
// It goes by what can be seen. No result may come into view unasked, nothing may tell of one that is still hidden,
// and the figure must show all that has been revealed.
async () => {
  const faults = [];
  const [slider, forward, panel, givens, bar] = ["slider", "forward", "panel", "givens", "bar"].map((name) =>
    document.getElementById(`stepper-${name}`),
  );
  const main = document.querySelector("main");
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const isSeen = ({ parentElement: at }) => at.checkVisibility({ visibilityProperty: true }) && !at.closest(".veiled");
  const isDrawn = (node) => node.parentElement.closest("[data-step]");
  const precedes = (node, other) => other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING;
  const numbersIn = (text) => text.match(/\d+\.\d{2,}|\d{3,}/g) ?? []; // shorter ones recur by chance

  /** The text nodes in which each number stands. */
  function placesIn(root) {
    const places = new Map();
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const number of numbersIn(texts.currentNode.data)) {
        if (!places.has(number)) places.set(number, []);
        places.get(number).push(texts.currentNode);
      }
    }
    return places;
  }

  const every = (root, selector) => [...root.querySelectorAll(selector)];
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const idsOf = (root) => [root, ...every(root, "[data-ids]")].flatMap((part) => part.dataset.ids?.split(" ") ?? []);
  const stated = new Set(idsOf(main));
  const told = new Set(every(main, "article > :not(section, aside, .answer)").flatMap(idsOf));
  const marksInText = every(main, "[data-step]");
  let lastLine;

  /** A new value, a worked chain or a row of working must be asked for before it is shown. */
  function checkArrival(line, veiled, say) {
    const isWorking = line.matches('tr:has(td + td), .display:has([data-cue="result"])');
    const isNew = !line.matches("figure") && idsOf(line).some((id) => !told.has(id));
    if ((isWorking || isNew) && !veiled.length) say("shows its result unasked");
  }

  /** The pieces of a hidden result have shapes, of which a minus sign's is plain to see. */
  function checkMask(veiled, say) {
    const pieces = veiled.filter((part) => part.parentElement.closest("math") && isShown(part));
    if (pieces.length > 1) say("shows the shape of its result");
  }

  function checkMarks(line, veiled, say) {
    for (const mark of [...marksInText, ...every(panel, "[data-step]")]) {
      const { step } = mark.dataset;
      if (stated.has(step) && !told.has(step) && isShown(mark)) say(`draws ${step} early`);
    }
    const ids = idsOf(line);
    const inHand = panel.checkVisibility() ? every(panel, "svg").filter(isShown) : [];
    const marks = inHand.flatMap((drawing) => every(drawing, "[data-step]"));
    for (const mark of marks) {
      const { step } = mark.dataset;
      const isToCome = () => main.querySelector(`:is(tr, .display).ahead [data-ids~="${step}"]`); // in further entries
      const isAsked = veiled.length && ids.includes(step);
      if (told.has(step) && !isAsked && !isShown(mark) && !isToCome()) say(`lacks the mark of ${step}`);
      const [, asked] = /^asked (.*)\//.exec(step) ?? [];
      if (asked && line.matches("tr, .display") && ids[0] === asked && !isShown(mark)) say(`doesn't point at ${asked}`);
    }
    if (inHand.length > 1 && marks.length) say("has several small plots");
  }

  /** A shaded row is the best of its table, which isn't known until the last row is. */
  function checkShading(line, say) {
    const rows = line.matches("tr") ? every(line.parentElement, "tr.marked:not([aria-current], .ahead)") : [];
    if (rows.some((row) => getComputedStyle(row).backgroundColor !== "rgba(0, 0, 0, 0)")) say("shades a row early");
  }

  document.getElementById("stepper-start").click();
  document.getElementById("stepper-practice").click();
  await document.fonts.ready;

  for (const math of main.querySelectorAll("math")) {
    const box = math.closest(".display, p, li");
    if (box && math.getClientRects().length && box.scrollWidth > box.clientWidth + 2 && !math.querySelector(".matrix")) {
      faults.push(`too wide: ${math.textContent}`);
    }
  }

  const written = placesIn(main);
  const given = main.querySelector("article > :is(.table, .beside) table");
  for (let presses = 0; forward.ariaDisabled !== "true"; presses++) {
    const lines = document.querySelectorAll('[aria-current="step"]');
    const veiled = [...document.querySelectorAll(".veiled")];
    const { top, bottom, left } = (veiled[0] ?? lines[0]).getBoundingClientRect();
    const say = (fault) => faults.push(`line ${slider.value} ${fault}`);
    if (presses > 100 * slider.max) return [...faults, "the walk never ends"];
    if (lines.length !== 1 || lines[0].closest(".ahead")) say("is not the one line");
    if (bottom < 0 || top > bar.parentElement.getBoundingClientRect().top || left > innerWidth) say("is out of view");
    if (document.documentElement.scrollWidth > innerWidth) say("scrolls sideways");
    if (given && (givens.hidden || givens.querySelector("table").textContent !== given.textContent)) say("lacks the data");

    if (lines[0] !== lastLine) checkArrival(lines[0], veiled, say);
    lastLine = lines[0];
    if (!veiled.length) for (const id of idsOf(lines[0])) told.add(id);
    checkMask(veiled, say);
    checkMarks(lines[0], veiled, say);
    checkShading(lines[0], say);

    // A result may equal a number that leads up to it, but whatever comes after it, or is drawn, gives it away.
    const secret = veiled.flatMap((part) => (part.matches("mn") ? [part] : [...part.querySelectorAll("mn")]));
    const numbers = new Set(secret.flatMap((part) => numbersIn(part.textContent)));
    const [drawn, copied] = numbers.size ? [panel, givens].map(placesIn) : [];
    for (const number of numbers) {
      const inText = (written.get(number) ?? []).filter(isSeen);
      if (inText.some((node) => precedes(node, veiled[0]) && !isDrawn(node))) continue;
      const beside = [...(drawn.get(number) ?? []).filter(isDrawn), ...(copied.get(number) ?? [])];
      if (inText.length || beside.some(isSeen)) say(`gives away ${number}`);
    }
    press("ArrowRight");
  }
  const answer = main.querySelector('.answer[aria-current="step"]');
  if (!answer?.checkVisibility({ visibilityProperty: true })) faults.push("it doesn't end on the answer");
  if (document.querySelector(".ahead, .veiled, .unsaid")) faults.push("something is still hidden");
  return faults;
}
