// Runs the test that the state calls for, and ends one that it no longer does.

import { draftOf, languageOf, resultOf } from "../state/results.js";
import { actions, isRunning } from "../state/state.js";
import { ProgramTest } from "../tester/program-test.js";
import { runsHere } from "../tester/language.js";
import { TestBlocked } from "../tester/test-error.js";
import { SandboxTimeout } from "../tester/sandbox.js";
import { Outage, ApiError } from "./api.js";

/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/**
 * @param {Dispatch} dispatch
 * @returns {(state: State) => void}
 */
export function testRunner(dispatch) {
  /** @type {{id: object, programTest: ProgramTest, controller: AbortController} | null} */
  let current = null;

  return (state) => {
    const { test } = state;
    if (current && current.id === test?.id) {
      if (test.isStopping) current.programTest.stop();
      return;
    }
    current?.controller.abort();
    current = null;
    if (!test || !isRunning(test)) return;
    const [puzzle, language] = [resultOf(state, "about")?.value, languageOf(state)];
    if (!puzzle || !language || !runsHere(language)) return;

    const [{ id }, { code, lastFailure }, controller] = [test, draftOf(state), new AbortController()];
    const subject = { puzzle, source: code.replace(/\r\n?/g, "\n"), language, lastFailure };
    const programTest = new ProgramTest(
      subject,
      (progress) => dispatch(actions.testing(id, { progress })),
      controller.signal,
    );
    current = { id, programTest, controller };
    programTest.run().then(
      (testResult) => dispatch(actions.tested(id, testResult)),
      (error) => {
        if (controller.signal.aborted) return;
        const code = error instanceof Outage || error instanceof ApiError ? "server" : "sandbox";
        const detail = error instanceof SandboxTimeout || error instanceof Outage ? undefined : error.message;
        dispatch(actions.testing(id, { testError: error instanceof TestBlocked ? error.testError : { code, detail } }));
      },
    );
  };
}
