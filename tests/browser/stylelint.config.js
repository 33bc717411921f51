// The Stylelint settings for the page's style sheets.

import { OLDEST_BROWSERS } from "./oldest-browsers.js";

const browserslist = Object.entries(OLDEST_BROWSERS).map(
  ([browser, version]) => `${browser.replace("safari_ios", "ios_saf")} ${version}`,
);

export default {
  extends: "stylelint-config-recommended",
  plugins: ["stylelint-browser-compat"],
  rules: {
    "no-descending-specificity": null,
    "plugin/browser-compat": [true, { browserslist, allow: { partialImplementation: true } }],
  },
};
