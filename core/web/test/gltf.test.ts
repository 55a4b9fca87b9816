import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { loadBundle, type Vector } from "../src/index.js";
import { edgesOf, leftOf, lerp } from "../src/nav/geometry.js";
import { at, dot, length, scale, subtract } from "../src/values.js";
import { built, inRepository, temporaryFolder } from "../tools/programs.js";
import { cross, samples, vector } from "./support.js";

interface Validator {
  validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: { severity: number }[] } }>;
}

interface Gltf {
  nodes: { mesh?: number; extras?: { kind?: string } }[];
  meshes: { primitives: { attributes: { POSITION: number }; indices?: number }[] }[];
  accessors: { bufferView: number; count: number }[];
  bufferViews: { byteOffset: number }[];
}

type Triangle = [Vector, Vector, Vector];

const validator = createRequire(import.meta.url)("gltf-validator") as Validator;
const error = 0;
const normalOf = ([a, b, c]: Triangle) => cross(subtract(b, a), subtract(c, a));
const flipped = ([a, b, c]: Triangle): Triangle => [a, c, b];

/** The triangles of each mesh of solid cells. */
function solidsOf(glb: Buffer): Triangle[][] {
  const jsonEnd = 20 + glb.readUInt32LE(12);
  const { nodes, meshes, accessors, bufferViews } = JSON.parse(
    glb.toString("utf8", 20, jsonEnd),
  ) as Gltf;
  const solids = nodes.filter(({ extras }) => extras?.kind === "solids");
  return solids
    .flatMap(({ mesh = -1 }) => at(meshes, mesh).primitives)
    .map(({ attributes, indices }) => {
      assert.equal(indices, undefined);
      const { bufferView, count } = at(accessors, attributes.POSITION);
      const start = jsonEnd + 8 + at(bufferViews, bufferView).byteOffset;
      const float = (index: number) => glb.readFloatLE(start + 4 * index);
      const point = (i: number) => vector(float(3 * i), float(3 * i + 1), float(3 * i + 2));
      return Array.from({ length: count / 3 }, (_, i): Triangle => [
        point(3 * i),
        point(3 * i + 1),
        point(3 * i + 2),
      ]);
    });
}

/** How many solids a point is in: the faces above it that look up, less those that look down. */
function depthAt(point: Vector, triangles: readonly Triangle[]): number {
  let depth = 0;
  for (const [a, b, c] of triangles) {
    const sides = [leftOf(a, b, point), leftOf(b, c, point), leftOf(c, a, point)];
    if (!sides.every((side) => side > 0) && !sides.every((side) => side < 0)) continue;
    const normal = normalOf([a, b, c]);
    if (dot(subtract(a, point), normal) / normal.y > 0) depth += Math.sign(normal.y);
  }
  return depth;
}

/** Neighbours run along their edge in opposite ways. Only the underside of a ramp is left open. */
function windsConsistently(triangles: readonly Triangle[]): boolean {
  const edges = triangles.flatMap(edgesOf);
  const uses = new Map<string, number>();
  const nameOf = (a: Vector, b: Vector) => [a.x, a.y, a.z, b.x, b.y, b.z].join();
  const count = (a: Vector, b: Vector) => uses.get(nameOf(a, b)) ?? 0;
  for (const [a, b] of edges) uses.set(nameOf(a, b), count(a, b) + 1);
  return edges.every(([a, b]) => count(a, b) - count(b, a) <= (a.y === b.y ? 1 : 0));
}

function facesOutwards(triangles: readonly Triangle[]): boolean {
  const stride = 12 * Math.floor(triangles.length / 600) + 1;
  const isBacked = ([a, b, c]: Triangle) => {
    const normal = normalOf([a, b, c]);
    // Uneven shares, so that the point is under no edge.
    const onFace = lerp(lerp(a, b, 0.371), c, 0.293);
    return depthAt(subtract(onFace, scale(normal, 1e-3 / length(normal))), triangles) > 0;
  };
  return (
    windsConsistently(triangles) && triangles.filter((_, i) => i % stride === 0).every(isBacked)
  );
}

for (const sample of samples) {
  test(`Khronos's validator accepts the models of ${sample}, whose solids face outwards`, async () => {
    const folder = temporaryFolder();
    const file = join(folder, "game.json");
    built("sandtable", "export", inRepository("samples", sample), "-o", file, "--gltf");
    const models = readdirSync(folder).filter((name) => name.endsWith(".glb"));
    assert.equal(models.length, loadBundle(readFileSync(file, "utf8")).levels.size);

    for (const name of models) {
      const glb = readFileSync(join(folder, name));
      const { issues } = await validator.validateBytes(new Uint8Array(glb));
      assert.deepEqual(
        issues.messages.filter(({ severity }) => severity === error),
        [],
      );
      const solids = solidsOf(glb);
      assert.ok(solids.length > 0);
      for (const triangles of solids) {
        assert.ok(facesOutwards(triangles), name);
        assert.ok(!facesOutwards(triangles.map(flipped)));
        assert.ok(!facesOutwards([flipped(at(triangles, 0)), ...triangles.slice(1)]));
      }
    }
  });
}
