// The two cards that check a pasted answer or debug log: "Check my answer" and "Find my first wrong step".

import { button, find, hint, make, notice, onSubmit, part, reveal, whenChanged } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { typeAnswer } from "../state/editing.js";
import { play, showCode, showPane } from "../state/navigation.js";
import { ask, resultOf } from "../state/results.js";
import { draftOf } from "../state/state.js";
import { text } from "../words.js";
import { comparison } from "./comparison.js";
import { mistakeCards } from "./mistakes.js";
import { TextBox } from "./text-box.js";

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
  const summary = make("summary", {}, text.weakHint(diagnosis.length));
  const weakHint = make("details", {}, summary, ...mistakeCards(diagnosis, dispatch));
  const noHint = hint(cells > DIAGNOSED_CELLS ? text.notDiagnosed : text.noDiagnosis);
  return [wrong, diagnosis.length > 0 ? weakHint : noHint, button(text.toTest, () => dispatch(showCode()))];
}

/**
 * Makes the function that shows one of the two results in its place, or else why there is none.
 * @param {"check" | "diff"} name
 * @param {HTMLElement} place
 * @returns {(state: State, draw: () => Node[] | undefined) => void}
 */
function resultShower(name, place) {
  const onChange = whenChanged();
  return (state, draw) => {
    const result = resultOf(state, name);
    const game = resultOf(state, "game");
    const hasBadInput = Boolean(state.asked[name]) && !result && !game?.isPending && !game?.outage;
    onChange([result?.value, result?.refusal, hasBadInput, state.language, state.theme], () => {
      const problem = hasBadInput ? text.fixInput : result?.refusal?.detail;
      const wasEmpty = !place.hasChildNodes();
      place.replaceChildren(...(problem ? [notice("error", problem)] : (draw() ?? [])));
      if (wasEmpty && place.hasChildNodes()) reveal(place);
    });
  };
}

/** @type {import("../types.js").PageView} */
export function checksView(dispatch) {
  const answer = find("output", HTMLInputElement);
  const log = new TextBox("log", "log", dispatch);
  answer.oninput = () => dispatch(typeAnswer(answer.value));
  onSubmit("check", () => dispatch(ask("check")));
  part("compare").onclick = () => dispatch(ask("diff"));
  const showVerdict = resultShower("check", part("verdict"));
  const showDifference = resultShower("diff", part("difference"));

  /** @param {number} step */
  function openStep(step) {
    dispatch(showPane("replay"));
    dispatch(play({ step, item: null }));
    part("play").focus();
  }

  return (state) => {
    const draft = draftOf(state);
    if (answer.value !== draft.answer) answer.value = draft.answer;
    log.show(state, {
      field: "log",
      value: draft.log,
      label: text.log,
      hint: text.logHint,
      marks: [],
      fileName: "log.txt",
    });
    showVerdict(state, () => {
      const grid = resultOf(state, "game")?.value?.grid;
      const judgement = resultOf(state, "check")?.value;
      return grid && judgement && verdict(judgement, grid.length * grid[0].length, dispatch);
    });
    showDifference(state, () => {
      const diff = resultOf(state, "diff")?.value;
      return diff && [...comparison(diff, viewOf(state.puzzle), openStep), ...mistakeCards(diff.diagnosis, dispatch)];
    });
  };
}
