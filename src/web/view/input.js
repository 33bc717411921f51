// The input's card: its text, what the server says of it, and the ways to run it and to share it.

import { button, find, hint, make, notice, paragraph, part, reveal, whenChanged } from "../dom.js";
import { linkTo } from "../effects/address.js";
import { copy, copyCurl, toast } from "../effects/clipboard.js";
import { moveInputToCode, undoOrRedo } from "../state/editing.js";
import { canRunHere, runCurrentInput } from "../state/job.js";
import { inputOf, isInputAProgram, resultOf } from "../state/results.js";
import { draftOf, sourceOf } from "../state/state.js";
import { text } from "../words.js";
import { TextBox } from "./text-box.js";

/** @import { Source } from "../state/draft.js" */
/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/**
 * Says what the box shows in place of her input.
 * @param {Source} preview
 */
function nameOf({ from, mistake, recipe }) {
  if (recipe) return "case" in recipe ? text.previews.case : text.previews.pattern;
  return text.previews[from ?? (mistake ? "mistake" : "link")];
}

/**
 * Says where a ready-made input came from.
 * @param {State} state
 */
function origin(state) {
  const source = sourceOf(state);
  const about = resultOf(state, "about")?.value;
  if (!source) return about ? [hint(text.exampleHint)] : [];
  const mistake = about?.mistakes.find(({ id }) => id === source.mistake);
  if (mistake) {
    const scores = text.mistakeScores(mistake.counterexample.expected, mistake.counterexample.output);
    return [notice("plain", make("strong", {}, mistake.title), paragraph(scores), paragraph(mistake.hint))];
  }
  const { recipe } = source;
  if (!recipe) return [];
  const known =
    "case" in recipe
      ? about?.cases.find(({ id }) => id === recipe.case)
      : about?.patterns.find(({ id }) => id === recipe.pattern);
  return known ? [hint(known.about)] : [];
}

/**
 * Says what is wrong with the input.
 * @param {State} state
 * @param {Dispatch} dispatch
 */
function problems(state, dispatch) {
  const game = resultOf(state, "game");
  if (isInputAProgram(state)) {
    return [
      notice(
        "plain",
        text.isProgram,
        button(text.moveToCode, () => dispatch(moveInputToCode)),
      ),
    ];
  }
  if (game?.refusal) return [notice("error", game.refusal.detail)];
  return (game?.value?.warnings ?? []).map(({ detail }) => notice("plain", detail));
}

/**
 * Copies a link to the input. That needs no server, so it also works during an outage.
 * @param {State} state
 */
function copyLink(state) {
  const game = resultOf(state, "game");
  const link = linkTo(state, inputOf(state));
  if (!game || game.refusal) toast(text.fixInput);
  else if (link) copy(link);
  else toast(text.linkTooLong);
}

/** @type {import("../types.js").PageView} */
export function inputView(dispatch) {
  const box = new TextBox("input", "source", dispatch);
  const run = find("run-input", HTMLButtonElement);
  part("own-input").onclick = () => {
    dispatch(undoOrRedo("source", "past"));
    part("input-card").focus();
  };
  const onNotes = whenChanged();

  return (state) => {
    const source = sourceOf(state);
    const game = resultOf(state, "game");
    const { line, detail: message = "" } = game?.refusal ?? {};
    box.show(state, {
      field: "source",
      value: inputOf(state) ?? "",
      label: text.input,
      hint: text.inputHint,
      marks: line ? [{ line, message }] : [],
      fileName: "input.txt",
      isExample: source === null,
    });
    const hasOwnInput = draftOf(state).source !== null;
    part("preview").hidden = !state.preview;
    part("own-input").hidden = !hasOwnInput;
    if (state.preview)
      part("preview-text").textContent = `${nameOf(state.preview)} ${hasOwnInput ? text.inputIsKept : ""}`;
    onNotes([game, source, resultOf(state, "about"), state.language], () => {
      const found = problems(state, dispatch);
      part("input-notes").replaceChildren(...found, ...origin(state));
      if (found.length > 0 && box.editor.view.hasFocus) reveal(part("input-notes"));
    });

    /** @type {(act: (input: string) => void) => () => void} */
    const ifSolved = (act) => () => {
      if (game?.value) act(game.value.input);
      else toast(game?.outage ? text.outages[game.outage] : game?.isPending ? text.working : text.fixInput);
    };
    run.disabled = !canRunHere(state);
    run.onclick = ifSolved(() => dispatch(runCurrentInput));
    part("copy-link").onclick = () => copyLink(state);
    part("copy-curl").onclick = ifSolved((input) => copyCurl(state.puzzle, input));
  };
}
