// The ESLint settings for the page, the JavaScript launcher, the sample programs and these tests. The paths start at
// the repository's root, because `npm run lint` runs ESLint there.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/web/vendor/**"] },
  js.configs.recommended,
  // The oldest browsers that the page supports have all the syntax of ES2022.
  { files: ["src/web/**", ".ci/bundles/*.js"], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { files: ["src/web/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["src/tester/**", "tests/programs/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // Tests hold functions that run in the page.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
