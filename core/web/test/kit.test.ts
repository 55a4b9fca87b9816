import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isWorldNode } from "../src/brain/compiler.js";
import type { Node } from "../src/brain/graph.js";
import * as catalogue from "../src/bundle/catalogue.js";
import type { NodeType } from "../src/bundle/specs.js";
import { playScript } from "../src/conformance/script.js";
import { genericFunctions } from "../src/expressions/generic.js";
import { operators } from "../src/expressions/operators.js";
import { worldlyFunctions } from "../src/expressions/worldly.js";
import { loadBundle } from "../src/index.js";
import { refusedFiles } from "../tools/damage.js";
import {
  built,
  exportOf,
  inRepository,
  packageFolder,
  readText,
  temporaryFolder,
} from "../tools/programs.js";
import { readReference } from "../tools/reference.js";
import { copyOf } from "./support.js";

const kit = inRepository("conformance");
const read = (file: string) => readText("conformance", file);
const scripts = readdirSync(kit).filter((file) => file.endsWith(".script"));
const reference = readReference(readText("docs/reference.md"));

function runner(folder: string) {
  const program = join(packageFolder, "dist/bin/conformance.js");
  return spawnSync(process.execPath, [program, folder], { encoding: "utf8" });
}

/** The nodes that end or are taken in some script, and those that they hang below. */
function reachedNodes(): Set<Node> {
  const { graphs } = loadBundle(read("nodes.json"));
  const reached = new Set<Node>();
  function note(_: number, graph: string, id: string): void {
    let node = graphs.get(graph)?.nodes.find((each) => each.id === id);
    for (; node; node = node.parent) reached.add(node);
  }
  for (const script of scripts.map(read).filter((text) => text.includes("bundle nodes.json"))) {
    playScript(script, read, (run) => {
      run.watch(note);
    });
  }
  return reached;
}

test("the runtime gives every trace of the kit", () => {
  const { status, stdout, stderr } = runner(kit);
  assert.equal(stderr, "");
  assert.equal(stdout, `${scripts.length} of ${scripts.length} scripts give their traces.\n`);
  assert.equal(status, 0);
});

test("the C++ runtime gives them too", () => {
  assert.match(
    built("sandtable-conformance", kit),
    new RegExp(`^${scripts.length} scripts passed`),
  );
});

test("1,000 seeded random graphs give the same traces as in C++", () => {
  const folder = temporaryFolder();
  built("sandtable-random-cases", folder, "1000");
  built("sandtable-conformance", "--record", folder);
  const { stdout, stderr } = runner(folder);
  assert.equal(stderr, "");
  assert.equal(stdout, "1000 of 1000 scripts give their traces.\n");
  const traces = readdirSync(folder).filter((file) => file.endsWith(".trace"));
  const texts = new Set(traces.map((file) => readFileSync(join(folder, file), "utf8")));
  assert.ok(texts.size > 990 && [...texts].every((text) => !text.startsWith("refused")));
});

test("the runner fails with no script, and with a trace that differs, is longer or is shorter", () => {
  const folder = temporaryFolder();
  assert.equal(runner(folder).status, 1);
  for (const file of ["tiny.json", "tiny.script"]) cpSync(join(kit, file), join(folder, file));
  const trace = read("tiny.trace");
  for (const wrong of [trace.replace("R", "S"), `${trace}tick 1\n`, "tick 0\n"]) {
    writeFileSync(join(folder, "tiny.trace"), wrong);
    const { status, stderr } = runner(folder);
    assert.match(stderr, /^tiny: line [23] should be/);
    assert.equal(status, 1);
  }
});

test("the kit reaches every node that needs no world, with every choice of its fields", () => {
  const reached = [...reachedNodes()];
  const missed = [];
  for (const [type, { fields }] of Object.entries(reference.nodeSpecs)) {
    if (isWorldNode(type as NodeType)) continue;
    const uses = reached.filter((node) => node.type === type);
    if (uses.length === 0) missed.push(type);
    for (const [name, { of, kind, bindable }] of Object.entries(fields)) {
      const choices = of ?? (kind === "bool" && !bindable ? [true, false] : []);
      const chosen = uses.map(({ json }) => json.member("fields").member(name).value);
      const unused = choices.filter((choice) => !chosen.includes(choice));
      missed.push(...unused.map((choice) => `${type}.${name} = ${choice}`));
    }
  }
  assert.deepEqual(missed, []);
});

test("every other node of the reference has a written contract, as has every world value", () => {
  const contracts = readText("docs/world-nodes.md");
  const types = (Object.keys(reference.nodeSpecs) as NodeType[]).filter(isWorldNode);
  const values = Object.keys(reference.builtInTypes).filter(
    (name) => !/^(self|nobody|time)$/.test(name),
  );
  assert.deepEqual(
    [...types, ...values].filter((name) => !contracts.includes(`\`${name}\``)),
    [],
  );
});

test("the kit works out every operator and function", () => {
  const fields = JSON.stringify([...reachedNodes()].map(({ json }) => json.member("fields").value));
  const names = [...operators.keys(), ...genericFunctions.keys(), ...worldlyFunctions.keys()];
  assert.deepEqual(
    names.filter((name) => !fields.includes(`["${name}",[`)),
    [],
  );
});

test("the kit's bundles are fresh from its projects, which are canonical", () => {
  assert.equal(read("nodes.json"), exportOf("conformance/project"));
  assert.equal(read("tiny.json"), exportOf("conformance/tiny"));
  for (const [name, text] of refusedFiles(read("tiny.json"))) assert.equal(read(name), text, name);
  for (const project of ["conformance/project", "conformance/tiny"]) {
    const report = built("sandtable", "fmt", copyOf(project), "--json");
    assert.deepEqual((JSON.parse(report) as { changed: unknown }).changed, []);
  }
});

test("each damaged bundle is refused, and only those are", () => {
  const refused = scripts.filter((file) =>
    read(file.replace(/script$/, "trace")).startsWith("refused /"),
  );
  assert.deepEqual(
    refused,
    scripts.filter((file) => file.startsWith("refused-")),
  );
});

test("the catalogue is fresh from the reference; `npm run catalogue` makes it so", () => {
  assert.deepEqual({ ...catalogue }, reference);
});
