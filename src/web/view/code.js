// The card with the code: its language, the editor with the marks of the last job, and the buttons Run and Test.

import { LANGUAGES, LANGUAGE_IDS, isWholeProgram, otherLanguageOf, runsHere } from "../code/languages.js";
import { lineNow } from "../code/lines.js";
import { button, find, notice, part, whenChanged } from "../dom.js";
import { chooseLanguage, copyToItsLanguage } from "../state/editing.js";
import { canRunHere, startRun, startTest, testsOnServer } from "../state/job.js";
import { resultOf } from "../state/results.js";
import { codeLanguageOf, codeOf, draftOf, jobOf, set } from "../state/state.js";
import { text } from "../words.js";
import { onYourMachine } from "./elsewhere.js";
import { TextBox } from "./text-box.js";

/** @import { Mark } from "../editor/marks.js" */
/** @import { State } from "../state/state.js" */
/** @import { Language } from "../tester/types.js" */
/** @import { Dispatch } from "../types.js" */

/** @param {Language} language */
const nameOf = (language) => LANGUAGES[language].name || text.otherCode;

/**
 * The lines that the last job found at fault, wherever she has moved them since.
 * @param {State} state
 * @returns {Mark[]}
 */
function marksOf(state) {
  const job = jobOf(state);
  if (job?.language !== codeLanguageOf(state)) return [];
  const { obstacle } = job;
  const notes = (resultOf(state, "reports")?.value ?? []).flatMap(({ report }) => report.notes);
  const faults = obstacle ? (obstacle.lines ?? []).map((line) => ({ line, detail: obstacle.detail ?? "" })) : notes;
  return faults.flatMap(({ line: testedLine, detail }) => {
    const line = testedLine && lineNow(job.code, codeOf(state), testedLine);
    return line ? [{ line, message: detail }] : [];
  });
}

/**
 * Says if the code seems to be in another language, or in one that a browser cannot run.
 * @param {State} state
 * @param {Language | null} otherLanguage
 * @param {Dispatch} dispatch
 */
function languageNotes(state, otherLanguage, dispatch) {
  const language = codeLanguageOf(state);
  const notes = testsOnServer(state) ? [notice("plain", text.sentToServer)] : [];
  if (otherLanguage) {
    const name = nameOf(otherLanguage);
    const switcher = button(text.switchLanguage(name), () => dispatch(copyToItsLanguage));
    notes.push(notice("plain", text.looksLike(name), switcher));
  } else if (!runsHere(language) && !testsOnServer(state)) {
    notes.push(notice("plain", text.runsElsewhere, ...onYourMachine(state.puzzle, language)));
  }
  return notes;
}

/** @type {import("../types.js").PageView} */
export function codeView(dispatch) {
  const box = new TextBox("code", "code", dispatch);
  const choice = find("code-language", HTMLSelectElement);
  const run = find("run", HTMLButtonElement);
  const test = find("test", HTMLButtonElement);
  choice.onchange = () => dispatch(chooseLanguage(/** @type {Language} */ (choice.value)));
  run.onclick = () => dispatch(startRun);
  test.onclick = () => dispatch(startTest);
  part("code-box").addEventListener("focusin", () => dispatch(set({ isWriting: true })));

  const onWords = whenChanged();
  const onCode = whenChanged();
  const onNotes = whenChanged();
  return (state, before) => {
    const language = codeLanguageOf(state);
    const code = codeOf(state);
    const isStarter = draftOf(state)[language] === null;
    box.show(state, {
      field: language,
      value: code,
      label: text.codeTitle,
      hint: text.codeHint,
      marks: marksOf(state),
      fileName: LANGUAGES[language].file,
      replacedBy: (pasted, coversAll) =>
        (isStarter || coversAll) && isWholeProgram(pasted) ? (otherLanguageOf(pasted, language) ?? language) : null,
    });
    if (state.editorRequest && state.editorRequest !== before.editorRequest) {
      if (state.editorRequest.line) box.editor.goToLine(state.editorRequest.line);
      box.editor.view.focus();
    }

    onWords([text], () => {
      choice.replaceChildren(...LANGUAGE_IDS.map((id) => new Option(nameOf(id), id)));
      run.title = text.runHint;
      test.title = text.testHint;
    });
    choice.value = language;
    const isSent = testsOnServer(state);
    run.disabled = !canRunHere(state);
    test.disabled = run.disabled && !isSent;
    onCode([state.puzzle, code, language, isSent, text], () => {
      const otherLanguage = isWholeProgram(code) && language !== "other" ? otherLanguageOf(code, language) : null;
      onNotes([state.puzzle, language, otherLanguage, isSent, text], () =>
        part("code-notes").replaceChildren(...languageNotes(state, otherLanguage, dispatch)),
      );
    });
  };
}
