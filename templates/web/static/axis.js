// One axis of the grid: its round numbers, where they lie on the screen, and those to which a point snaps.

/** @type {(number: number) => number} */
export const tidy = (number) => Number(number.toPrecision(12));

/** @type {(least: number) => number} */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least * 0.999);
}

export class Axis {
  /**
   * Points whose numbers `areWhole` stay so, until the range is so narrow that finer ones are wanted.
   * @param {number} low
   * @param {number} high
   * @param {number} start
   * @param {number} end
   */
  constructor(low, high, start, end, areWhole = true) {
    const span = high - low;
    this.low = low;
    this.high = high;
    this.start = start;
    this.scale = (end - start) / span;
    this.ruleStep = span >= 5 && span <= 24 ? 1 : roundStep(span / 24);
    this.step = Math.max(areWhole && span >= 5 ? 1 : 0, Math.min(this.ruleStep, roundStep(span / 120)));
    const widest = Math.max(
      ...[low, high].map((value) => String(tidy(Math.round(value / this.ruleStep) * this.ruleStep)).length),
    );
    const room = start < end ? 8 + 5 * widest : 16;
    const roomy = roundStep(Math.max(this.ruleStep, room / Math.abs(this.scale)));
    this.labelStep = Number.isInteger(tidy(roomy / this.ruleStep)) ? roomy : roundStep(1.1 * roomy);
  }

  /** @type {(step: number) => number[]} */
  multiples(step) {
    const first = Math.ceil(this.low / step - 1e-9);
    return Array.from({ length: Math.floor(this.high / step + 1e-9) - first + 1 }, (_, i) => tidy((first + i) * step));
  }

  /** @type {(value: number) => number} */
  pixel(value) {
    return this.start + (value - this.low) * this.scale;
  }

  /** @type {(pixel: number) => number} */
  valueAt(pixel) {
    return this.low + (pixel - this.start) / this.scale;
  }

  /** @type {(value: number) => number} */
  snapped(value) {
    return tidy(Math.round(value / this.step) * this.step);
  }

  /**
   * The nearest place that is in view.
   * @type {(pixel: number) => number}
   */
  snappedAt(pixel) {
    const places = this.multiples(this.step);
    return Math.min(places.at(-1), Math.max(places[0], this.snapped(this.valueAt(pixel))));
  }

  /** @type {(value: number) => boolean} */
  holds(value) {
    return this.low <= value && value <= this.high;
  }
}
