// For all of the project's JavaScript. scripts/lint runs it from the project's root.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "max-lines-per-function": ["error", 80],
      // Names from users' files must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["tests/**", "bench/**", "bindings/js/command/**"], languageOptions: { globals: globals.node } },
  // The generator imports all that a struct could need.
  { files: ["bindings/js/src/raw.js"], rules: { "no-unused-vars": "off" } },
];
