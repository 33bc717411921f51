// A *job* is one press of Test or Run. It keeps the code that it started with, so the learner can edit while it runs,
// and can read its report while she mends the fault.

import { runsHere } from "../code/languages.js";
import { withDraft } from "./editing.js";
import { preview, showPane } from "./navigation.js";
import { inputToSolve, resultOf, retry } from "./results.js";
import { codeLanguageOf, codeOf, draftOf, sourceOf } from "./state.js";

/** @import { Source } from "./draft.js" */
/** @import { Action, State } from "./state.js" */
/** @import { Language, Obstacle, Outcome, Progress, RunInput } from "../tester/types.js" */

/**
 * @typedef {object} Job
 * @property {object} id It stays the same object while the job changes.
 * @property {string} puzzle
 * @property {Language} language
 * @property {string} code
 * @property {RunInput[] | null} inputs The inputs of Run. A test has none, as the server chooses them.
 * @property {string} [boxInput] The text of the input's box, which Run puts first once the server has read it.
 * @property {string} [leftOut] Why the server could not read that text.
 * @property {boolean} isOnServer Whether the code is sent to the server, which then runs it.
 * @property {string | null} lastFailure
 * @property {Source | null} sourceAtStart If she changes the input meanwhile, the failing input is not shown in its place.
 * @property {Progress} progress
 * @property {boolean} isRunning
 * @property {boolean} [isStopped] Whether she has pressed Stop.
 * @property {number[]} [rewrittenLines] The lines that the page had to rewrite. It is set once the program is built.
 * @property {Outcome[]} [outcomes] One for a test, and one for each input of Run. A test that fails has one early.
 * @property {Obstacle} [obstacle]
 */

/** @param {State} state */
export const canRunHere = (state) => runsHere(codeLanguageOf(state)) && Boolean(resultOf(state, "about")?.value);

/**
 * @param {State} state
 * @param {Language} language
 */
export const serverOffers = (state, language) =>
  Boolean(resultOf(state, "catalog")?.value?.languages.some((offered) => offered.language === language));

/**
 * Whether Test sends the code to the server. It does so only for a language that a browser cannot run.
 * @param {State} state
 */
export const testsOnServer = (state) => !runsHere(codeLanguageOf(state)) && serverOffers(state, codeLanguageOf(state));

/**
 * @param {State} state
 * @param {Partial<Job>} differences How the job differs from a test in the browser.
 * @returns {State}
 */
function start(state, differences) {
  const isPossible = differences.isOnServer ? resultOf(state, "about")?.value : canRunHere(state);
  if (!isPossible) return state;
  /** @type {Job} */
  const job = {
    id: {},
    puzzle: state.puzzle,
    language: codeLanguageOf(state),
    code: codeOf(state),
    inputs: null,
    isOnServer: false,
    lastFailure: draftOf(state).lastFailure,
    sourceAtStart: sourceOf(state),
    progress: { stage: differences.isOnServer ? "server" : "start" },
    isRunning: true,
    ...differences,
  };
  return { ...showPane("result")(retry(state)), job };
}

/** @type {Action} */
export const startTest = (state) => start(state, { isOnServer: testsOnServer(state) });

/** @type {(job: Job) => Action} Has the server test the code of a job that the browser could not finish. */
export const finishOnServer =
  ({ language, code }) =>
  (state) =>
    start(state, { language, code, isOnServer: true });

/** @type {Action} Runs the program on the input in the box alone. */
export const runCurrentInput = (state) => {
  const game = resultOf(state, "game")?.value;
  return game ? start(state, { inputs: [{ text: game.input, expected: game.score }] }) : state;
};

/** @type {Action} Runs the program on the input in the box, unless that is the example, and on the samples. */
export const startRun = (state) => {
  const samples = resultOf(state, "about")?.value?.samples ?? [];
  const inputs = samples.map(({ input, expected }, index) => ({ text: input, expected, sample: index + 1 }));
  return start(state, { inputs, boxInput: sourceOf(state) ? inputToSolve(state) : undefined });
};

/**
 * Changes a job, unless another has taken its place.
 * @type {(id: object, change: Partial<Job>) => Action}
 */
export const updateJob = (id, change) => (state) =>
  state.job?.id === id ? { ...state, job: { ...state.job, ...change } } : state;

/**
 * Ends a job with its outcomes. A test's failing input is shown, and the next test starts with it.
 * @type {(id: object, outcomes: Outcome[]) => Action}
 */
export const finishJob = (id, outcomes) => (state) => {
  const { job } = state;
  const finished = updateJob(id, { outcomes, isRunning: false })(state);
  if (job?.id !== id || job.inputs || job.puzzle !== state.puzzle) return finished;
  const failure = outcomes.at(0)?.input;
  const lastFailure = failure ?? (job.isStopped ? job.lastFailure : null);
  const next = withDraft(finished, { ...draftOf(state), lastFailure });
  const hasChangedInput = sourceOf(state) !== job.sourceAtStart;
  return failure && !hasChangedInput ? preview({ text: failure, from: "failure" })(next) : next;
};
