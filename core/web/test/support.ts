import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { drawFraction, seedStream } from "../src/random.js";
import type { Vector } from "../src/values.js";
import { inRepository, readText, temporaryFolder } from "../tools/programs.js";

export const samples = readdirSync(inRepository("samples")).filter(
  (name) => name !== "integrations",
);

export const vector = (x: number, y: number, z: number): Vector => ({ x, y, z });

export function fractions(seed: number): () => number {
  const stream = seedStream(BigInt(seed), "test");
  return () => drawFraction(stream);
}

export function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(path) : [path];
  });
}

export function copyOf(project: string): string {
  const copy = temporaryFolder();
  cpSync(inRepository(project), copy, { recursive: true });
  return copy;
}

/** The command line cuts obstacles out of the navmesh, and an export does not. */
export function withoutObstacles(project: string): string {
  const copy = copyOf(project);
  for (const file of filesBelow(copy).filter((path) => path.endsWith(".json"))) {
    const kept: unknown = JSON.parse(readFileSync(file, "utf8"), (key, value: unknown) =>
      key === "obstacle" ? undefined : value,
    );
    writeFileSync(file, JSON.stringify(kept));
  }
  return copy;
}

/** Writes a project with a floor, a wall, an agent type `walker` and a level `room`. */
export function writeProject(settings: object, documents: Record<string, object>): string {
  const folder = temporaryFolder();
  const files = {
    "test.sandtable": {
      name: "Test",
      start_level: "room",
      materials: {
        floor: { name: "Floor" },
        mud: { name: "Mud", path_cost: 3 },
        wall: { name: "Wall", height: 3, blocks_movement: true },
      },
      agent_types: { walker: { name: "Walker" } },
      ...settings,
    },
    "levels/room.json": { name: "Room", width: 4, height: 4, rows: Array(4).fill("floor*4") },
    ...documents,
  };
  for (const [name, document] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), JSON.stringify({ format: 1, ...document }));
  }
  return folder;
}

const ajv = new Ajv2020({ strict: true });

/** What is wrong with the JSON by the schema of this kind of file. It is empty if nothing is. */
export function schemaErrors(kind: string, json: string): string {
  if (!ajv.getSchema(kind)) {
    ajv.addSchema(JSON.parse(readText(`resources/schemas/${kind}.schema.json`)) as object, kind);
  }
  return ajv.validate(kind, JSON.parse(json)) ? "" : ajv.errorsText();
}

export const cross = (a: Vector, b: Vector) =>
  vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
