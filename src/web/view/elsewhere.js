// How to test a program that a browser cannot run: on the server, or on the learner's own machine.

import { LANGUAGES } from "../code/languages.js";
import { block, button, hint } from "../dom.js";
import { fetchText } from "../effects/api.js";
import { toast } from "../effects/clipboard.js";
import { downloadFile } from "../effects/files.js";
import { finishOnServer } from "../state/job.js";
import { text } from "../words.js";

/** @import { Job } from "../state/job.js" */
/** @import { Language } from "../tester/types.js" */
/** @import { Dispatch } from "../types.js" */

const JAVA_DRIVER = "GridJudge.java";

/**
 * Downloads the driver for Java. The server cannot know the prefix below which a proxy serves it, so the page writes its
 * own address into the file. A URL's text has no quote, backslash or line break that could end the string.
 * @param {string} puzzle
 */
async function downloadJavaDriver(puzzle) {
  const source = await fetchText(`${puzzle}/${JAVA_DRIVER}`, new AbortController().signal);
  const { origin, pathname } = new URL(".", location.href);
  downloadFile(
    JAVA_DRIVER,
    source.replace(/(?<=String server = ").*(?=";)/, () => origin + pathname),
  );
}

/**
 * @param {string} puzzle
 * @param {Language} language
 */
export function onYourMachine(puzzle, language) {
  if (language === "java") {
    const download = () => downloadJavaDriver(puzzle).catch(() => toast(text.outages.offline));
    return [hint(text.javaDriver), block(`java ${JAVA_DRIVER} Main.java`), button(text.downloadJavaDriver, download)];
  }
  const program = language === "other" ? "-- ./main" : LANGUAGES[language].file;
  return [hint(text.onYourMachine), block(`gridjudge test ${puzzle} ${program}`)];
}

/**
 * The way to finish a test that the browser could not.
 * @param {Job} job
 * @param {boolean} canServerRunIt
 * @param {Dispatch} dispatch
 */
export function wayToFinish(job, canServerRunIt, dispatch) {
  if (!canServerRunIt || job.isOnServer) return onYourMachine(job.puzzle, job.language);
  return [hint(text.serverCanFinish), button(text.finishOnServer, () => dispatch(finishOnServer(job)))];
}
