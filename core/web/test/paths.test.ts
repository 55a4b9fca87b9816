import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  loadBundle,
  NavMesh,
  passableAtStart,
  type Gate,
  type Path,
  type Vector,
} from "../src/index.js";
import { flatDistance, lerp } from "../src/nav/geometry.js";
import { at, distance } from "../src/values.js";
import { built, execute, exportOf, inRepository, temporaryFolder } from "../tools/programs.js";
import { fractions, vector, withoutObstacles, writeProject } from "./support.js";

interface Answer {
  status: string;
  length: number;
  cost: number;
  points: [number, number, number][];
}

const written = ({ x, y, z }: Vector) => [x, y, z].join();

function prepare(sample: string, level: string, agent: string) {
  const project = withoutObstacles(`samples/${sample}`);
  const text = exportOf(project);
  const bundle = loadBundle(text);
  const mesh = new NavMesh(bundle, level, agent);
  const { polygons } = mesh;
  const next = fractions(polygons.length);
  const pick = <T>(items: readonly T[]) => at(items, Math.floor(next() * items.length));
  function somewhere(): Vector {
    const corners = pick(polygons);
    const middle = corners.reduce((mean, corner, i) => lerp(mean, corner, 1 / (i + 1)));
    return lerp(middle, pick(corners), next());
  }
  function askCommandLine(from: Vector, to: Vector): Answer {
    const ends = [`--from=${written(from)}`, `--to=${written(to)}`];
    const options = ["--level", level, "--agent", agent, "--threads", "1", "--partial", "--json"];
    return JSON.parse(built("sandtable", "path", project, ...ends, ...options)) as Answer;
  }
  return { text, mesh, somewhere, askCommandLine };
}

/** Checks points along each stretch that is walked. */
function assertOnFloor(mesh: NavMesh, { points, links }: Pick<Path, "points" | "links">): void {
  for (let index = 1; index < points.length; index++) {
    if (links.some(({ point }) => point === index)) continue;
    const [from, to] = [at(points, index - 1), at(points, index)];
    const checks = Math.ceil(distance(from, to) / 0.25);
    for (let check = 0; check <= checks; check++) {
      const point = lerp(from, to, check / checks);
      const floor = mesh.nearest(point, { passable: () => true });
      const isOn = floor && flatDistance(floor, point) < 1e-4 && Math.abs(floor.y - point.y) <= 0.4;
      if (!isOn)
        assert.fail(`${written(point)} is off the floor: ${points.map(written).join(" ")}`);
    }
  }
}

/** As the command line searches. */
const withEveryKey = {
  partial: true,
  passable: (gate: Gate) => passableAtStart(gate, gate.keys[0]),
};

const levels = [
  ["pathfinding", "crossing", "runner"],
  ["pathfinding", "crossing", "wagon"],
  ["pathfinding", "thicket", "runner"],
  ["stealth", "warehouse", "human"],
  ["rts", "valley", "human"],
  ["ghosts", "maze", "walker"],
] as const;

for (const [sample, level, agent] of levels) {
  const { mesh, somewhere, askCommandLine } = prepare(sample, level, agent);

  test(`paths for a ${agent} in the ${level} end and cost as the command line's do`, (context) => {
    const ratios = [];
    let sameWays = 0;
    for (let round = 0; round < 15; round++) {
      const [from, to] = [somewhere(), somewhere()];
      const [ours, theirs] = [mesh.findPath(from, to, withEveryKey), askCommandLine(from, to)];
      const query = `From ${written(from)} to ${written(to)}`;
      assert.equal(ours.status, theirs.status, query);
      const gapLeft = ({ x, y, z }: Vector) => distance(vector(x, y, z), to);
      const theirEnd = vector(...at(theirs.points, theirs.points.length - 1));
      assert.ok(
        Math.abs(gapLeft(at(ours.points, ours.points.length - 1)) - gapLeft(theirEnd)) < 0.05,
        query,
      );
      if (ours.status !== "complete") continue;
      // Theirs can pass an obstacle on its longer side, so ours may be cheaper if it keeps to the floor.
      assertOnFloor(mesh, ours);
      assert.ok(
        ours.cost <= 1.03 * theirs.cost + 0.05,
        `${query}: ${ours.cost}, not ${theirs.cost}`,
      );
      ratios.push(ours.cost / theirs.cost);
      if (Math.abs(ours.length - theirs.length) > 1e-4) continue;
      assert.ok(
        Math.abs(ours.cost - theirs.cost) < 0.01,
        `${query}: the same way costs another sum`,
      );
      sameWays++;
    }
    const median = at(
      ratios.sort((a, b) => a - b),
      ratios.length >> 1,
    );
    const range = [Math.min(...ratios), median, Math.max(...ratios)].map((n) => n.toFixed(4));
    context.diagnostic(`Least, median and most cost, as a share of theirs: ${range.join(", ")}`);
    assert.ok(median < 1.001 && sameWays > 0);
  });

  test(`paths for a ${agent} in the ${level} keep to the floor`, () => {
    for (let round = 0; round < 60; round++) {
      const [from, to] = [somewhere(), somewhere()];
      const path = mesh.findPath(from, to, { partial: true });
      assertOnFloor(mesh, path);
      assert.ok(flatDistance(at(path.points, 0), from) < 0.3);
      const whole = path.status === "complete" ? "complete" : "unreachable";
      assert.equal(mesh.findPath(from, to).status, whole);
    }
  });
}

