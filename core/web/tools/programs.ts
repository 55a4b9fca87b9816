// The repository's folders, and the programs that its C++ build makes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const packageFolder = fileURLToPath(new URL("../..", import.meta.url));
export const inRepository = (...path: string[]) => resolve(packageFolder, "../..", ...path);
export const readText = (...path: string[]) => readFileSync(inRepository(...path), "utf8");

/** Gives the standard output, and throws with the standard error unless it exits with 0. */
export function execute(program: string, args: readonly string[], cwd = packageFolder): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

export function built(program: string, ...args: string[]): string {
  const folder = process.env.SANDTABLE_BIN ?? inRepository("build/develop/bin");
  return execute(resolve(folder, program), args);
}

const scratch = mkdtempSync(join(tmpdir(), "sandtable-"));
process.on("exit", () => {
  rmSync(scratch, { recursive: true, force: true });
});

/** A new folder that lasts as long as this process. */
export const temporaryFolder = () => mkdtempSync(join(scratch, "t"));

/** Gives the text of a project's export. */
export function exportOf(project: string, ...options: string[]): string {
  const file = join(temporaryFolder(), "export.json");
  built("sandtable", "export", inRepository(project), "-o", file, ...options);
  return readFileSync(file, "utf8");
}
