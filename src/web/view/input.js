// The input's card: its text, what the server says of it, and ways to share it.

import { hint, make, notice, paragraph, part, reveal, whenChanged } from "../dom.js";
import { linkTo } from "../effects/address.js";
import { copy, copyCurl, toast } from "../effects/clipboard.js";
import { draftOf, inputOf, isInputAProgram, resultOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { text } from "../words.js";
import { Editor } from "./editor.js";

/** @import { State } from "../state/state.js" */

/**
 * Where a given input came from.
 * @param {State} state
 */
function origin(state) {
  const [{ source }, about] = [draftOf(state), resultOf(state, "about")?.value];
  const mistake = about?.mistakes.find(({ id }) => id === source?.mistake);
  if (mistake) {
    const scores = text.mistakeScores(mistake.counterexample.expected, mistake.counterexample.output);
    return [notice("plain", make("strong", {}, mistake.title), paragraph(scores), paragraph(mistake.hint))];
  }
  const recipe = source?.recipe;
  const known =
    recipe &&
    ("case" in recipe
      ? about?.cases.find(({ id }) => id === recipe.case)
      : about?.patterns.find(({ id }) => id === recipe.pattern));
  return known ? [hint(known.about)] : source ? [] : [hint(text.exampleHint)];
}

/** @type {import("../types.js").PageView} */
export function inputView(dispatch) {
  const [editor, onNotes] = [new Editor("input", "source", dispatch), whenChanged()];
  const moveToCode = () => {
    dispatch(actions.moveToCode());
    reveal(part("program-card"));
    part("test").focus();
  };

  return (state) => {
    const [{ source }, game] = [draftOf(state), resultOf(state, "game")];
    editor.show(state, {
      value: inputOf(state) ?? "",
      placeholder: text.inputHint,
      marked: [game?.refusal?.line],
      isGiven: source?.by !== "typed",
    });
    onNotes([game, source, resultOf(state, "about"), state.language], () => {
      const notes = [
        ...(isInputAProgram(state)
          ? [notice("plain", text.isProgram, make("button", { onclick: moveToCode }, text.moveToCode))]
          : []),
        ...(game?.refusal ? [notice("error", game.refusal.detail)] : []),
        ...(game?.value?.warnings ?? []).map(({ detail }) => notice("plain", detail)),
      ];
      part("input-notes").replaceChildren(...notes, ...origin(state));
      if (notes.length > 0 && document.activeElement === editor.area) reveal(part("input-notes"));
    });

    part("copy-link").onclick = () => {
      const link = linkTo(state, inputOf(state));
      if (!game?.value) toast(text.fixInput);
      else if (link) copy(link);
      else toast(text.linkTooLong);
    };
    part("copy-curl").onclick = () => (game?.value ? copyCurl(state.puzzle, game.value.input) : toast(text.fixInput));
  };
}
