// What the puzzle is, in a sentence, and its whole statement.

import { hint, make, paragraph, part, whenChanged } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { resultOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { text } from "../words.js";

/** @import { Dispatch, Puzzle } from "../types.js" */

/**
 * @param {Puzzle} about
 * @param {Dispatch} dispatch
 */
function statement({ rules, input_format, output_format, samples, limits }, dispatch) {
  const heading = (/** @type {string} */ words) => make("h3", {}, words);
  const shown = samples.flatMap(({ input, expected, explanation }, index) => [
    heading(text.sample(index + 1)),
    make(
      "div",
      { className: "pair" },
      make("pre", { className: "code" }, input),
      make("pre", { className: "code" }, String(expected)),
    ),
    paragraph(explanation),
    make("button", { onclick: () => dispatch(actions.show({ text: input })) }, text.openInReplay),
  ]);
  return [
    ...rules.map((rule) => paragraph(rule)),
    ...[heading(text.input), paragraph(input_format), heading(text.output), paragraph(output_format)],
    hint(text.limits(limits.time_seconds, limits.memory_mb)),
    ...shown,
  ];
}

/** @type {import("../types.js").PageView} */
export function briefView(dispatch) {
  const onAbout = whenChanged();
  return (state) => {
    const about = resultOf(state, "about")?.value;
    onAbout([about, state.puzzle, state.language], () => {
      const { summary, legend } = viewOf(state.puzzle).brief();
      document.title = about ? `${about.title} · gridjudge` : "gridjudge";
      part("title").textContent = about?.title ?? state.puzzle;
      part("summary").textContent = summary;
      const keys = legend.map(([{ fill, label }, meaning]) => {
        const swatch = make("span", { className: "swatch" }, label);
        if (fill.startsWith("#")) swatch.style.background = fill;
        else swatch.classList.add(fill);
        return make("li", {}, swatch, meaning);
      });
      part("legend").replaceChildren(...keys);
      part("rules").replaceChildren(...(about ? statement(about, dispatch) : []));
    });
  };
}
