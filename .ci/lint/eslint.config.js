import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  {
    ...js.configs.recommended,
    files: ["**/*.js"],
    // The page's scripts are joined into one, so they share their top-level names.
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { ...css.configs.recommended, files: ["**/*.css"], language: "css/css" },
];
