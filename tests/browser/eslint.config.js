// The ESLint settings for the page, the JavaScript launcher, the sample programs and these tests. The paths start at
// the repository's root, because `npm run lint` runs ESLint there.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["src/tester/**", "tests/programs/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // Tests hold functions that run in the page.
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
