import assert from "node:assert/strict";
import { test } from "node:test";
import { BundleError, loadBundle, NavMesh, Run } from "../src/index.js";
import { spoil } from "../tools/damage.js";
import { exportOf, readText } from "../tools/programs.js";
import { fractions, samples, vector } from "./support.js";

const tiny = readText("conformance/tiny.json");

function refuses(text: string, path: string | RegExp, message: RegExp): void {
  assert.throws(() => loadBundle(text), { name: "BundleError", path, message });
}

const node = (id: string, type: string, fields: object, children: number[] = []) => {
  return { id, name: id, type, fields, ports: [], children };
};

/** Graphs that each run the next `uses` times. */
function chain(length: number, uses: number): string {
  const graphs = Array.from({ length }, (_, index) => {
    const children = Array.from({ length: uses }, (_, use) => use + 1);
    const leaf = (use: number) =>
      index + 1 < length
        ? node(`use${use}`, "subgraph", { graph: `g${index + 1}` })
        : node(`use${use}`, "condition", { value: true });
    const nodes = [node("root", "sequence", {}, children), ...children.map(leaf)];
    return { id: `g${index}`, name: "G", kind: "behaviour_tree", keys: [], nodes };
  });
  return spoil(tiny, { "/graphs": graphs, "/archetypes/0/components/brain/graph": "g0" });
}

function pointersIn(value: unknown, pointer = ""): string[] {
  const members = typeof value === "object" && value ? Object.entries(value) : [];
  return members.flatMap(([key, inner]) => [
    `${pointer}/${key}`,
    ...pointersIn(inner, `${pointer}/${key}`),
  ]);
}

test("every sample runs with nothing bound, and lists as unbound what its export says", () => {
  for (const sample of samples) {
    const bundle = loadBundle(exportOf(`samples/${sample}`));
    for (const [id, level] of bundle.levels) {
      const run = new Run(bundle, { level: id });
      for (let tick = 0; tick < 30; tick++) run.step();
      assert.deepEqual(
        run.actors.map((actor) => actor.id),
        level.actors.map((actor) => actor.id),
      );
    }
    const { customNodes, worldNodes, worldValues } = new Run(bundle).unbound;
    assert.deepEqual((bundle.json as { game_supplies: unknown }).game_supplies, {
      custom_nodes: customNodes,
      world_nodes: worldNodes,
      world_values: worldValues,
    });
  }
});

test("a byte order mark and carriage returns change nothing", () => {
  const windows = loadBundle(`\uFEFF${tiny.replaceAll("\n", "\r\n")}`);
  assert.equal(windows.checksum, loadBundle(tiny).checksum);
});

test("a newer format is refused by name, whatever else has changed in it", () => {
  refuses('{"format": 2}', "/format", /is 2, which is newer than the format 1 of this runtime/);
});

test("what is not a bundle at all is refused", () => {
  refuses(tiny.slice(0, 500), "", /is not JSON/);
  refuses("[]", "", /should be an object/);
  refuses("[".repeat(100_000), "", /limit of 1024/);
  assert.equal(loadBundle(spoil(tiny, { "/name": `"${"[".repeat(2000)}` })).name.length, 2001);
});

test("subgraphs are measured without being expanded", () => {
  assert.equal(loadBundle(chain(14, 2)).graphs.size, 14);
  refuses(chain(100, 2), /^\/graphs\/\d+\/nodes\/0$/, /limit of 65535 nodes/);
});

test("nodes nest as deep as the limit, and no deeper", () => {
  const run = new Run(loadBundle(chain(128, 1)));
  const actor = run.spawn("thinker");
  run.step();
  assert.equal(actor.status, "success");
  refuses(chain(129, 1), /^\/graphs\/0\/nodes\//, /limit of 256/);
  refuses(chain(5000, 1), /^\/graphs\/255\/nodes\/1$/, /limit of 256/);
});

test("an expression nests as deep as the limit, and no deeper", () => {
  const nested = (depth: number): unknown =>
    depth > 1 ? ["not", nested(depth - 1)] : ["bool", true];
  const withDepth = (depth: number) =>
    spoil(tiny, { "/graphs/0/nodes/1/fields/value/parsed": nested(depth) });
  assert.equal(loadBundle(withDepth(128)).name, "Tiny");
  refuses(withDepth(129), "/graphs/0/nodes/1/fields/value/parsed", /limit of 128/);
});

test("the cells of all storeys count towards the limit before any is read", () => {
  const cells = { width: 4096, height: 4096, storeys: [{}, {}] };
  refuses(spoil(tiny, { "/levels/0/cells": cells }), "/levels/0/cells/storeys", /limit of 1/);
});

test("a pointer escapes the slashes and tildes in a name", () => {
  refuses(
    spoil(tiny, { "/archetypes/0/keys": { "a/b~c": 1 } }),
    "/archetypes/0/keys/a~1b~0c",
    /no key/,
  );
});

test("axes that share a direction are refused", () => {
  const space = { preset: "unity", units_per_metre: 1, x: [1, 0, 0], y: [0, 1, 0], z: [-1, 0, 0] };
  refuses(spoil(tiny, { "/game_space": space }), "/game_space/z", /axis of its own/);
});

test("a bundle with any one value spoiled is refused with a path, or else runs", () => {
  const junk = [undefined, null, -1, 0, 1, 0.5, 1e18, "", "__proto__", true, [], {}, [[]], ["key"]];
  const next = fractions(1);
  const pick = <T>(items: T[]) => items[Math.floor(next() * items.length)];
  let refusals = 0;
  for (const text of [readText("conformance/nodes.json"), exportOf("samples/stealth"), tiny]) {
    const pointers = pointersIn(JSON.parse(text));
    for (let round = 0; round < 150; round++) {
      const spoiled = pick(pointers) ?? "";
      let bundle;
      try {
        bundle = loadBundle(spoil(text, { [spoiled]: pick(junk) }));
      } catch (error) {
        assert.ok(error instanceof BundleError, error as Error);
        assert.ok(["", ...pointers].includes(error.path) || error.path.startsWith(spoiled), error);
        refusals++;
        continue;
      }
      const run = new Run(bundle);
      for (const archetype of bundle.archetypes.keys()) {
        for (const graph of bundle.graphs.keys()) run.spawn(archetype, { graph });
      }
      for (let tick = 0; tick < 5; tick++) run.step();
      for (const { id, navmeshes } of bundle.levels.values()) {
        for (const agentType of navmeshes.keys()) {
          new NavMesh(bundle, id, agentType).findPath(vector(2, 0, 2), vector(30, 0, 20), {
            partial: true,
          });
        }
      }
    }
  }
  assert.ok(refusals > 250, `Only ${refusals} of 450 were refused.`);
});
