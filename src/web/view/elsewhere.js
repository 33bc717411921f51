// How to test a program on the learner's own machine, for what a browser cannot run.

import { LANGUAGES } from "../code/languages.js";
import { block, button, hint } from "../dom.js";
import { fetchText } from "../effects/api.js";
import { toast } from "../effects/clipboard.js";
import { downloadFile } from "../effects/files.js";
import { text } from "../words.js";

/** @import { Language } from "../tester/types.js" */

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
