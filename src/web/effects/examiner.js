// Runs the test that the state calls for, and ends one that it no longer does.

import { deskOf, languageOf, resultOf } from "../state/results.js";
import { actions, isRunning } from "../state/state.js";
import { Exam } from "../tester/exam.js";
import { runsHere } from "../tester/language.js";
import { Blocked } from "../tester/obstacle.js";
import { Late } from "../tester/sandbox.js";
import { Outage, Refusal } from "./api.js";

/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/**
 * @param {Dispatch} dispatch
 * @returns {(state: State) => void}
 */
export function examiner(dispatch) {
  /** @type {{id: object, exam: Exam, controller: AbortController} | null} */
  let current = null;

  return (state) => {
    const { test } = state;
    if (current && current.id === test?.id) {
      if (test.isStopping) current.exam.stop();
      return;
    }
    current?.controller.abort();
    current = null;
    if (!test || !isRunning(test)) return;
    const [puzzle, language] = [resultOf(state, "about")?.value, languageOf(state)];
    if (!puzzle || !language || !runsHere(language)) return;

    const [{ id }, { code, lastFailure }, controller] = [test, deskOf(state), new AbortController()];
    const subject = { puzzle, source: code.replace(/\r\n?/g, "\n"), language, lastFailure };
    const exam = new Exam(subject, (progress) => dispatch(actions.testing(id, { progress })), controller.signal);
    current = { id, exam, controller };
    exam.take().then(
      (findings) => dispatch(actions.tested(id, findings)),
      (error) => {
        if (controller.signal.aborted) return;
        const code = error instanceof Outage || error instanceof Refusal ? "server" : "sandbox";
        const detail = error instanceof Late || error instanceof Outage ? undefined : error.message;
        dispatch(actions.testing(id, { obstacle: error instanceof Blocked ? error.obstacle : { code, detail } }));
      },
    );
  };
}
