// "Check my answer" and "Find my first wrong step".

import { find, hint, make, notice, onSubmit, part, reveal, whenChanged } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { draftOf, resultOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { text } from "../words.js";
import { comparison } from "./comparison.js";
import { Editor } from "./editor.js";
import { mistakeCards } from "./mistakes.js";

/** @import { State } from "../state/state.js" */
/** @import { Dispatch, Judgement } from "../types.js" */

/** The server tries its known mistakes on grids of up to this many cells. */
const DIAGNOSED_CELLS = 900;

/**
 * @param {Judgement} judgement
 * @param {number} cells
 * @param {Dispatch} dispatch
 */
function verdict({ results: [{ expected, reason }], diagnosis }, cells, dispatch) {
  if (!reason) return [notice("good", text.right)];
  const wrong = notice("error", `${text.wrong(expected)} ${text.reasons[reason]}`);
  if (reason !== "wrong-number" && diagnosis.length === 0) return [wrong];
  const weakly = make(
    "details",
    {},
    make("summary", {}, text.weakHint(diagnosis.length)),
    ...mistakeCards(diagnosis, dispatch),
  );
  const unexplained = hint(cells > DIAGNOSED_CELLS ? text.notDiagnosed : text.noDiagnosis);
  return [
    wrong,
    diagnosis.length > 0 ? weakly : unexplained,
    make("button", { onclick: () => part("code").focus() }, text.toTest),
  ];
}

/** @type {import("../types.js").PageView} */
export function checksView(dispatch) {
  const [answer, log] = [find("output", HTMLInputElement), new Editor("log", "log", dispatch)];
  answer.oninput = () => dispatch(actions.type("answer", answer.value));
  onSubmit("check", () => dispatch(actions.ask("check")));
  onSubmit("diff", () => dispatch(actions.ask("diff")));
  const memos = { check: whenChanged(), diff: whenChanged() };

  /**
   * @param {State} state
   * @param {"check" | "diff"} name
   * @param {HTMLElement} place
   * @param {() => Node[] | undefined} draw
   */
  function show(state, name, place, draw) {
    const [result, game] = [resultOf(state, name), resultOf(state, "game")];
    const isStuck = Boolean(state.asked[name]) && !result && !game?.isPending && !game?.outage;
    memos[name]([result?.value, result?.refusal, isStuck, state.language, state.theme], () => {
      const trouble = isStuck ? text.fixInput : result?.refusal?.detail;
      const wasEmpty = !place.hasChildNodes();
      place.replaceChildren(...(trouble ? [notice("error", trouble)] : (draw() ?? [])));
      if (wasEmpty && place.hasChildNodes()) reveal(place);
    });
  }

  return (state) => {
    const [draft, game] = [draftOf(state), resultOf(state, "game")?.value];
    const [judgement, diff] = [resultOf(state, "check")?.value, resultOf(state, "diff")?.value];
    if (answer.value !== draft.answer) answer.value = draft.answer;
    log.show(state, { value: draft.log, placeholder: text.logHint });
    show(
      state,
      "check",
      part("verdict"),
      () => game && judgement && verdict(judgement, game.grid.length * game.grid[0].length, dispatch),
    );
    const onStep = (/** @type {number} */ step) => {
      dispatch(actions.play({ step, isPlaying: false, item: null }));
      reveal(part("stage"));
      part("play").focus();
    };
    show(
      state,
      "diff",
      part("difference"),
      () => diff && [...comparison(diff, viewOf(state.puzzle), onStep), ...mistakeCards(diff.diagnosis, dispatch)],
    );
  };
}
