// The card that shows the last job: its progress, and then its report, its runs, or why it came to neither.

import { block, find, hint, notice, paragraph, part, whenChanged } from "../dom.js";
import { serverOffers, updateJob } from "../state/job.js";
import { resultOf } from "../state/results.js";
import { codeLanguageOf, codeOf, jobOf } from "../state/state.js";
import { text } from "../words.js";
import { wayToFinish } from "./elsewhere.js";
import { lineLink, verdictLine } from "./report-parts.js";
import { runsReport } from "./runs.js";
import { testReport } from "./report.js";

/** @import { Job } from "../state/job.js" */
/** @import { Values } from "../state/results.js" */
/** @import { Obstacle, Progress } from "../tester/types.js" */
/** @import { Dispatch } from "../types.js" */

/** A compiler's first errors are the real ones, so only this many get a link. */
const MAX_LINKED_ERRORS = 3;

/** @param {Progress} progress */
function progressText({ stage, done = 0, total = 0 }) {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(0);
  if (stage === "download") return `${text.stages.download} ${megabytes(done)} / ${megabytes(total)} MB`;
  return total ? `${text.stages[stage]} ${done}` : text.stages[stage];
}

/**
 * @param {Job} job
 * @param {Obstacle} obstacle
 * @param {Dispatch} dispatch
 */
function obstacleReport(job, { code, detail, lines = [] }, dispatch) {
  const mayBeOurCompiler = code === "compile" && !job.isOnServer && ["c", "cpp"].includes(job.language);
  const words = mayBeOurCompiler ? `${text.obstacles.compile} ${text.trustYourJudge}` : text.obstacles[code];
  const verdicts = { compile: verdictLine("error", "CE", words), unsupported: verdictLine("plain", "SKIP", words) };
  return [
    Reflect.get(verdicts, code) ?? notice("error", words),
    ...lines.slice(0, MAX_LINKED_ERRORS).map((line) => lineLink(job, line, dispatch)),
    ...(detail?.includes("scanf_s") ? [notice("plain", text.visualStudio)] : []),
    ...(detail ? [block(detail)] : []),
  ];
}

/**
 * @param {Job} job
 * @param {Values["reports"] | undefined} reports
 * @param {Dispatch} dispatch
 * @returns {Node[]}
 */
function jobReport(job, reports, dispatch) {
  if (job.obstacle) return obstacleReport(job, job.obstacle, dispatch);
  if (!reports) return [];
  if (reports.length === 0) {
    const inBrowser = job.rewrittenLines ? text.stoppedInFirstRun : text.stoppedBeforeStart;
    return [verdictLine("plain", text.stopped, job.isOnServer ? "" : inBrowser)];
  }
  const { inputs, rewrittenLines = [] } = job;
  const report = inputs ? runsReport(job, inputs, reports, dispatch) : testReport(job, reports[0], dispatch);
  if (rewrittenLines.length === 0) return report;
  return [...report, notice("plain", paragraph(text.rewritten(rewrittenLines.join(", "))))];
}

/**
 * Whether a job has come to no verdict, or has skipped some cases, because of where it ran.
 * @param {Job} job
 * @param {Values["reports"] | undefined} reports
 */
function isUnfinished({ obstacle, inputs, isRunning, isStopped }, reports) {
  if (obstacle) return !["server", "compile"].includes(obstacle.code);
  return !inputs && !isRunning && !isStopped && Boolean(reports?.[0]?.report.skipped);
}

/** @type {import("../types.js").PageView} */
export function resultView(dispatch) {
  const bar = find("progress-bar", HTMLProgressElement);
  const onReport = whenChanged();
  /** @type {object | undefined} The id of the job whose report is shown. */
  let shownId;

  return (state, before) => {
    const job = jobOf(state);
    const reports = resultOf(state, "reports")?.value;
    const isWaiting = Boolean(job && (job.isRunning || (!job.obstacle && !reports)));
    if (!isWaiting && document.activeElement === part("stop")) part("result-card").focus();
    part("progress").hidden = !isWaiting;
    if (job && job.id !== before.job?.id) part("pane").scrollTop = 0;
    part("report").ariaBusy = String(isWaiting);
    if (job && isWaiting) {
      const { done, total } = job.progress;
      part("progress-text").textContent = progressText(job.progress);
      if (total) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
      part("stop").onclick = () => dispatch(updateJob(job.id, { isStopped: true }));
    }
    part("result-card").classList.toggle("has-failure", Boolean(job && !job.inputs && job.outcomes?.[0]?.input));
    part("stale").hidden = !job || (job.language === codeLanguageOf(state) && job.code === codeOf(state));

    // An early report stays until the whole one has come.
    if (job && isWaiting && !reports && job.id === shownId) return;
    onReport([job?.id, job?.obstacle, reports, state.language, state.theme], () => {
      shownId = job?.id;
      const shown = job ? jobReport(job, reports, dispatch) : [hint(text.noJob)];
      if (job && isUnfinished(job, reports))
        shown.push(...wayToFinish(job, serverOffers(state, job.language), dispatch));
      part("report").replaceChildren(...shown);
      const verdicts = part("report").querySelectorAll(":scope > .notice:first-child, .run > summary");
      part("announcement").textContent = Array.from(verdicts, ({ textContent }) => textContent).join(". ");
    });
  };
}
