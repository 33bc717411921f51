import js from "@eslint/js";
import ts from "typescript-eslint";

// The rules that know the types refuse any use of a value that the generator left as `any`.
export default [
  js.configs.recommended,
  ...ts.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
