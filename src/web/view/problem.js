// The card with the puzzle: what it is in one sentence, its colours, its statement and its samples.

import { LANGUAGES } from "../code/languages.js";
import { button, make, paragraph, part, whenChanged } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { showInReplay } from "../state/navigation.js";
import { resultOf } from "../state/results.js";
import { text } from "../words.js";
import { labelled } from "./report-parts.js";

/** @import { Dispatch, Puzzle, Tile } from "../types.js" */

const heading = (/** @type {string} */ words) => make("h3", {}, words);

/**
 * @param {Puzzle} about
 * @param {Dispatch} dispatch
 */
function statement({ rules, input_format, output_format, samples, limits }, dispatch) {
  const shownSamples = samples.flatMap(({ input, expected, explanation }, index) => [
    heading(text.sample(index + 1)),
    make("div", { className: "pair" }, labelled(text.input, input), labelled(text.output, String(expected))),
    paragraph(explanation),
    button(text.openInReplay, () => dispatch(showInReplay({ text: input, from: "sample" }))),
  ]);
  return [
    heading(text.rules),
    ...rules.map((rule) => paragraph(rule)),
    heading(text.input),
    paragraph(input_format),
    heading(text.output),
    paragraph(output_format),
    heading(text.limits),
    make("ul", { className: "hint" }, ...limits.by_language.map(limitsEntry)),
    ...shownSamples,
  ];
}

/** @param {Puzzle["limits"]["by_language"][number]} limits */
const limitsEntry = ({ language, time_seconds, memory_mib, stack_mib }) =>
  make("li", {}, `${LANGUAGES[language].name}: ${text.limitsOfLanguage(time_seconds, memory_mib, stack_mib)}`);

/** @param {[Tile, string]} entry A tile, and what it means. */
function legendEntry([{ fill, label }, meaning]) {
  const swatch = make("span", { className: "swatch" }, label);
  if (fill.startsWith("#")) swatch.style.background = fill;
  else swatch.classList.add(fill);
  return make("li", {}, swatch, meaning);
}

/** @type {import("../types.js").PageView} */
export function problemView(dispatch) {
  const onAbout = whenChanged();
  return (state) => {
    const about = resultOf(state, "about")?.value;
    onAbout([about, state.puzzle, state.language], () => {
      const { summary, legend } = viewOf(state.puzzle).brief();
      document.title = about ? `${about.title} · gridjudge` : "gridjudge";
      part("title").textContent = about?.title ?? state.puzzle;
      part("summary").textContent = summary;
      part("legend").replaceChildren(...legend.map(legendEntry));
      part("rules").replaceChildren(...(about ? statement(about, dispatch) : []));
    });
  };
}
