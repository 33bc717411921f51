// Checks that the page uses no browser API, and no method of JavaScript, that one of the oldest browsers lacks.
//
// ESLint's plugins for this go by names alone, and so miss calls such as `AbortSignal.any` and `context.reset`. This
// asks TypeScript what each name belongs to, and looks that up in MDN's compatibility data.
//
//   node tests/browser/lint-apis.js

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { OLDEST_BROWSERS } from "./oldest-browsers.js";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const config = ts.getParsedCommandLineOfConfigFile(
  fileURLToPath(new URL("tsconfig.json", import.meta.url)),
  {},
  ts.sys,
);
const program = ts.createProgram(config.fileNames, config.options);
const checker = program.getTypeChecker();

const isBuiltIn = (symbol) =>
  symbol?.declarations?.some((declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile()));

/** MDN's entry for a name in the source, if it has one. */
function entryFor(name) {
  const symbol = checker.getSymbolAtLocation(name);
  if (!isBuiltIn(symbol)) return undefined;
  const { parent, text } = name;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== name) return api[text] ?? api.Window[text];
  // MDN lists a member under the interface that declares it, or under the one that mixes it in.
  const objectType = checker.getNonNullableType(checker.getTypeAtLocation(parent.expression));
  const owners = [symbol.parent?.name, objectType.symbol?.name, parent.expression.getText()];
  const entries = owners.map((owner) => api[owner] ?? javascript.builtins[owner]);
  return entries.map((entry) => entry?.[text] ?? entry?.[`${text}_static`]).find(Boolean);
}

function browsersThatLack({ __compat: { support } }) {
  const has = (browser) =>
    [support[browser]]
      .flat()
      .some(
        ({ version_added: since, flags, prefix }) => !flags && !prefix && versionOf(since) <= OLDEST_BROWSERS[browser],
      );
  return Object.keys(OLDEST_BROWSERS).filter((browser) => !has(browser));
}

/** A version is such as "16.4" or "≤37". It is false if the browser never had the feature. */
const versionOf = (text) => parseFloat(String(text).replace("≤", ""));

function check(node, file) {
  const entry = ts.isIdentifier(node) ? entryFor(node) : undefined;
  const lacking = entry ? browsersThatLack(entry) : [];
  if (lacking.length > 0) {
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    console.error(`${file.fileName}:${line}: ${node.text} is missing in the oldest ${lacking.join(" and ")}`);
    process.exitCode = 1;
  }
  ts.forEachChild(node, (child) => check(child, file));
}

for (const name of config.fileNames) check(program.getSourceFile(name), program.getSourceFile(name));
