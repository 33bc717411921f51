// The replay alone, which a site can show in a frame. The site posts it a trace, and it makes no request of its own.

import { hint, notice, part } from "./dom.js";
import { VIEWS, numbersIn } from "./puzzles/index.js";
import { integer, list, record } from "./puzzles/shapes.js";
import { AT_START } from "./state/player.js";
import { Stage } from "./view/stage.js";
import { browserLanguage, speak, text } from "./words.js";

/** @import { Game, View } from "./types.js" */

const MAX_CELLS = 1_000_000;
const OUTPUT_SHOWN = 200;

/** @type {{game: Game<any>, view: View<any>} | null} */
let shown = null;
let player = AT_START;
const stage = new Stage(part("stage"), (change) => {
  player = { ...player, ...change };
  stage.show(shown, player);
});

/**
 * Reads a message from the site. The result is null unless it holds an input and a whole trace that fit each other.
 * @param {any} message
 */
function read({ puzzle, input, trace }) {
  const view = VIEWS.get(typeof puzzle === "number" ? String(puzzle) : puzzle);
  if (!view?.inputForm || typeof input !== "string" || input.length > 8 * MAX_CELLS) return null;
  const [header, ...grid] = numbersIn(input);
  const cols = header[view.inputForm.header.indexOf(view.inputForm.cols)];
  if (!(grid.length > 0 && grid.length * cols <= MAX_CELLS) || !list(list(integer, cols), header[0])(grid)) return null;
  const counters = record({ round: integer, points: integer, score: integer });
  const rounds = trace?.rounds;
  if (!list(counters, trace?.total_rounds)(rounds) || !view.roundsShape(grid)(rounds)) return null;
  if (!view.isTraceOf(grid, rounds)) return null;
  return { view, game: { input, header, grid, rounds, score: rounds.at(-1)?.score ?? 0, warnings: [] } };
}

/**
 * @param {unknown} output
 * @param {number} score
 */
function verdict(output, score) {
  if (typeof output !== "string" && typeof output !== "number") return [];
  // `trim` would also take off a byte-order mark, which a judge counts as a part of the output.
  const printed = String(output)
    .split(/\p{White_Space}+/u)
    .filter(Boolean)
    .join(" ");
  if (printed === String(score)) return [notice("good", text.right)];
  const end = printed.length > OUTPUT_SHOWN ? `…${printed.slice(-OUTPUT_SHOWN)}` : printed;
  return [notice("error", text.wrong(score), hint(`${text.yourOutput}: ${end || text.nothing}`))];
}

/** @param {any} message */
function setLanguageAndTheme({ lang, theme }) {
  const isDark = theme === "dark" || (theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  speak(lang === "ko" || lang === "en" ? lang : browserLanguage());
}

onmessage = ({ source, data }) => {
  // A host's page may post other things to all its frames.
  if (source !== parent || !data || !Object.hasOwn(Object(data), "puzzle")) return;
  setLanguageAndTheme(data);
  shown = read(data);
  player = AT_START;
  part("stage").hidden = !shown;
  stage.show(shown, player);
  part("message").replaceChildren(
    ...(shown ? verdict(data.output, shown.game.score) : [notice("error", text.badReplay)]),
  );
};

setLanguageAndTheme({});
part("message").append(hint(text.awaitingReplay));
parent.postMessage("gridjudge:ready", "*");
