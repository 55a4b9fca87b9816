// Ajv is the outside judge of the schemas, and of the files that claim to follow them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { test } from "node:test";
import { loadBundle } from "../src/index.js";
import { damages, spoil } from "../tools/damage.js";
import { exportOf, inRepository, readText } from "../tools/programs.js";
import { filesBelow, samples, schemaErrors, writeProject } from "./support.js";

const kindsByFolder: Record<string, string> = {
  levels: "level",
  graphs: "graph",
  actors: "archetype",
  meshes: "mesh",
  skeletons: "skeleton",
  clips: "clip",
  scenarios: "scenario",
};

/** What no sample has: art, and properties of markers. */
const painted = writeProject(
  {
    tilesets: { bricks: { name: "Bricks" } },
    data_layers: { wet: { name: "wet", type: "bool" } },
    marker_types: { post: { name: "Post" } },
    marker_properties: { rank: { name: "rank", type: "int", marker_type: "post" } },
  },
  {
    "levels/room.json": {
      name: "Room",
      width: 2,
      height: 1,
      rows: ["floor*2"],
      data: { wet: { rows: [". true"] } },
      art_layers: { paint: { name: "Paint", rows: ["bricks:0,0 bricks:1,0:dh"] } },
      markers: { gate: { name: "Gate", type: "post", properties: { rank: 2 } } },
    },
  },
);
const projects = [...samples.map((name) => `samples/${name}`), "conformance/project", painted];

test("every export passes the schema and loads, whole and as the AI alone", () => {
  for (const project of projects) {
    for (const options of [[], ["--ai-alone", "--axes", "2d"]]) {
      const text = exportOf(project, ...options);
      assert.equal(schemaErrors("bundle", text), "", project);
      assert.equal(loadBundle(text).levels.size === 0, options.length > 0);
    }
  }
});

test("every file of a project passes its schema, and fails it once it is spoiled", () => {
  const checked = new Set<string>();
  for (const folder of projects.map((project) => inRepository(project))) {
    for (const file of filesBelow(folder).filter((path) => /\.(json|sandtable)$/.test(path))) {
      const kind = kindsByFolder[relative(folder, file).split(sep)[0] ?? ""] ?? "project";
      const text = readFileSync(file, "utf8");
      assert.equal(schemaErrors(kind, text), "", file);
      assert.match(schemaErrors(kind, spoil(text, { "/name": 7 })), /\/name/, file);
      assert.match(schemaErrors(kind, spoil(text, { "/format": 2 })), /\/format/, file);
      checked.add(kind);
    }
  }
  assert.deepEqual([...checked].sort(), [...Object.values(kindsByFolder), "project"].sort());
});

test("the schemas know the fields of nodes and components", () => {
  const graph = readText("conformance/tiny/graphs/pause.json");
  const slow = spoil(graph, { "/nodes/wait/fields": { duration: "long" } });
  assert.match(schemaErrors("graph", slow), /\/nodes\/wait\/fields\/duration/);
  const blind = spoil(readText("samples/stealth/actors/guard.json"), {
    "/components/sight/range": -1,
  });
  assert.match(schemaErrors("archetype", blind), /\/components\/sight\/range/);
});

test("the schema rejects each damaged bundle whose fault lies in one value alone", () => {
  const faults = /format|kind$|member|tick-rate|negative|node-type|type$|list|range|cell-count/;
  const names = Object.keys(damages).filter((name) => faults.test(name));
  assert.equal(names.length, 11);
  const accepted = (name: string) =>
    !schemaErrors("bundle", readText(`conformance/refused-${name}.json`));
  assert.deepEqual(names.filter(accepted), []);
});
