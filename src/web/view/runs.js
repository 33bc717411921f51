// The report of Run: for each input, what the program printed and what it should have.

import { hint, make, notice } from "../dom.js";
import { text } from "../words.js";
import { firstWrongBoard, labelled, noteCard, shortenedInput } from "./report-parts.js";

/** @import { Job } from "../state/job.js" */
/** @import { Values } from "../state/results.js" */
/** @import { RunInput } from "../tester/types.js" */
/** @import { Dispatch } from "../types.js" */

/** Of a longer output, this many characters are shown from each end. */
const MAX_SHOWN_FROM_AN_END = 20_000;

/** @param {string} printed */
function shortenedOutput(printed) {
  if (printed.length <= 2 * MAX_SHOWN_FROM_AN_END) return printed.trimEnd();
  return `${printed.slice(0, MAX_SHOWN_FROM_AN_END)}\n…\n${printed.slice(-MAX_SHOWN_FROM_AN_END).trimEnd()}`;
}

/**
 * Each input is a section that can be folded. The first one that fails is open, or else the first of all.
 * @param {Job} job
 * @param {RunInput[]} inputs
 * @param {Values["reports"]} reports
 * @param {Dispatch} dispatch
 * @returns {Node[]}
 */
export function runsReport(job, inputs, reports, dispatch) {
  // To the server, a run is a test that was ended after one case, and so is never fully tested.
  const verdicts = reports.map(({ report }) =>
    report.verdict === "SKIP" && report.passed > 0 ? "AC" : report.verdict,
  );
  const firstFailure = verdicts.findIndex((verdict) => verdict !== "AC");
  const nameOfBoxInput = job.sourceAtStart?.by ? text.yourInput : text.shownInput;
  const sections = reports.map(({ report: { notes }, diff }, index) => {
    const verdict = verdicts[index];
    const { text: input, expected, sample } = inputs[index];
    const { output = "", stderr = "" } = job.outcomes?.[index] ?? {};
    const tone = verdict === "AC" ? "good" : verdict === "SKIP" ? "plain" : "error";
    const badge = make("strong", { className: `badge ${tone}` }, verdict);
    const shownOutput = verdict === "TLE" && !output ? text.outputLost : shortenedOutput(output) || text.nothing;
    const printed = labelled(text.yourOutput, shownOutput);
    // An output with debug prints needs the whole width.
    const isLong = shownOutput.includes("\n");
    const answers = [labelled(text.answer, String(expected)), ...(isLong ? [] : [printed])];
    const ownNotes = notes.filter(({ code }) => code !== "untested" && code !== "unmeasured");
    return make(
      "details",
      { className: "run", open: index === Math.max(0, firstFailure) },
      make("summary", {}, badge, " ", sample ? text.sample(sample) : nameOfBoxInput),
      make(
        "div",
        { className: "stack" },
        make(
          "div",
          { className: "pair even" },
          labelled(text.input, shortenedInput(input)),
          make("div", { className: "stack" }, ...answers),
        ),
        ...(isLong ? [printed] : []),
        ...(stderr ? [labelled(text.stderr, shortenedOutput(stderr))] : []),
        ...ownNotes.map((note) => noteCard(job, note, dispatch)),
        ...firstWrongBoard(job, input, diff, dispatch),
      ),
    );
  });
  const hasPassedAll = firstFailure < 0 && reports.length === inputs.length;
  const leftOut = job.leftOut ? [notice("error", text.inputLeftOut(job.leftOut))] : [];
  return [...leftOut, ...sections, ...(hasPassedAll ? [hint(text.nowTest)] : [])];
}
