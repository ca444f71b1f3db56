// Presses the right arrow through a handout in practice mode, and lists what is wrong on the way.
// It goes by what can be seen: a number that a Reveal uncovers must not have come into view just before it.
() => {
  const faults = [];
  const slider = document.getElementById("stepper-slider");
  const forward = document.getElementById("stepper-forward");
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".veiled");
  const numbersIn = (text) => text.match(/\d+\.\d{2,}|\d{3,}/g) ?? []; // shorter ones recur by chance

  function seenIn(roots, counts = () => true) {
    const found = new Set();
    for (const root of roots) {
      const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        const node = texts.currentNode;
        const numbers = numbersIn(node.data);
        if (numbers.length && counts(node) && isSeen(node.parentElement)) numbers.forEach((each) => found.add(each));
      }
    }
    return found;
  }

  for (const math of document.querySelectorAll("main math")) {
    const box = math.closest(".display, p, li");
    if (box && math.getClientRects().length && box.scrollWidth > box.clientWidth + 2 && !math.querySelector(".matrix")) {
      faults.push(`too wide: ${math.textContent}`);
    }
  }

  const known = new Set();
  const everywhere = [document.querySelector("main"), document.getElementById("stepper-panel")];
  for (let presses = 0; presses < 50 && forward.ariaDisabled !== "true"; presses++) {
    const lines = document.querySelectorAll('[aria-current="step"]');
    const veiled = [...document.querySelectorAll(".veiled")];
    const { top, bottom, left } = (veiled[0] ?? lines[0]).getBoundingClientRect();
    const say = (fault) => faults.push(`line ${slider.value} ${fault}`);
    if (lines.length !== 1 || lines[0].closest(".ahead")) say("is not the one line");
    if (bottom < 0 || top > innerHeight || left > innerWidth) say("is out of view");
    if (document.documentElement.scrollWidth > innerWidth) say("scrolls sideways");

    // A result may equal a number that leads up to it, but whatever comes after it, or is drawn, gives it away.
    const isBefore = (node) => veiled[0].compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING;
    const isDrawn = (node) => node.parentElement.closest("[data-step]");
    if (veiled.length) {
      seenIn([everywhere[0]], (node) => isBefore(node) && !isDrawn(node)).forEach((each) => known.add(each));
      const seen = seenIn(everywhere, (node) => (everywhere[0].contains(node) && !isBefore(node)) || isDrawn(node));
      const secret = veiled.flatMap((part) => [part, ...part.querySelectorAll("mn")]).filter((part) => part.matches("mn"));
      for (const number of secret.flatMap((part) => numbersIn(part.textContent))) {
        if (seen.has(number) && !known.has(number)) say(`gives away ${number}`);
      }
    }
    press("ArrowRight");
  }
  press("End");
  press("ArrowRight");
  return faults;
}
