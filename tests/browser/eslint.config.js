// Patterns are relative to the repository root, where `npm run eslint` runs.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

const HTML_INJECTION_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
  js.configs.recommended,
  {
    // Tests need these too, for the functions that they evaluate in a page.
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...HTML_INJECTION_SINKS.map((property) => ({
          property,
          message: "It parses user text as markup. Use createElement from page/dom.js.",
        })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
);
