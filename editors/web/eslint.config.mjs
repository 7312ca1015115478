import js from "@eslint/js";
import tseslint from "typescript-eslint";
import { rules } from "../eslint.rules.mjs";

const project = ["tsconfig.json", "test/tsconfig.json"];

export default tseslint.config({ ignores: ["dist"] }, js.configs.recommended, {
  files: ["**/*.ts"],
  extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
  languageOptions: { parserOptions: { project, tsconfigRootDir: import.meta.dirname } },
  rules,
});
