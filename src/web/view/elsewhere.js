// How to test a program on the learner's own machine, for what a browser cannot run.

import { LANGUAGES } from "../code/languages.js";
import { block, hint } from "../dom.js";
import { text } from "../words.js";

/** @import { Language } from "../tester/types.js" */

/**
 * @param {string} puzzle
 * @param {Language} language
 */
export function onYourMachine(puzzle, language) {
  const program = language === "other" ? "-- ./main" : LANGUAGES[language].file;
  return [hint(text.onYourMachine), block(`gridjudge test ${puzzle} ${program}`)];
}
