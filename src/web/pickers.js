// Ready-made inputs: suite cases, counterexamples and the generator.

import { find, onSubmit, part } from "./dom.js";
import { text } from "./settings.js";

/** @import { Mistake, Puzzle, Source } from "./types.js" */
/** @typedef {{id: string, rows: number, cols: number, about: string}} Case */

export class Pickers {
  cases = find("case", HTMLSelectElement);
  mistakes = find("mistake", HTMLSelectElement);
  patterns = find("pattern", HTMLSelectElement);
  rows = find("rows", HTMLInputElement);
  cols = find("cols", HTMLInputElement);
  seed = find("seed", HTMLInputElement);
  /** @type {Puzzle | null} */
  puzzle = null;
  /** @type {Case[]} */
  suite = [];

  /** @param {{onSource: (source: Source) => void, onMistake: (mistake: Mistake) => void}} listeners */
  constructor({ onSource, onMistake }) {
    this.cases.onchange = () => this.cases.value && onSource({ case: this.cases.value, seed: this.seed.value || "0" });
    this.mistakes.onchange = () => {
      const mistake = this.puzzle?.mistakes.find(({ id }) => id === this.mistakes.value);
      if (mistake) onMistake(mistake);
    };
    onSubmit("generate", () => {
      const [rows, cols] = [this.rows, this.puzzle?.limits.square ? this.rows : this.cols].map((side) => side.value);
      onSource({ pattern: this.patterns.value, seed: this.seed.value, rows, cols });
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Case[]} suite
   */
  offer(puzzle, suite) {
    Object.assign(this, { puzzle, suite });
    const name = (/** @type {Case} */ { id, rows, cols }) => `${rows}×${cols} · ${id.replace(/-\d+x\d+$/, "")}`;
    this.cases.replaceChildren(new Option(text.choose, ""), ...suite.map((each) => new Option(name(each), each.id)));
    this.mistakes.replaceChildren(
      new Option(text.choose, ""),
      ...puzzle.mistakes.map(({ id, title }) => new Option(title, id)),
    );
    this.patterns.replaceChildren(...puzzle.patterns.map(({ id }) => new Option(id, id)));
    const { square, odd_side, service } = puzzle.limits;
    part("cols-field").hidden = this.cols.disabled = square;
    for (const side of [this.rows, this.cols]) {
      Object.assign(side, { max: String(service.max_side), step: odd_side ? "2" : "1" });
      if (!side.validity.valid) side.value = side.defaultValue;
    }
  }

  /**
   * Makes the controls match the source, and returns the sentence that describes it.
   * @param {Source} source
   */
  reflect(source) {
    this.cases.value = "case" in source ? source.case : "";
    const chosen = this.puzzle?.mistakes.find(({ id }) => id === this.mistakes.value);
    if (!("input" in source) || source.input !== chosen?.counterexample.input) this.mistakes.value = "";
    if ("input" in source) return undefined;
    this.seed.value = source.seed;
    if ("case" in source) return this.suite.find(({ id }) => id === source.case)?.about;
    [this.patterns.value, this.rows.value, this.cols.value] = [source.pattern, source.rows, source.cols];
    return this.puzzle?.patterns.find(({ id }) => id === source.pattern)?.about;
  }
}