function meshOf(rows: string[], width: number, more: object = {}): NavMesh {
  const level = { name: "Room", width, height: rows.length, rows, ...more };
  const settings = { teams: { red: { name: "Red" } } };
  return new NavMesh(
    loadBundle(exportOf(writeProject(settings, { "levels/room.json": level }))),
    "room",
    "walker",
  );
}

test("open floor is crossed in one straight line, over any number of tiles", () => {
  const mesh = meshOf(Array<string>(50).fill("floor*50"), 50);
  const next = fractions(2);
  // Whole metres, so that ends fall on the tiles' edges and corners too.
  const somewhere = () => vector(8 * Math.ceil(next() * 6), 0, 8 * Math.ceil(next() * 6));
  for (let round = 0; round < 200; round++) {
    const [from, to] = [somewhere(), somewhere()];
    const path = mesh.findPath(from, to);
    assert.ok(
      Math.abs(path.length - distance(from, to)) < 1e-6,
      `${written(from)} to ${written(to)}: ${path.length}`,
    );
    assert.ok(path.points.length <= 2);
  }
});

test("a path bends into mud as Snell's law says", () => {
  const { points } = meshOf(Array<string>(14).fill("floor*7 mud*7"), 14).findPath(
    vector(1, 0, 1),
    vector(13, 0, 13),
  );
  const sine = (a: Vector, b: Vector) => (b.z - a.z) / distance(a, b);
  assert.equal(points.length, 3);
  assert.ok(
    Math.abs(sine(at(points, 0), at(points, 1)) / sine(at(points, 1), at(points, 2)) - 3) < 0.02,
  );
});

test("a point counts as on the floor beside a wall, but not the agent's height above it", () => {
  const mesh = meshOf(Array<string>(4).fill("wall floor*3"), 4);
  const statusAt = (x: number, y: number) => mesh.findPath(vector(3, 0, 2), vector(x, y, 2)).status;
  assert.deepEqual(
    [statusAt(0.76, 0), statusAt(0.74, 0), statusAt(2, 1.79), statusAt(2, 1.8)],
    ["complete", "off_mesh", "complete", "off_mesh"],
  );
});

test("a locked door lets through its team, whoever the game says, and whoever stands in it", () => {
  const door = { name: "Gate", open: false, automatic: true, locked: true, keys: ["red"] };
  const doors = { gate: { ...door, position: [2, 0, 4], size: [4, 2, 0.4] } };
  const mesh = meshOf(Array<string>(8).fill("floor*4"), 4, { doors });
  const [from, to] = [vector(2, 0, 1), vector(2, 0, 7)];
  assert.equal(mesh.findPath(from, to).status, "unreachable");
  assert.equal(mesh.findPath(from, to, { team: "red" }).status, "complete");
  assert.equal(
    mesh.findPath(from, to, { passable: ({ name }) => name === "Gate" }).status,
    "complete",
  );
  assert.equal(mesh.findPath(vector(2, 0, 4), to).status, "complete");
  const { status, length } = mesh.findPath(from, to, { partial: true });
  assert.ok(status === "partial" && length > 2 && length < 2.8);
});

test("a one-way teleport has no length, costs its extra, and is not taken backwards", () => {
  const link = { name: "Pad", kind: "teleport", from: [1, 0, 1], to: [29, 0, 1], extra_cost: 2 };
  const mesh = meshOf(Array<string>(4).fill("floor*30"), 30, { links: { pad: link } });
  const [west, east] = [vector(4, 0, 1), vector(28, 0, 1)];
  const { points, links, length, cost } = mesh.findPath(west, east);
  assert.deepEqual(points, [west, vector(1, 0, 1), vector(29, 0, 1), east]);
  assert.deepEqual(
    [links.map(({ link, point }) => [link.id, point]), length, cost],
    [[["pad", 2]], 4, 6],
  );
  assert.deepEqual(mesh.findPath(east, west).points, [east, west]);
});

test("the script that has only the JSON finds a way along the floor, or says that there is none", () => {
  const { text, mesh, somewhere } = prepare("stealth", "warehouse", "human");
  const folder = temporaryFolder();
  writeFileSync(join(folder, "export.json"), text);
  const script = inRepository("samples/integrations/path-from-json/find-path.mjs");
  const ask = (from: Vector, to: Vector) =>
    execute(process.execPath, [script, "export.json", written(from), written(to)], folder);

  for (let round = 0; round < 8; round++) {
    const [from, to] = [vector(2, 0, 28), somewhere()];
    const best = mesh.findPath(from, to, { passable: ({ kind }) => kind === "door" });
    const points = (JSON.parse(ask(from, to)) as Answer["points"]).map((point) => vector(...point));
    assert.deepEqual([points[0], points.at(-1)], [from, to]);
    assertOnFloor(mesh, { points, links: [] });
    const length = points.reduce(
      (sum, point, i) => sum + distance(point, points[i - 1] ?? point),
      0,
    );
    assert.ok(length < 1.5 * best.length, `${length} against ${best.length}`);
  }
  assert.throws(() => ask(vector(2, 0, 28), vector(0.5, 0, 0.5)), /off the navmesh/);
});
