import js from "@eslint/js";
import ts from "typescript-eslint";

// The ESLint settings for client.ts. The type-checked rules refuse any use of a value of type `any`, so they catch
// a field for which the generator found no type.
export default [
  js.configs.recommended,
  ...ts.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
