import { Compiler, type Supplies } from "../brain/compiler.js";
import type { Graph } from "../brain/graph.js";
import { checksum } from "../checksum.js";
import { readSpace, type Space } from "../space.js";
import type { Vector } from "../values.js";
import { readArchetype, type Archetype } from "./actors.js";
import { readDeclarations, type Declarations } from "./declarations.js";
import { indexBy, mapValues, readEntries, readFields, readNamed } from "./fields.js";
import { settingSpecs } from "./catalogue.js";
import { parseJson, type Json } from "./json.js";
import { readIndexGroups, readLevel, type Level } from "./level.js";
import { limits } from "./limits.js";
import type { Entry, Named } from "./specs.js";

const newestFormat = 1;

export interface Mesh extends Named {
  readonly vertices: readonly Vector[];
  readonly triangles: readonly (readonly number[])[];
}

/** A checked export, which any number of runs can share. Keys are by name, and all else by id. */
export interface Bundle extends Pick<Declarations, "keys" | "events" | "layers"> {
  readonly name: string;
  readonly tickRate: number;
  readonly startLevel: string | null;
  readonly space: Space;
  /** What its graphs need from the game. */
  readonly supplies: Supplies;
  readonly graphs: ReadonlyMap<string, Graph>;
  /** By name. The keys of each are its ports. */
  readonly customNodes: ReadonlyMap<string, Graph>;
  readonly archetypes: ReadonlyMap<string, Archetype>;
  readonly levels: ReadonlyMap<string, Level>;
  readonly meshes: ReadonlyMap<string, Mesh>;
  readonly materials: ReadonlyMap<string, Entry<"material">>;
  readonly agentTypes: ReadonlyMap<string, Entry<"agent_type">>;
  readonly teams: ReadonlyMap<string, Entry<"team">>;
  readonly tags: ReadonlyMap<string, Entry<"tag">>;
  readonly weapons: ReadonlyMap<string, Entry<"weapon">>;
  readonly flocks: ReadonlyMap<string, Entry<"flock">>;
  readonly controls: ReadonlyMap<string, Entry<"control">>;
  readonly markerTypes: ReadonlyMap<string, Entry<"marker_type">>;
  /** The whole file, for what is only the game's business, such as art layers. */
  readonly json: unknown;
  /** Ties a save to this export. */
  readonly checksum: number;
}

/** The lists that ids refer to, by what the reference calls their entries. */
const listsByTarget = {
  "agent type": "agent_types",
  archetype: "archetypes",
  clip: "clips",
  "collision group": "collision_groups",
  "component field": "component_fields",
  "custom node": "custom_nodes",
  "data layer": "data_layers",
  density: "densities",
  enum: "enums",
  event: "events",
  flock: "flocks",
  graph: "graphs",
  level: "levels",
  "marker type": "marker_types",
  material: "materials",
  mesh: "meshes",
  "physics material": "physics_materials",
  "render material": "render_materials",
  skeleton: "skeletons",
  tag: "tags",
  team: "teams",
  tileset: "tilesets",
  weapon: "weapons",
};
const mostByList: Record<string, number> = { materials: limits.materials, collision_groups: 31 };

function checkHeader(root: Json): void {
  const format = root.member("format");
  const found = format.int(1, Number.MAX_VALUE);
  if (found > newestFormat) {
    format.refuse(`is ${found}, which is newer than the format ${newestFormat} of this runtime`);
  }
  root.member("kind").choice(["bundle"]);
  const space = root.member("space");
  for (const [name, only] of Object.entries({ unit: "metre", up: "y", handedness: "right" })) {
    space.member(name).choice([only]);
  }
}

function readMesh(json: Json): Mesh {
  const vertices = json.member("vertices").items();
  const triangles = json.member("triangles").items(limits.triangles);
  return {
    ...readNamed(json),
    vertices: vertices.map((vertex) => vertex.vector()),
    triangles: readIndexGroups(triangles, 3, vertices.length),
  };
}

/** Reads the text of an export. Throws a `BundleError` for the first thing that is wrong in it. */
export function loadBundle(text: string): Bundle {
  const root = parseJson(text);
  checkHeader(root);

  const index = (list: string) => indexBy(root.member(list), "id", mostByList[list]);
  const targets = mapValues(new Map(Object.entries(listsByTarget)), index);
  const settings = readFields(root, settingSpecs.project, targets);
  const declared = readDeclarations(root, targets);
  const compiler = new Compiler(declared, index("graphs"), index("custom_nodes"));
  const graphs = compiler.compileAll();

  return {
    name: root.member("name").string(),
    tickRate: settings.tick_rate,
    startLevel: settings.start_level,
    space: readSpace(root.member("game_space")),
    supplies: compiler.supplies(),
    keys: declared.keys,
    events: declared.events,
    layers: declared.layers,
    graphs,
    customNodes: new Map(Array.from(compiler.customs.values(), (node) => [node.name, node])),
    archetypes: mapValues(index("archetypes"), (json) => readArchetype(json, declared)),
    levels: mapValues(index("levels"), (json) => readLevel(json, declared)),
    meshes: mapValues(index("meshes"), readMesh),
    materials: readEntries(root.member("materials"), "material", targets),
    agentTypes: readEntries(root.member("agent_types"), "agent_type", targets),
    teams: readEntries(root.member("teams"), "team", targets),
    tags: readEntries(root.member("tags"), "tag", targets),
    weapons: readEntries(root.member("weapons"), "weapon", targets),
    flocks: readEntries(root.member("flocks"), "flock", targets),
    controls: readEntries(root.member("controls"), "control", targets),
    markerTypes: readEntries(root.member("marker_types"), "marker_type", targets),
    json: root.value,
    checksum: checksum(text.replace(/^\uFEFF|\r/g, "")),
  };
}

/** Finds what the game has asked for by id. */
export function find<T>(table: ReadonlyMap<string, T>, id: string, what: string): T {
  const found = table.get(id);
  if (found === undefined) throw new RangeError(`The bundle has no ${what} "${id}".`);
  return found;
}
