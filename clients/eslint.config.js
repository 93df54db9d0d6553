import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Build elements with h()." })),
      ],
    },
  },
  { files: ["js/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["web/**"], ignores: ["web/protocol/**"], languageOptions: { globals: globals.browser } },
  // The protocol code runs in both places.
  { files: ["web/protocol/**"], languageOptions: { globals: globals["shared-node-browser"] } },
];
