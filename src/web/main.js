// Wires the page together: one puzzle and one input at a time.

import { attempt, call, solve } from "./api.js";
import { clearChecks, setUpChecks } from "./checks.js";
import { hint, make, notice, paragraph, part } from "./dom.js";
import { Editor } from "./editor.js";
import { Pickers } from "./pickers.js";
import { Replay } from "./replay.js";
import { language, switchLanguage, switchTheme, text, translatePage } from "./settings.js";
import { copyCurl, copyLink, placeInAddress, showInAddress } from "./share.js";

/** @import { Game, Mistake, Pos, Puzzle, Source, View } from "./types.js" */

/** @type {(Puzzle & {view: View<any>}) | null} */
let puzzle = null;
/** The language that the puzzle's texts were fetched in. */
let puzzleLanguage = "";
/** @type {Source | null} */
let source = null;
/** @type {Game<any> | null} Null while the input is being solved, or is wrong. */
let game = null;
/** Counts loads, so that a slow answer cannot replace a later one. */
let latest = 0;

const place = () => ({ puzzle: puzzle?.id ?? "", source, step: replay.index });
const replay = new Replay({ onStep: () => showInAddress(place()), onEdit: editCell });
const editor = new Editor({
  onText: (input) => load({ source: { input }, typed: true }),
  onFile: async (file) => load({ source: { input: await file.text() }, file }),
});
const pickers = new Pickers({ onSource: (source) => load({ source, reveal: true }), onMistake: openCounterexample });

/**
 * @typedef {object} Load
 * @property {string} [puzzle] By default the current one.
 * @property {Source | null} source Null for the puzzle's example.
 * @property {number} [step]
 * @property {boolean} [typed] The editor holds the text already, and must be left alone.
 * @property {File} [file] Sent as it is, since the server knows its encodings.
 * @property {Node} [note]
 * @property {boolean} [reveal] Scrolls to the board.
 */

/** @param {Load} wanted */
function load(wanted) {
  const turn = ++latest;
  const notes = part("input-notes");
  const task = async () => {
    const id = wanted.puzzle ?? puzzle?.id ?? "";
    const about = puzzle?.id === id && puzzleLanguage === language ? puzzle : await openPuzzle(id, turn);
    if (turn !== latest) return;
    const from = (source = wanted.source ?? { input: about.example.input });
    game = null;
    clearChecks();
    const description = pickers.reflect(from);
    if ("input" in from && !wanted.typed) editor.show(from.input);

    const solved = await solve(about.id, wanted.file ?? (await inputOf(about.id, from)));
    if (turn !== latest) return;
    game = solved;
    if (wanted.file) source = { input: solved.input };
    if (wanted.file || !("input" in from)) editor.show(solved.input);
    const warnings = solved.warnings.map(({ detail }) => notice("plain", detail));
    notes.replaceChildren(...warnings, wanted.note ?? hint(description ?? text.inputHint));
    part("boards").classList.remove("stale");
    replay.load(solved, about.view, wanted.step ?? 0);
    if (wanted.reveal) revealStage();
  };
  attempt(task, (refusal) => {
    if (turn !== latest) return;
    notes.replaceChildren(notice("error", refusal.message));
    editor.markLine(refusal.line);
    part("boards").classList.add("stale");
  });
}

/**
 * @param {string} id An unknown one opens the first puzzle.
 * @param {number} turn
 */
async function openPuzzle(id, turn) {
  /** @type {{puzzles: {id: string, title: string}[]}} */
  const { puzzles } = await call("puzzles");
  const chosen = puzzles.find((each) => each.id === id) ?? puzzles[0];
  /** @type {[Puzzle, {cases: import("./pickers.js").Case[]}, {view: View<any>}]} */
  const [description, { cases }, { view }] = await Promise.all([
    call(chosen.id),
    call(`${chosen.id}/cases`),
    import(`./puzzles/${chosen.id}.js`),
  ]);
  const about = { ...description, view };
  if (turn !== latest) return about;

  [puzzle, puzzleLanguage] = [about, language];
  const tabs = part("puzzles");
  const hadFocus = tabs.contains(document.activeElement);
  const buttons = puzzles.map((each) => {
    const onclick = () => each !== chosen && load({ puzzle: each.id, source: null });
    return make(
      "button",
      { onclick, ariaCurrent: each === chosen ? "page" : null },
      each.title,
      make("small", {}, each.id),
    );
  });
  tabs.replaceChildren(...buttons);
  if (hadFocus) buttons[puzzles.indexOf(chosen)].focus();
  part("rules").replaceChildren(...about.rules.map((rule) => paragraph(rule)));
  pickers.offer(about, cases);
  document.title = `${about.title} · gridjudge`;
  return about;
}

/**
 * @param {string} id
 * @param {Source} from
 * @returns {Promise<string>}
 */
async function inputOf(id, from) {
  if ("input" in from) return from.input;
  const [path, query] =
    "case" in from ? [`cases/${encodeURIComponent(from.case)}`, { seed: from.seed }] : ["generate", from];
  return (await call(`${id}/${path}`, query)).input;
}

/**
 * Moves a cell to its next or previous value.
 * @param {Pos} cell
 * @param {number} change
 */
function editCell([row, col], change) {
  // The shown game, which takes further clicks while the last one is still being solved.
  const shown = replay.loaded?.game;
  if (!puzzle || !shown || part("boards").classList.contains("stale")) return;
  const { contest } = puzzle.limits;
  const values = (puzzle.view.highestValue?.(shown.header) ?? contest.max_value) - contest.min_value + 1;
  shown.grid[row][col] = contest.min_value + ((shown.grid[row][col] - contest.min_value + change + values) % values);
  const input = [shown.header, ...shown.grid].map((numbers) => `${numbers.join(" ")}\n`).join("");
  load({ source: { input }, step: replay.index });
}

/** @param {Mistake} mistake */
function openCounterexample({ title, hint, counterexample: { input, expected, output } }) {
  const note = notice(
    "plain",
    make("strong", {}, title),
    paragraph(text.mistakeScores(expected, output)),
    paragraph(hint),
  );
  load({ source: { input }, note, reveal: true });
}

function revealStage() {
  part("stage").scrollIntoView({ block: "nearest" });
}

setUpChecks({
  current: () => puzzle && game && { puzzle: puzzle.id, input: game.input },
  onMistake: openCounterexample,
  onDifference(difference) {
    replay.showDifference(difference);
    revealStage();
  },
});
part("theme").onclick = switchTheme;
part("language").onclick = () => {
  switchLanguage();
  load({ source, step: replay.index, typed: true });
};
part("copy-link").onclick = () => copyLink(place());
part("copy-curl").onclick = () => puzzle && game && copyCurl(puzzle.id, game.input);
window.onhashchange = () => load(placeInAddress());

translatePage();
replay.setPlaying(false);
load(placeInAddress());
