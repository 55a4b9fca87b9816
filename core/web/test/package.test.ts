// Uses the package as a game would: packed, installed, and by way of the guide.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  execute,
  exportOf,
  inRepository,
  packageFolder,
  readText,
  temporaryFolder,
} from "../tools/programs.js";

const game = temporaryFolder();
const packed = execute("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", game]);
writeFileSync(join(game, "package.json"), '{"type": "module", "private": true}');
execute("npm", ["install", "--offline", "--no-audit", `./${packed.trim()}`], game);

function blocksOf(language: string): string {
  const blocks = readText("docs/typescript.md").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return Array.from(blocks, ([, named, code]) => (named === language ? code : "")).join("");
}

test("the package brings no other with it", () => {
  const installed = execute("npm", ["ls", "--all", "--parseable"], game).trim().split("\n");
  assert.deepEqual(
    installed.slice(1).map((path) => path.split(/[\\/]/).pop()),
    ["sandtable"],
  );
});

test("the package's program checks a kit", () => {
  const program = join(game, "node_modules/.bin/sandtable-conformance");
  assert.match(execute(program, [inRepository("conformance")]), /^(\d+) of \1 scripts/);
});

test("the guide's code compiles strictly, and prints what the guide says", () => {
  writeFileSync(join(game, "guide.ts"), blocksOf("ts"));
  writeFileSync(join(game, "stealth.json"), exportOf("samples/stealth"));
  const config = {
    extends: join(packageFolder, "tsconfig.base.json"),
    compilerOptions: { types: ["node"], typeRoots: [join(packageFolder, "node_modules/@types")] },
    files: ["guide.ts"],
  };
  writeFileSync(join(game, "tsconfig.json"), JSON.stringify(config));
  execute(process.execPath, [join(packageFolder, "node_modules/typescript/bin/tsc")], game);
  assert.equal(execute(process.execPath, ["guide.js"], game), blocksOf("text"));
  assert.match(readFileSync(join(game, "game.sandtrace"), "utf8"), /^{"format":1,"kind":"trace"/);
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(readText("core/web/package-lock.json"), /"resolved"/);
});
