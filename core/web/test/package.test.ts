// Uses the package as a game would: packed, installed, and by way of the guide.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  built,
  execute,
  exportOf,
  inRepository,
  packageFolder,
  readText,
  temporaryFolder,
} from "../tools/programs.js";
import { writeProject } from "./support.js";

const game = temporaryFolder();
const packed = execute("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", game]);
writeFileSync(join(game, "package.json"), '{"type": "module", "private": true}');
execute("npm", ["install", "--offline", "--no-audit", `./${packed.trim()}`], game);

function blocksOf(language: string): string {
  const blocks = readText("docs/typescript.md").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return Array.from(blocks, ([, named, code]) => (named === language ? code : "")).join("");
}

function compileAndRun(name: string, source: string): string {
  writeFileSync(join(game, `${name}.ts`), source);
  const config = {
    extends: join(packageFolder, "tsconfig.base.json"),
    compilerOptions: { types: ["node"], typeRoots: [join(packageFolder, "node_modules/@types")] },
    files: [`${name}.ts`],
  };
  writeFileSync(join(game, "tsconfig.json"), JSON.stringify(config));
  const compiler = join(packageFolder, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [compiler], {
    cwd: game,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
  return execute(process.execPath, [`${name}.js`], game);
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
  writeFileSync(join(game, "stealth.json"), exportOf("samples/stealth"));
  assert.equal(compileAndRun("guide", blocksOf("ts")), blocksOf("text"));
  assert.match(readFileSync(join(game, "game.sandtrace"), "utf8"), /^{"format":1,"kind":"trace"/);
});

test("generated stubs compile strictly and bind, however awkward the names", () => {
  const names = [
    'Say "hi"',
    "it's */ over",
    "Été",
    "fire",
    "Fire",
    "2nd wind",
    "back\\slash",
    "__proto__",
    "Game",
  ];
  const ports = {
    mood: { name: "mood", type: "enum", enum: "mood" },
    spots: { name: "spots", type: "vector", list: true, port: "in_out" },
    default: { name: "default", type: "int", port: "out" },
  };
  const help = 'Ends a comment */ and "quotes" it,\nover two lines. \\';
  const nodes = names.map((_, i) => [`use${i}`, { type: `custom:node${i}` }] as const);
  const awkward = writeProject(
    {
      enums: { mood: { name: "Mood", options: ["it's fine", "back\\slash"] } },
      custom_nodes: Object.fromEntries(names.map((name, i) => [`node${i}`, { name, help, ports }])),
    },
    {
      "actors/talker.json": { name: "Talker", components: { brain: { graph: "all" } } },
      "graphs/all.json": {
        name: "All",
        root: "root",
        nodes: {
          root: { type: "sequence", children: nodes.map(([id]) => id) },
          ...Object.fromEntries(nodes),
        },
      },
    },
  );
  for (const [name, project] of Object.entries({
    awkward,
    kit: inRepository("conformance/project"),
  })) {
    built(
      "sandtable",
      "export",
      project,
      "-o",
      join(game, `${name}.json`),
      "--stubs",
      "typescript",
    );
  }

  const members = names.map(
    (name) => `[${JSON.stringify(name)}]: { tick: ({ ports }) => said.push(ports.mood) > 0 },`,
  );
  const output = compileAndRun(
    "stubs",
    `
    import { readFileSync } from "node:fs";
    import { loadBundle, Run } from "sandtable";
    import * as awkward from "./awkward-nodes.js";
    import * as kit from "./kit-nodes.js";

    const start = (file: string) => new Run(loadBundle(readFileSync(file, "utf8")));
    const [first, second] = [start("awkward.json"), start("kit.json")];
    const said: ("it's fine" | "back\\\\slash")[] = [];
    awkward.bindGameNodes(first, { ${members.join("\n")} });
    first.spawn("talker");
    first.step();
    kit.bindGameNodes(second, new Proxy({} as kit.GameNodes, { get: () => ({ tick: () => true }) }));
    console.log(JSON.stringify([said, first.unbound.customNodes, second.unbound.customNodes]));

    export function misuse(ports: kit.CopyIntPorts): void {
      // @ts-expect-error An input cannot be set.
      ports.from = 1;
      // @ts-expect-error An int is no text.
      ports.to = "one";
    }`,
  );
  assert.deepEqual(JSON.parse(output), [names.map(() => "it's fine"), [], []]);
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(readText("core/web/package-lock.json"), /"resolved"/);
});
