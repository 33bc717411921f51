// The report of a test, in the order of the command line's.

import { hint, make, notice, paragraph, part, reveal } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { draftOf, languageOf, resultOf, testOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { LANGUAGES } from "../tester/language.js";
import { text } from "../words.js";
import { comparison } from "./comparison.js";
import { mistakeCards } from "./mistakes.js";

/** @import { State } from "../state/state.js" */
/** @import { TestResult } from "../tester/types.js" */
/** @import { Dispatch, Note, Report } from "../types.js" */

const [INPUT_SHOWN, OUTPUT_LINES] = [700, 3];

const block = (/** @type {string} */ content) => make("pre", { className: "code", tabIndex: 0 }, content);

/** @param {State} state */
export const commandFor = (state) =>
  block(`gridjudge test ${state.puzzle} ${LANGUAGES[languageOf(state) ?? "other"].file}`);

/**
 * A sentence, and below it the line of her code that it is about.
 * @param {State} state
 * @param {string} words
 * @param {number} [line]
 */
function quotingCode(state, words, line) {
  const code =
    line &&
    draftOf(state)
      .code.split(/\r\n?|\n/)
      [line - 1]?.trim();
  return code ? [paragraph(words), block(code)] : [paragraph(words)];
}

/**
 * One of the server's notes. Any lines after its first are an input.
 * @param {State} state
 * @param {Note} note
 */
function noteCard(state, { detail, line }) {
  const [sentence, ...input] = detail.split("\n");
  const words = sentence.charAt(0).toUpperCase() + sentence.slice(1);
  return notice("plain", ...quotingCode(state, words, line), ...(input.length > 0 ? [block(input.join("\n"))] : []));
}

/** @param {Note} note */
const pointsIntoProgram = ({ code, line }) => line !== undefined || code === "crash";

/**
 * @param {Report} report
 * @param {TestResult} testResult
 */
function headline({ verdict, passed, total, skipped, counterexample }, { wasStopped }) {
  /** @type {(tone: "good" | "error" | "plain", code: string, words: string) => Node} */
  const line = (tone, code, words) =>
    notice(tone, paragraph(make("strong", { className: "verdict" }, code), ` ${words}`));
  if (verdict === "WA" && !counterexample) return line("error", verdict, text.rightButRefused);
  if (verdict !== "AC" && verdict !== "SKIP")
    return line("error", verdict, `${text.verdicts[verdict]} ${text.afterPassing(passed, total)}`);
  if (wasStopped) return line("plain", text.stopped, text.stoppedAfter(passed));
  if (verdict === "SKIP") return line("plain", verdict, text.verdicts.SKIP);
  return line(skipped ? "plain" : "good", verdict, text.passed(passed, skipped));
}

/**
 * @param {Report} report
 * @param {() => void} show
 */
function failure({ counterexample, verdict, reason }, show) {
  if (!counterexample) return [];
  const { input, expected, output } = counterexample;
  const lines = output.trim().split("\n");
  const end = [...(lines.length > OUTPUT_LINES ? ["…"] : []), ...lines.slice(-OUTPUT_LINES)].join("\n");
  const labelled = (/** @type {string} */ label, /** @type {string} */ content) =>
    make("div", {}, hint(label), block(content));
  const answers = [
    labelled(text.answer, String(expected)),
    ...(verdict === "WA" ? [labelled(text.yourOutput, end || text.nothing)] : []),
  ];
  const shownInput = input.length > INPUT_SHOWN ? `${input.slice(0, input.indexOf("\n"))}\n…` : input;
  return [
    make("div", { className: "pair" }, labelled(text.failingInput, shownInput), make("div", {}, ...answers)),
    ...(reason === "empty" ? [paragraph(text.reasons.empty)] : []),
    make("button", { onclick: show }, text.openInReplay),
  ];
}

/**
 * @param {State} state
 * @param {Dispatch} dispatch
 * @returns {Node[]}
 */
export function report(state, dispatch) {
  const { testError, testResult } = testOf(state) ?? {};
  if (testError) {
    const { code, detail = "", line } = testError;
    const words = line ? `${text.line(line)}: ${text.testErrors[code]}` : text.testErrors[code];
    const lead = notice(code === "unsupported" ? "plain" : "error", ...quotingCode(state, words, line));
    return [
      lead,
      ...(detail ? [block(detail)] : []),
      ...(code === "server" ? [] : [hint(text.onYourMachine), commandFor(state)]),
    ];
  }
  const [found, diff] = [resultOf(state, "report")?.value, resultOf(state, "testDiff")?.value];
  if (!testResult || !found) return [];

  const show = (/** @type {number} */ step) => {
    if (testResult.failure) dispatch(actions.show({ text: testResult.failure }));
    dispatch(actions.play({ step }));
    reveal(part("stage"));
  };
  const diagnosis = found.diagnosis.length > 0 ? found.diagnosis : (diff?.diagnosis ?? []);
  const [condition] = diagnosis.length > 0 ? [] : found.conditions;
  return [
    headline(found, testResult),
    ...failure(found, () => show(0)),
    ...found.notes.filter(pointsIntoProgram).map((note) => noteCard(state, note)),
    ...mistakeCards(diagnosis, dispatch),
    ...(condition ? [notice("plain", make("strong", {}, text.failuresShare), paragraph(condition.text))] : []),
    ...(diff?.first_difference?.actual ? comparison(diff, viewOf(state.puzzle), show) : []),
    ...found.notes.filter((note) => !pointsIntoProgram(note)).map((note) => noteCard(state, note)),
    ...(found.skipped > 0 && !testResult.wasStopped ? [hint(text.onYourMachine), commandFor(state)] : []),
  ];
}
