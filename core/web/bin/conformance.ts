#!/usr/bin/env node
// Checks this runtime against a folder of NAME.script and NAME.trace files.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { playScript } from "../src/conformance/script.js";

/** Says how a case fails, or gives nothing if it passes. */
function check(folder: string, name: string): string | undefined {
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  try {
    const expected = read(`${name}.trace`).split(/\r?\n/);
    const actual = [...playScript(read(`${name}.script`), read), ""];
    if (expected.at(-1) !== "") expected.push("");
    const line = actual.findIndex((text, index) => text !== expected[index]);
    if (line < 0 && actual.length === expected.length) return undefined;
    const index = line < 0 ? actual.length : line;
    return `line ${index + 1} should be "${expected[index] ?? ""}", but is "${actual[index] ?? ""}"`;
  } catch (error) {
    return (error as Error).message;
  }
}

function main([folder, ...extra]: string[]): number {
  if (folder === undefined || folder.startsWith("-") || extra.length > 0) {
    console.error("Usage: sandtable-conformance FOLDER");
    return 2;
  }
  const scripts = readdirSync(folder).filter((file) => file.endsWith(".script"));
  let passed = 0;
  for (const name of scripts.map((file) => file.slice(0, -".script".length)).sort()) {
    const failure = check(folder, name);
    if (failure === undefined) passed++;
    else console.error(`${name}: ${failure}`);
  }
  console.log(`${passed} of ${scripts.length} scripts give their traces.`);
  return passed > 0 && passed === scripts.length ? 0 : 1;
}

try {
  process.exitCode = main(process.argv.slice(2));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
