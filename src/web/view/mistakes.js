// The cards for the known mistakes that fit what a program did.

import { button, make, notice, paragraph } from "../dom.js";
import { showInReplay } from "../state/navigation.js";
import { text } from "../words.js";

/** @import { Diagnosis, Dispatch } from "../types.js" */

/**
 * @param {Diagnosis[]} diagnosis
 * @param {Dispatch} dispatch
 */
export const mistakeCards = (diagnosis, dispatch) =>
  diagnosis.map(({ mistake, title, hint, counterexample }) =>
    notice(
      "plain",
      make("strong", {}, text.consistentWith(title)),
      paragraph(hint),
      button(text.openCounterexample, () => dispatch(showInReplay({ text: counterexample.input, mistake }))),
    ),
  );
