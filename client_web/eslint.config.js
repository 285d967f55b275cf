import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    files: ["potion_client/**/*.js"],
    // Safari 15.0 and Chrome 90 parse all of ES2021, but not all of ES2022.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    plugins: { "import-x": importX },
    settings: { lintAllEsApis: true, "import-x/resolver-next": [createNodeResolver()] },
    rules: {
      eqeqeq: ["error", "smart"],
      "import-x/no-cycle": "error",
      // An import that cannot be followed could hide a circle.
      "import-x/no-unresolved": "error",
      "no-restricted-globals": ["error", "structuredClone"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names must stay text: build elements with dom.js.",
        })),
        ...["randomUUID", "subtle", "wakeLock", "serviceWorker", "clipboard"].map((property) => ({
          property,
          message: "Plain http on a LAN is not a secure context.",
        })),
        { property: "showModal", message: "Safari 15.0 has no <dialog>." },
      ],
    },
  },
  {
    // These run on browsers below the floor.
    files: ["potion_client/**/*.es5.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
