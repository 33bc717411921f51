// Starts the page. It has one state. An action makes the next state from it, and then every view is drawn and every
// effect is updated.

import { address, placeOnArrival } from "./effects/address.js";
import { fetcher } from "./effects/fetcher.js";
import { acceptDrops } from "./effects/files.js";
import { jobRunner, runtimeWarmer } from "./effects/job-runner.js";
import { followShortcuts } from "./effects/shortcuts.js";
import { followOtherTabs, readDrafts, readSetting, writeDrafts, writeSetting } from "./effects/storage.js";
import { adopt } from "./state/editing.js";
import { open } from "./state/navigation.js";
import { leaveUnknownPuzzle } from "./state/results.js";
import { initial, set } from "./state/state.js";
import { checksView } from "./view/checks.js";
import { codeView } from "./view/code.js";
import { headerView } from "./view/header.js";
import { inputView } from "./view/input.js";
import { panesView } from "./view/panes.js";
import { pickersView } from "./view/pickers.js";
import { problemView } from "./view/problem.js";
import { replayView } from "./view/replay.js";
import { resultView } from "./view/result.js";
import { browserLanguage } from "./words.js";

/** @import { Action, State } from "./state/state.js" */
/** @import { Dispatch } from "./types.js" */

/** The header comes first, as it sets the language of the words. The panes come next, as only what is shown takes focus. */
const VIEWS = [
  headerView,
  panesView,
  problemView,
  codeView,
  resultView,
  inputView,
  replayView,
  checksView,
  pickersView,
];

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const themeOf = () => ((readSetting("theme") ?? (darkSystem.matches ? "dark" : "light")) === "dark" ? "dark" : "light");
const drafts = await readDrafts();
const place = placeOnArrival(readSetting("puzzle") ?? "");

let state = initial({
  language: (readSetting("language") ?? browserLanguage()) === "ko" ? "ko" : "en",
  theme: themeOf(),
  puzzle: place.puzzle,
  drafts: drafts ?? {},
  isUnsaved: !drafts,
});
/** @type {Action[]} */
const queue = [];

/** @type {Dispatch} An action that comes while the page is being updated waits for its turn. */
function dispatch(action) {
  if (queue.push(action) > 1) return;
  try {
    for (const next of queue) {
      const before = state;
      state = leaveUnknownPuzzle(next(state));
      for (const follow of followers) follow(state, before);
      if (next === queue.at(-1)) fetchMissing(state);
    }
  } finally {
    queue.length = 0;
  }
}

/** @type {(state: State, before: State) => Promise<void>} */
async function save(state, before) {
  const isPuzzleKept = state.puzzle === before.puzzle || writeSetting("puzzle", state.puzzle);
  const areDraftsKept = state.drafts === before.drafts || (await writeDrafts(state.drafts));
  if (!isPuzzleKept || !areDraftsKept) dispatch(set({ isUnsaved: true }));
}

/** @type {((state: State, before: State) => unknown)[]} */
const followers = [
  ...VIEWS.map((view) => view(dispatch)),
  jobRunner(dispatch),
  runtimeWarmer(),
  address(dispatch),
  save,
];
const fetchMissing = fetcher(dispatch);

acceptDrops(dispatch);
followShortcuts(dispatch);
followOtherTabs((puzzle, stored) => dispatch(adopt(puzzle, stored)));
darkSystem.onchange = () => dispatch(set({ theme: themeOf() }));
dispatch(open(place));
document.body.inert = false;
