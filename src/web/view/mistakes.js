// A known mistake that fits what a program did.

import { make, notice, paragraph } from "../dom.js";
import { actions } from "../state/state.js";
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
      make(
        "button",
        { onclick: () => dispatch(actions.show({ text: counterexample.input, mistake })) },
        text.openCounterexample,
      ),
    ),
  );
