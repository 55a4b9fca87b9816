// Rewrites src/bundle/catalogue.ts from docs/reference.md.
import { readFileSync, writeFileSync } from "node:fs";
import { format } from "prettier";
import { readReference } from "./reference.js";

const tables = readReference(readFileSync("../../docs/reference.md", "utf8"));
const source = [
  "// Generated from docs/reference.md by `npm run catalogue`.",
  ...Object.entries(tables).map(
    ([name, table]) => `export const ${name} = ${JSON.stringify(table)} as const;`,
  ),
].join("\n\n");
writeFileSync(
  "src/bundle/catalogue.ts",
  await format(source, { parser: "typescript", printWidth: 100 }),
);
