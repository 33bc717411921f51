// Ready-made inputs: suite cases, counterexamples and the generator.

import { find, notice, onSubmit, part, reveal, whenChanged } from "../dom.js";
import { draftOf, resultOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { text } from "../words.js";

/** @import { Case, Puzzle } from "../types.js" */

/** @type {import("../types.js").PageView} */
export function pickersView(dispatch) {
  const [cases, mistakes, patterns] = ["case", "mistake", "pattern"].map((id) => find(id, HTMLSelectElement));
  const [rows, cols, seed] = ["rows", "cols", "seed"].map((id) => find(id, HTMLInputElement));
  /** @type {Puzzle | undefined} */
  let puzzle;

  cases.onchange = () => cases.value && dispatch(actions.pick({ case: cases.value, seed: seed.value || "0" }));
  mistakes.onchange = () => {
    const mistake = puzzle?.mistakes.find(({ id }) => id === mistakes.value);
    if (mistake) dispatch(actions.show({ text: mistake.counterexample.input, mistake: mistake.id }));
  };
  onSubmit("generate", () => {
    const size = { rows: rows.value, cols: (puzzle?.limits.square ? rows : cols).value };
    dispatch(actions.pick({ pattern: patterns.value || "random", seed: seed.value, ...size }));
  });

  /** @param {Puzzle & {cases: Case[]}} [about] */
  function offer(about) {
    puzzle = about;
    const options = (/** @type {string[][]} */ pairs) => pairs.map(([name, id]) => new Option(name, id));
    const sized = (about?.cases ?? []).map(({ id, rows, cols, about }) => [`${rows}×${cols} · ${about}`, id]);
    const chosen = patterns.value;
    cases.replaceChildren(...options([[text.choose, ""], ...sized]));
    mistakes.replaceChildren(
      ...options([[text.choose, ""], ...(about?.mistakes ?? []).map(({ id, title }) => [title, id])]),
    );
    patterns.replaceChildren(...options((about?.patterns ?? []).map(({ id, about }) => [about, id])));
    if (about?.patterns.some(({ id }) => id === chosen)) patterns.value = chosen;
    part("cols-field").hidden = Boolean(about?.limits.square);
  }

  const [onAbout, onSource, onRefusal] = [whenChanged(), whenChanged(), whenChanged()];
  return (state) => {
    const [about, { source }, refusal] = [
      resultOf(state, "about")?.value,
      draftOf(state),
      resultOf(state, "picked")?.refusal,
    ];
    onAbout([about, state.language], () => offer(about));
    onSource([about, source, state.language], () => {
      const recipe = source?.recipe;
      mistakes.value = source?.mistake ?? "";
      cases.value = recipe && "case" in recipe ? recipe.case : "";
      if (recipe) seed.value = recipe.seed;
      if (recipe && "pattern" in recipe)
        [patterns.value, rows.value, cols.value] = [recipe.pattern, recipe.rows, recipe.cols];
    });
    onRefusal([refusal], () => {
      part("pick-notes").replaceChildren(...(refusal ? [notice("error", refusal.detail)] : []));
      if (refusal) reveal(part("pick-notes"));
    });
  };
}
