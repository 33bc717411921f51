// Carries out the job that the state holds, and between jobs keeps the runtime of the editor's language ready.

import { runsHere } from "../code/languages.js";
import { finishJob, updateJob } from "../state/job.js";
import { resultOf } from "../state/results.js";
import { codeLanguageOf, codeOf } from "../state/state.js";
import { Blocked } from "../tester/blocked.js";
import { Driver } from "../tester/driver.js";
import { Runtime } from "../tester/runtime.js";
import { SandboxTimeout } from "../tester/sandbox.js";
import { Submission } from "../tester/submission.js";
import { whenChanged } from "../dom.js";
import { ApiError, Outage } from "./api.js";

/** @import { Job } from "../state/job.js" */
/** @import { State } from "../state/state.js" */
/** @import { Obstacle } from "../tester/types.js" */
/** @import { Dispatch } from "../types.js" */

/** The runtime is made ready when the code has not changed for this long. */
const TYPING_PAUSE_MILLISECONDS = 500;

/**
 * @param {Dispatch} dispatch
 * @returns {(state: State) => void}
 */
export function jobRunner(dispatch) {
  /** @type {{id: object, driver: Driver | Submission, controller: AbortController} | null} */
  let current = null;

  return (state) => {
    const { job } = state;
    if (current && current.id === job?.id) {
      if (job.isStopped) current.driver.stop();
      return;
    }
    current?.controller.abort();
    current = null;
    const puzzle = resultOf(state, "about")?.value;
    if (!job?.isRunning || !puzzle) return;

    const { id, language } = job;
    const controller = new AbortController();
    const update = (/** @type {Partial<Job>} */ change) => dispatch(updateJob(id, change));
    const driver =
      runsHere(language) && !job.isOnServer
        ? new Driver({ ...job, language }, puzzle, update, controller.signal)
        : new Submission(job, controller.signal);
    current = { id, driver, controller };
    driver.run().then(
      (outcomes) => dispatch(finishJob(id, outcomes)),
      (error) => update({ isRunning: false, obstacle: obstacleOf(error) }),
    );
  };
}

/**
 * @param {any} error
 * @returns {Obstacle}
 */
function obstacleOf(error) {
  if (error instanceof Blocked) return error.obstacle;
  if (error instanceof Outage) return { code: "server" };
  if (error instanceof ApiError) return { code: "server", detail: error.message };
  return { code: "sandbox", detail: error instanceof SandboxTimeout ? undefined : error.message };
}

/** @returns {(state: State) => void} */
export function runtimeWarmer() {
  const onChange = whenChanged();
  let timer = 0;
  return (state) => {
    const language = codeLanguageOf(state);
    const code = codeOf(state);
    // Starting another language's runtime would end the one that a job is using.
    const isWanted = state.isWriting && !state.job?.isRunning;
    onChange([isWanted, language, code], () => {
      clearTimeout(timer);
      if (!isWanted || !runsHere(language)) return;
      timer = setTimeout(() => Runtime.of(language).warmUp(code), TYPING_PAUSE_MILLISECONDS);
    });
  };
}
