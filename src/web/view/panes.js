// Shows the cards of the chosen pane. A card lists its panes in `data-panes`.
//
// On a wide screen the pane stands beside the editor. On a narrow one, the style sheet shows either of the two.

import { part, whenChanged } from "../dom.js";
import { showPane } from "../state/navigation.js";
import { PANES } from "../state/state.js";

/** @type {import("../types.js").PageView} */
export function panesView(dispatch) {
  const buttons = [...part("panes").querySelectorAll("button")];
  const cards = [...part("pane").querySelectorAll("section")];
  for (const button of buttons) {
    const pane = PANES.find((pane) => pane === button.value);
    // The editor does not get the focus here, because a phone would then cover it with its keyboard.
    button.onclick = () => dispatch(pane ? showPane(pane) : (state) => ({ ...state, isCodeInFront: true }));
  }
  const narrow = matchMedia("(width < 900px)");
  narrow.onchange = () => dispatch((state) => state);

  const onPane = whenChanged();
  const onFront = whenChanged();
  return ({ puzzle, pane, isCodeInFront }) => {
    const focused = document.activeElement;
    onPane([puzzle, pane], () => {
      part("workspace").dataset.pane = pane;
      for (const card of cards) card.hidden = !card.dataset.panes?.includes(pane);
      part("pane").scrollTop = 0;
    });
    const front = isCodeInFront && narrow.matches ? "code" : pane;
    onFront([front], () => {
      document.body.dataset.front = front;
      for (const button of buttons) button.ariaCurrent = button.value === front ? "true" : null;
      const isFocusHidden = focused !== document.body && focused?.getClientRects().length === 0;
      if (isFocusHidden) cards.find((card) => !card.hidden)?.focus({ preventScroll: true });
    });
  };
}
