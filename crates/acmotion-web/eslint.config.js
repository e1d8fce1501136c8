import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["page/*.js"], ignores: ["page/worker.js"], languageOptions: { globals: globals.browser } },
  { files: ["page/worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["page/*.js"],
    rules: {
      // Names from users' files stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
