// The oldest browsers that the page supports, by their names in MDN's compatibility data. old-browser.js turns away
// older ones, and three linters keep the page within these: ESLint for its syntax, lint-apis.js for the APIs that it
// calls, and Stylelint for its CSS.

export const OLDEST_BROWSERS = { safari: 16.4, safari_ios: 16.4, chrome: 109, firefox: 119 };
