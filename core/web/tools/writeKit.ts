// Rewrites the kit's bundles from its two projects. Its traces are recorded from the C++ runtime.
import { writeFileSync } from "node:fs";
import { refusedFiles } from "./damage.js";
import { exportOf, inRepository } from "./programs.js";

const tiny = exportOf("conformance/tiny");
const files = [
  ["nodes.json", exportOf("conformance/project")],
  ["tiny.json", tiny],
] as const;
for (const [name, text] of [...files, ...refusedFiles(tiny)]) {
  writeFileSync(inRepository("conformance", name), text);
}
