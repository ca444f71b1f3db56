// Starts practice, presses the right arrow through the whole handout, and lists what is wrong on the way.
// It goes by what can be seen: a number that a Reveal uncovers must not have come into view just before it.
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
