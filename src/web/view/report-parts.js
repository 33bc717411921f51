// The pieces that the reports of Test and of Run share.

import { lineNow, linesOf } from "../code/lines.js";
import { block, button, hint, make, notice, paragraph } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { chooseLanguage } from "../state/editing.js";
import { showCode, showInReplay } from "../state/navigation.js";
import { codeOf } from "../state/state.js";
import { text } from "../words.js";
import { comparison } from "./comparison.js";

/** @import { Job } from "../state/job.js" */
/** @import { Diff, Dispatch, Note } from "../types.js" */

/** Of a longer input, only the first line is shown. */
const MAX_INPUT_SHOWN = 1500;

/**
 * @param {"good" | "error" | "plain"} tone
 * @param {string} verdict
 * @param {string} words
 */
export const verdictLine = (tone, verdict, words) =>
  notice(tone, paragraph(make("strong", { className: "verdict" }, verdict), ` ${words}`));

/** @type {(label: string, content: string) => HTMLElement} */
export const labelled = (label, content) => make("div", {}, hint(label), block(content));

/** @param {string} input */
export const shortenedInput = (input) =>
  input.length > MAX_INPUT_SHOWN ? `${input.slice(0, input.indexOf("\n"))}\n…` : input;

/**
 * A line of the job's code, which takes the editor there when it is clicked.
 * @param {Job} job
 * @param {number} line
 * @param {Dispatch} dispatch
 */
export function lineLink({ code, language }, line, dispatch) {
  const goThere = () => {
    dispatch(chooseLanguage(language));
    dispatch((state) => showCode(lineNow(code, codeOf(state), line) ?? line)(state));
  };
  const link = Object.assign(button("", goThere), { className: "line-link code", title: text.goToLine(line) });
  link.append(make("span", {}, String(line)), " ", linesOf(code)[line - 1]?.trim() ?? "");
  return link;
}

/**
 * One of the server's notes. Any lines after its first are an input.
 * @param {Job} job
 * @param {Note} note
 * @param {Dispatch} dispatch
 */
export function noteCard(job, { detail, line }, dispatch) {
  const [sentence, ...input] = detail.split("\n");
  return notice(
    "plain",
    paragraph(sentence.charAt(0).toUpperCase() + sentence.slice(1)),
    ...(line ? [lineLink(job, line, dispatch)] : []),
    ...(input.length > 0 ? [block(input.join("\n"))] : []),
  );
}

/**
 * Shows the first wrong board, if the program printed one for this input.
 * @param {Job} job
 * @param {string | undefined} input
 * @param {Diff | null} diff
 * @param {Dispatch} dispatch
 */
export function firstWrongBoard(job, input, diff, dispatch) {
  if (!input || !diff?.first_difference?.actual) return [];
  return comparison(diff, viewOf(job.puzzle), (step) => dispatch(showInReplay({ text: input, from: "failure" }, step)));
}
