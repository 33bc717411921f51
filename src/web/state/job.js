// A *job* is one press of Test or Run. It keeps the code that it started with, so the learner can edit while it runs,
// and can read its report while she mends the fault.

import { runsHere } from "../code/languages.js";
import { withDraft } from "./editing.js";
import { showPane, takeInput } from "./navigation.js";
import { resultOf, retry } from "./results.js";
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
 * @property {string | null} lastFailure
 * @property {Source | null} sourceAtStart If she changes the input meanwhile, the failing input does not replace it.
 * @property {Progress} progress
 * @property {boolean} isRunning
 * @property {boolean} [isStopped] Whether she has pressed Stop.
 * @property {number[]} [rewrittenLines] The lines that the page had to rewrite. It is set once the program is built.
 * @property {Outcome[]} [outcomes] One for a test, and one for each input of Run. A test that fails has one early.
 * @property {Obstacle} [obstacle]
 */

/** @param {State} state */
export const canStartJob = (state) => runsHere(codeLanguageOf(state)) && Boolean(resultOf(state, "about")?.value);

/**
 * @param {State} state
 * @param {RunInput[] | null} inputs
 * @returns {State}
 */
function start(state, inputs) {
  if (!canStartJob(state)) return state;
  /** @type {Job} */
  const job = {
    id: {},
    puzzle: state.puzzle,
    language: codeLanguageOf(state),
    code: codeOf(state),
    inputs,
    lastFailure: draftOf(state).lastFailure,
    sourceAtStart: sourceOf(state),
    progress: { stage: "start" },
    isRunning: true,
  };
  return { ...showPane("result")(retry(state)), job };
}

/** @type {Action} */
export const startTest = (state) => start(state, null);

/**
 * The current input as an input of Run, if the server has solved it.
 * @param {State} state
 * @returns {RunInput[]}
 */
function currentInput(state) {
  const game = resultOf(state, "game")?.value;
  return game ? [{ text: game.input, expected: game.score }] : [];
}

/** @type {Action} Runs the program on the current input alone. */
export const runCurrentInput = (state) => (currentInput(state).length > 0 ? start(state, currentInput(state)) : state);

/** @type {Action} Runs the program on the samples. If she has an input of her own, that comes first. */
export const runSamples = (state) => {
  const samples = (resultOf(state, "about")?.value?.samples ?? []).map(({ input, expected }, index) => ({
    text: input,
    expected,
    sample: index + 1,
  }));
  const isNew = (/** @type {RunInput} */ { text }) => samples.every((sample) => sample.text !== text);
  const own = sourceOf(state) ? currentInput(state).filter(isNew) : [];
  return start(state, [...own, ...samples]);
};

/**
 * Changes a job, unless another has taken its place.
 * @type {(id: object, change: Partial<Job>) => Action}
 */
export const updateJob = (id, change) => (state) =>
  state.job?.id === id ? { ...state, job: { ...state.job, ...change } } : state;

/**
 * Ends a job with its outcomes. A test's failing input becomes the current input, and the next test starts with it.
 * @type {(id: object, outcomes: Outcome[]) => Action}
 */
export const finishJob = (id, outcomes) => (state) => {
  const { job } = state;
  const finished = updateJob(id, { outcomes, isRunning: false })(state);
  if (job?.id !== id || job.inputs || job.puzzle !== state.puzzle) return finished;
  const failure = outcomes.at(0)?.input;
  const lastFailure = failure ?? (job.isStopped ? job.lastFailure : null);
  const next = withDraft(finished, { ...draftOf(state), lastFailure });
  return failure && sourceOf(state) === job.sourceAtStart ? takeInput({ text: failure })(next) : next;
};
