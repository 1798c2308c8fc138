import js from "@eslint/js";
import typescript from "typescript-eslint";

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

// The modules of src, from the lowest layer up. Each may import only from the layers before its own.
const layers = [
  ["address", "dom", "protocol"],
  ["language", "match", "worker"],
  ["board", "field", "solver"],
  ["edges-box", "traces", "view"],
  ["law-display", "match-display", "misere-display", "position-form", "table-display"],
  ["explore-view", "play-view", "solve-view"],
  ["main"],
];

function importsOnly(modules) {
  const regex = `^(?!\\./(${modules.join("|")})$)`;
  const message = "A module imports only from the layers below it; see eslint.config.js.";
  return { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] };
}

export default typescript.config(
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "no-restricted-properties": ["error", { property: "innerHTML" }], ...importsOnly([]) },
  },
  layers.map((modules, height) => ({
    files: modules.map((name) => `src/${name}.ts`),
    rules: importsOnly(layers.slice(0, height).flat()),
  })),
  { files: ["*.js"], languageOptions: { globals: readonly("console", "URL") } },
  {
    files: ["bridge/*.js"],
    languageOptions: { globals: readonly("addToLibrary", "Module", "HEAPU8") },
  },
);
