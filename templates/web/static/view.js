// What the views share: a status line, errors beside their fields, and a sheet of paper.

import { nearest } from "./fields.js";

const PATIENCE = 400; // milliseconds before a wait is worth mentioning

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export class View {
  constructor(name) {
    this.root = document.querySelector(`[data-view="${name}"]`);
    this.status = this.root.querySelector(".status");
    this.paper = this.root.querySelector(".paper");
  }

  say(text, tone = "") {
    this.status.textContent = text;
    this.status.dataset.tone = tone;
  }

  /** Waits for a request, and reports how it went. Gives its reply, or null after an error. */
  async attend(request, waiting = "Working…") {
    const timer = setTimeout(() => this.say(waiting, "waiting"), PATIENCE);
    const reply = await request;
    clearTimeout(timer);
    this.#clearErrors();
    if (reply.error) {
      this.#showError(reply.error);
      return null;
    }
    this.say([reply.saved && `Downloaded ${reply.saved}.`, ...reply.notes].filter(Boolean).join(" "));
    return reply;
  }

  /** Shows a document in place of the last one, without a flash. */
  async show(html, { keepScroll = false } = {}) {
    const frame = document.createElement("iframe");
    frame.title = this.paper.dataset.title;
    frame.className = "loading";
    frame.src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    await new Promise((resolve) => {
      frame.addEventListener("load", resolve, { once: true });
      this.paper.append(frame);
    });
    await frame.contentDocument.fonts.ready;
    for (const old of this.paper.querySelectorAll("iframe:not(.loading)")) {
      if (keepScroll) frame.contentWindow.scrollTo({ top: old.contentWindow.scrollY, behavior: "instant" });
      URL.revokeObjectURL(old.src);
      old.remove();
    }
    frame.className = "";
  }

  #clearErrors() {
    for (const message of this.root.querySelectorAll(".error")) message.textContent = "";
    for (const control of this.root.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  }

  #showError({ field, place, fault }) {
    const control = nearest(this.root, field);
    const within = place.filter((part) => !control || /\d|^ask|^vary/.test(part)).join(", ");
    const message = sentence(within ? `${within}: ${fault}` : fault).replace(/`(.*?)`/g, "“$1”");
    const label = control?.labels?.[0]?.textContent;
    this.say(label ? `${label} — ${message}` : message, "bad");
    if (!control) return;
    control.closest(".field").querySelector(":scope > .error").textContent = message;
    control.closest("details")?.setAttribute("open", "");
    if (control.labels) control.ariaInvalid = "true";
  }
}
