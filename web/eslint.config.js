import js from "@eslint/js";
import typescript from "typescript-eslint";

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default typescript.config(
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "no-restricted-properties": ["error", { property: "innerHTML" }] },
  },
  { files: ["*.js"], languageOptions: { globals: readonly("console", "URL") } },
  {
    files: ["bridge/*.js"],
    languageOptions: { globals: readonly("addToLibrary", "Module", "HEAPU8") },
  },
);
