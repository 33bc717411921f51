// The report of a test, in the order of the command line's: the verdict, the failing input, and then the cause.

import { button, hint, make, notice, paragraph } from "../dom.js";
import { showInReplay } from "../state/navigation.js";
import { text } from "../words.js";
import { mistakeCards } from "./mistakes.js";
import { firstWrongBoard, labelled, noteCard, shortenedInput, verdictLine } from "./report-parts.js";

/** @import { Job } from "../state/job.js" */
/** @import { Diff, Dispatch, Note, Report } from "../types.js" */

/** This many lines are shown from the end of the output. Run shows all of it. */
const OUTPUT_LINES = 3;

/** @param {Note} note */
const pointsIntoProgram = ({ code, line }) => line !== undefined || ["crash", "no-answer"].includes(code);

/**
 * @param {Report} report
 * @param {Job} job
 */
function headline({ verdict, passed, total, counterexample, notes }, { isStopped, isOnServer, lastFailure }) {
  if (verdict !== "AC" && verdict !== "SKIP") {
    if (!counterexample) return verdictLine("error", verdict, text.rightButRefused);
    if (notes.some(({ code, line }) => code === "reads-file" && line))
      return verdictLine("error", verdict, text.failsEvenWithHelp);
    // A judge would refuse every case of a program with debug prints, so that count says nothing about its logic.
    const hasDebugPrints = notes.some(({ code }) => code === "debug-output");
    const count = passed === 0 && lastFailure && !isOnServer ? text.failsAgain : text.afterPassing(passed, total);
    return verdictLine(
      "error",
      verdict,
      hasDebugPrints ? text.verdicts[verdict] : `${text.verdicts[verdict]} ${count}`,
    );
  }
  if (isStopped) return verdictLine("plain", text.stopped, passed ? text.stoppedAfter(passed) : text.stoppedInFirstRun);
  if (verdict === "SKIP") return verdictLine("plain", verdict, text.notFullyTested(passed, total));
  return verdictLine("good", verdict, text.passed(passed));
}

/**
 * The time and the memory beside their limits, unless the program has something more serious to mend.
 * @param {Report} report
 * @param {Job} job
 */
function usage({ verdict, slowest_seconds, peak_memory_mib, time_limit_seconds, memory_limit_mib }, { isOnServer }) {
  if (slowest_seconds === null || !["AC", "TLE", "MLE"].includes(verdict)) return [];
  const memory = peak_memory_mib ? ` ${text.memoryUsed(Math.ceil(peak_memory_mib), memory_limit_mib)}` : "";
  const timeUsed = isOnServer ? text.timeOnServer : text.timeUsed;
  return [hint(timeUsed(slowest_seconds.toFixed(2), time_limit_seconds) + memory)];
}

/**
 * The failing input, with its answer and what the program printed.
 * @param {Report} report
 * @param {Dispatch} dispatch
 */
function failure({ counterexample, reason }, dispatch) {
  if (!counterexample) return [];
  const { input, expected, output } = counterexample;
  const lines = output.trim().split("\n");
  const end = [...(lines.length > OUTPUT_LINES ? ["…"] : []), ...lines.slice(-OUTPUT_LINES)].join("\n");
  const answers = make(
    "div",
    { className: "stack" },
    labelled(text.answer, String(expected)),
    ...(reason ? [labelled(text.yourOutput, end || text.nothing)] : []),
  );
  const replay = button(text.openInReplay, () => dispatch(showInReplay({ text: input, from: "failure" })));
  const inputWithButton = make(
    "div",
    { className: "stack" },
    labelled(text.failingInput, shortenedInput(input)),
    replay,
  );
  return [
    make("div", { className: "pair" }, inputWithButton, answers),
    ...(reason === "empty" ? [paragraph(text.reasons.empty)] : []),
  ];
}

/**
 * While the test still runs, this leaves out the cause, because more runs may change it.
 * @param {Job} job
 * @param {{report: Report, diff: Diff | null}} explained
 * @param {Dispatch} dispatch
 * @returns {Node[]}
 */
export function testReport(job, { report, diff }, dispatch) {
  const summary = [headline(report, job), ...failure(report, dispatch)];
  if (job.isRunning) return summary;
  const diagnosis = report.diagnosis.length > 0 ? report.diagnosis : (diff?.diagnosis ?? []);
  const [condition] = diagnosis.length > 0 ? [] : report.conditions;
  const cards = (/** @type {Note[]} */ notes) => notes.map((note) => noteCard(job, note, dispatch));
  return [
    ...summary,
    ...usage(report, job),
    ...cards(report.notes.filter(pointsIntoProgram)),
    ...mistakeCards(diagnosis, dispatch),
    ...(condition ? [notice("plain", make("strong", {}, text.failuresShare), paragraph(condition.text))] : []),
    ...firstWrongBoard(job, report.counterexample?.input, diff, dispatch),
    ...cards(report.notes.filter((note) => !pointsIntoProgram(note))),
  ];
}
