// The page: one state, the views that are drawn from it, and the effects that follow it.

import { part } from "./dom.js";
import { address, placeInLink } from "./effects/address.js";
import { testRunner } from "./effects/test-runner.js";
import { fetcher } from "./effects/fetcher.js";
import { acceptDrops } from "./effects/files.js";
import { followOtherTabs, readDrafts, readSetting, writeDrafts, writeSetting } from "./effects/storage.js";
import { actions, initial } from "./state/state.js";
import { briefView } from "./view/brief.js";
import { checksView } from "./view/checks.js";
import { headerView } from "./view/header.js";
import { inputView } from "./view/input.js";
import { pickersView } from "./view/pickers.js";
import { programView } from "./view/program.js";
import { replayView } from "./view/replay.js";
import { browserLanguage } from "./words.js";

/** @import { State } from "./state/state.js" */
/** @import { Dispatch } from "./types.js" */

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const themeOf = () => ((readSetting("theme") ?? (darkSystem.matches ? "dark" : "light")) === "dark" ? "dark" : "light");
const drafts = await readDrafts();
const linked = placeInLink(location.hash || `#puzzle=${readSetting("puzzle")}`);
const language = (readSetting("language") ?? browserLanguage()) === "ko" ? "ko" : "en";

let state = {
  ...initial({ language, theme: themeOf(), puzzle: linked.puzzle, drafts: drafts ?? {} }),
  isUnsaved: !drafts,
};
/** @type {((state: State) => State)[]} */
const queue = [];

/** @type {Dispatch} A change that is made while another is being followed waits its turn. */
function dispatch(change) {
  if (queue.push(change) > 1) return;
  try {
    for (const next of queue) {
      const before = state;
      state = next(state);
      for (const follow of followers) follow(state, before);
      if (next === queue.at(-1)) fetchMissing(state);
    }
  } finally {
    queue.length = 0;
  }
}

/** @type {(state: State, before: State) => Promise<void>} */
async function save(state, before) {
  const isKept = state.puzzle === before.puzzle || writeSetting("puzzle", state.puzzle);
  if (!isKept || (state.drafts !== before.drafts && !(await writeDrafts(state.drafts)))) {
    dispatch(actions.set({ isUnsaved: true }));
  }
}

const views = [headerView, briefView, programView, replayView, inputView, checksView, pickersView];
/** @type {((state: State, before: State) => unknown)[]} */
const followers = [...views.map((view) => view(dispatch)), testRunner(dispatch), address(dispatch), save];
const fetchMissing = fetcher(dispatch);

acceptDrops(dispatch);
followOtherTabs((puzzle, fields) => dispatch(actions.adopt(puzzle, fields)));
darkSystem.onchange = () => dispatch(actions.set({ theme: themeOf() }));
// After a reload the stored input is at least as new as the address's.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const isStoredNewer = arrival?.type === "reload" && !history.state?.recipe && drafts?.[linked.puzzle];
dispatch(actions.open(isStoredNewer ? { puzzle: linked.puzzle, step: linked.step } : (history.state ?? linked)));
document.body.inert = false;
const isStacked = part("stage").offsetTop > part("program-card").offsetTop;
if (isStacked && !history.state && (linked.source || linked.recipe)) part("stage").scrollIntoView();
