import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "target", "extension/generated"] },
  js.configs.recommended,
  {
    files: ["extension/src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  // Tests run in Node, and hand functions to pages and to the extension.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser, chrome: "readonly" } } },
);
