// An export, judged by a reader that has nothing else.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { playScript } from "../src/conformance/script.js";
import { loadBundle, NavMesh, Run, type Vector } from "../src/index.js";
import { at, dot, subtract } from "../src/values.js";
import { spoil } from "../tools/damage.js";
import { built, exportOf, inRepository, readText, temporaryFolder } from "../tools/programs.js";
import { copyOf, cross, schemaErrors, vector, writeProject } from "./support.js";

/** Its one arm leads to the right, and then the other leads down the screen: a turn to the right. */
const lShaped = writeProject(
  { keys: { post: { name: "post", type: "vector", initial: [1, 2, 3] } } },
  {
    "actors/sentry.json": { name: "Sentry", components: { sight: { range: 12 } } },
    "actors/guard.json": { name: "Guard", base: "sentry", components: { sight: { angle: 60 } } },
    "levels/room.json": {
      name: "Room",
      width: 10,
      height: 8,
      rows: [...Array<string>(2).fill("floor*10"), ...Array<string>(6).fill("wall*8 floor*2")],
      actors: { one: { name: "One", archetype: "guard", position: [1, 0, 1] } },
    },
  },
);

/** From each engine's own conventions. A 2D game's `up` is towards whoever looks at the screen. */
const engines = {
  sandtable: { up: vector(0, 1, 0), isRightHanded: true, units: 1 },
  godot: { up: vector(0, 1, 0), isRightHanded: true, units: 1 },
  unity: { up: vector(0, 1, 0), isRightHanded: false, units: 1 },
  unreal: { up: vector(0, 0, 1), isRightHanded: false, units: 100 },
  "2d": { up: vector(0, 0, 1), isRightHanded: false, units: 32 },
  "2d_y_up": { up: vector(0, 0, 1), isRightHanded: true, units: 32 },
};

test("a guard's inherited sight range is in the export, which passes the schema", () => {
  const text = exportOf(lShaped);
  const run = new Run(loadBundle(text), { level: "room" });
  run.spawn("guard");
  const sights = run.actors.map(({ components: { sight } }) => [sight?.range, sight?.angle]);
  assert.deepEqual(sights, [
    [12, 60],
    [12, 60],
  ]);
  assert.equal(schemaErrors("bundle", text), "");
});

test("every preset is judged here", () => {
  const row = /^\| `axes` \| (.*?) \|/m.exec(readText("docs/reference.md"))?.[1] ?? "";
  assert.deepEqual(row.replaceAll("`", "").split(", ").sort(), Object.keys(engines).sort());
});

for (const [preset, { up, isRightHanded, units }] of Object.entries(engines)) {
  test(`an L-shaped room is not mirrored, tipped or resized for ${preset}`, () => {
    const bundle = loadBundle(exportOf(lShaped, "--axes", preset));
    const inGame = (x: number, z: number): Vector => bundle.space.toGame(vector(x, 0, z));
    const path = new NavMesh(bundle, "room", "walker").findPath(inGame(1, 1), inGame(9, 7));
    assert.equal(path.status, "complete");
    const [start, corner, end] = [0, 1, path.points.length - 1].map((i) => at(path.points, i));
    assert.ok(start && corner && end);

    // By the right hand, this is above zero for a turn to the left. By the left, it is the reverse.
    const winding = dot(cross(subtract(corner, start), subtract(end, corner)), up);
    assert.ok(isRightHanded ? winding < 0 : winding > 0);
    assert.ok(path.points.every((point) => dot(point, up) === 0));
    // Between the way that grazes the inner corner, and one that stays clear of both its walls.
    const roundBy = (gap: number) => Math.hypot(7 + gap, 1 - gap) + Math.hypot(1 - gap, 5 + gap);
    const metres = path.length / units;
    assert.ok(metres > roundBy(0) && metres < roundBy(0.375), `It is ${path.length} long.`);
    const post = new Run(bundle, { level: "room" }).get(1, "post") as Vector;
    assert.deepEqual([post.x, dot(post, up)], [units, 2 * units]);
  });
}

test("inputs give the decisions and the vectors that they give in C++, under other axes too", () => {
  const folder = temporaryFolder();
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  writeFileSync(join(folder, "nodes.json"), exportOf("conformance/project", "--axes", "unreal"));
  const names = ["machines", "random", "payloads", "bound-nodes", "keys", "stand-ins"];
  for (const name of names) {
    writeFileSync(join(folder, `${name}.script`), readText(`conformance/${name}.script`));
  }
  built("sandtable-conformance", "--record", folder);
  for (const name of names) {
    assert.equal(`${playScript(read(`${name}.script`), read).join("\n")}\n`, read(`${name}.trace`));
  }
  assert.equal(read("machines.trace"), readText("conformance/machines.trace"));
  assert.notEqual(read("keys.trace"), readText("conformance/keys.trace"));
});

test("the files of every format still load, and a newer format is refused by name", () => {
  const formats = readdirSync(inRepository("tests/formats")).filter((name) => /^\d+$/.test(name));
  assert.ok(formats.includes("1"));
  for (const folder of formats.map((format) => `tests/formats/${format}`)) {
    const frozen = readText(folder, "export.json");
    const bundle = loadBundle(frozen);
    const run = new Run(bundle, { level: bundle.startLevel ?? "" });
    run.step();
    assert.ok(run.actors.some(({ graph }) => graph !== null));
    built("sandtable", "run", inRepository(folder, "export.json"), "--ticks", "10");
    const again = loadBundle(exportOf(copyOf(`${folder}/project`)));
    assert.deepEqual([...again.graphs.keys()], [...bundle.graphs.keys()]);

    const newer = join(temporaryFolder(), "newer.json");
    writeFileSync(newer, spoil(frozen, { "/format": 1000 }));
    assert.throws(() => loadBundle(readFileSync(newer, "utf8")), /format is 1000, which is newer/);
    assert.throws(() => built("sandtable", "run", newer, "--ticks", "1"), /error: .*1000/);
  }
});
