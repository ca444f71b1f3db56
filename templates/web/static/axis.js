// One axis of the grid: round numbers that hold the points, and where they lie on the screen.

const tidy = (number) => Number(number.toPrecision(12));

export class Axis {
  constructor(values, start, end) {
    const [least, most] = values.length ? [Math.min(0, ...values), Math.max(1, ...values)] : [0, 9];
    const rough = (most - least) / 14;
    const power = 10 ** Math.floor(Math.log10(rough));
    const round = [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= rough);
    this.step = values.every(Number.isInteger) ? Math.max(1, round) : round;
    this.low = (Math.floor(least / this.step) - 1) * this.step;
    this.high = (Math.ceil(most / this.step) + 1) * this.step;
    this.start = start;
    this.scale = (end - start) / (this.high - this.low);
  }

  get ticks() {
    const length = Math.round((this.high - this.low) / this.step) + 1;
    return Array.from({ length }, (_, index) => this.snapped(this.low + index * this.step));
  }

  pixel(value) {
    return this.start + (value - this.low) * this.scale;
  }

  valueAt(pixel) {
    return this.snapped(Math.min(this.high, Math.max(this.low, this.low + (pixel - this.start) / this.scale)));
  }

  snapped(value) {
    return tidy(Math.round(value / this.step) * this.step);
  }

  stepped(value, steps) {
    return tidy(value + steps * this.step);
  }
}
