// Tile colours. They are light enough for dark text, in either theme.

const COLORS = [
  "#f59a8f",
  "#7fb9f5",
  "#f7d060",
  "#7fd6a4",
  "#c5a3f5",
  "#f7b072",
  "#6fd8dd",
  "#f5a3cf",
  "#c0d96b",
  "#b4bdd4",
  "#d9b68f",
];

export const RAINBOW = ["#ffb3ab", "#ffe08a", "#a8ecc1", "#a5d3ff", "#dcc2ff"];
export const LIT_SIDE = "#c81e2e";
export const TILE_TEXT = "#161a26";

/** @param {number} value */
export const colorOf = (value) => COLORS[Math.abs(value - 1) % COLORS.length];

/** The page's colours, as the style sheet has them now. */
export function themeColors() {
  const style = getComputedStyle(document.documentElement);
  const [card, well, ink, accent, bad, black] = ["card", "well", "ink", "accent", "bad", "black-block"].map((name) =>
    style.getPropertyValue(`--${name}`).trim(),
  );
  return { card, well, ink, accent, bad, black };
}
