// The card with ready-made inputs: the suite's cases, the counterexamples of known mistakes, and the generator.

import { find, notice, onSubmit, part, reveal, whenChanged } from "../dom.js";
import { pick, preview } from "../state/navigation.js";
import { resultOf } from "../state/results.js";
import { sourceOf } from "../state/state.js";
import { text } from "../words.js";

/** @import { Source } from "../state/draft.js" */
/** @import { Case, Puzzle } from "../types.js" */

/** @param {string} [problem] */
function showProblem(problem) {
  part("pick-notes").replaceChildren(...(problem ? [notice("error", problem)] : []));
  if (problem) reveal(part("pick-notes"));
}

/** @type {import("../types.js").PageView} */
export function pickersView(dispatch) {
  const [cases, mistakes, patterns] = ["case", "mistake", "pattern"].map((id) => find(id, HTMLSelectElement));
  const [rows, cols, seed] = ["rows", "cols", "seed"].map((id) => find(id, HTMLInputElement));
  /** @type {Puzzle | undefined} */
  let puzzle;

  cases.onchange = () => cases.value && dispatch(pick({ case: cases.value, seed: seed.value || "0" }));
  mistakes.onchange = () => {
    const mistake = puzzle?.mistakes.find(({ id }) => id === mistakes.value);
    if (mistake) dispatch(preview({ text: mistake.counterexample.input, mistake: mistake.id }));
  };
  onSubmit("generate", () => {
    const width = puzzle?.limits.square ? rows : cols;
    const invalid = [rows, width, seed].find(({ value }) => !/^\d+$/.test(value));
    showProblem(invalid && text.needsWholeNumber(Reflect.get(text, invalid.id)));
    if (invalid) return;
    dispatch(pick({ pattern: patterns.value || "random", seed: seed.value, rows: rows.value, cols: width.value }));
  });

  /** @param {Puzzle & {cases: Case[]}} [about] */
  function offer(about) {
    puzzle = about;
    const chosenPattern = patterns.value;
    const caseOption = (/** @type {Case} */ { id, rows, cols, about }) => new Option(`${rows}×${cols} · ${about}`, id);
    cases.replaceChildren(new Option(text.choose, ""), ...(about?.cases ?? []).map(caseOption));
    const mistakeOptions = (about?.mistakes ?? []).map(({ id, title }) => new Option(title, id));
    mistakes.replaceChildren(new Option(text.choose, ""), ...mistakeOptions);
    patterns.replaceChildren(...(about?.patterns ?? []).map(({ id, about }) => new Option(about, id)));
    if (about?.patterns.some(({ id }) => id === chosenPattern)) patterns.value = chosenPattern;
    part("cols-field").hidden = Boolean(about?.limits.square);
  }

  /** @param {Source | null} source */
  function showOrigin(source) {
    const recipe = source?.recipe;
    mistakes.value = source?.mistake ?? "";
    cases.value = recipe && "case" in recipe ? recipe.case : "";
    if (recipe) seed.value = recipe.seed;
    if (recipe && "pattern" in recipe) {
      patterns.value = recipe.pattern;
      rows.value = recipe.rows;
      cols.value = recipe.cols;
    }
  }

  const onAbout = whenChanged();
  const onSource = whenChanged();
  const onRefusal = whenChanged();
  return (state) => {
    const about = resultOf(state, "about")?.value;
    const refusal = resultOf(state, "picked")?.refusal;
    onAbout([about, state.language], () => offer(about));
    onSource([about, sourceOf(state), state.language], () => showOrigin(sourceOf(state)));
    onRefusal([refusal, sourceOf(state), state.language], () =>
      showProblem(refusal?.code === "not-found" ? text.unknownCase : refusal?.detail),
    );
  };
}
