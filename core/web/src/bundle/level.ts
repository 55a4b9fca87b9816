import { at, type Vector } from "../values.js";
import { readPlacedActor, type PlacedActor } from "./actors.js";
import { readCells, type Cells } from "./cells.js";
import type { Declarations } from "./declarations.js";
import { indexBy, mapValues, readEntries, readEntry, readNamed } from "./fields.js";
import type { Json } from "./json.js";
import { limits } from "./limits.js";
import type { Entry, Named } from "./specs.js";
import { readTiles, type Tile } from "./tiles.js";

export interface Stop {
  readonly position: Vector;
  readonly wait: number;
  readonly facing: number | null;
}

export interface Route extends Named {
  readonly loop: boolean;
  readonly stops: readonly Stop[];
}

export interface WaypointGraph extends Named {
  readonly points: readonly Vector[];
  readonly edges: readonly (readonly number[])[];
  readonly one_way: readonly (readonly number[])[];
}

type Entries<T> = ReadonlyMap<string, T>;

/** All of it is as exported, in the bundle's space. Its maps are by id. */
export interface Level extends Entry<"level"> {
  readonly cells: Cells;
  readonly actors: readonly PlacedActor[];
  readonly routes: Entries<Route>;
  readonly waypointGraphs: Entries<WaypointGraph>;
  readonly doors: Entries<Entry<"door">>;
  readonly links: Entries<Entry<"link">>;
  readonly areas: Entries<Entry<"area">>;
  readonly meshes: Entries<Entry<"placed_mesh">>;
  readonly markers: Entries<Entry<"marker">>;
  readonly triggers: Entries<Entry<"trigger">>;
  readonly spawners: Entries<Entry<"spawner">>;
  readonly timers: Entries<Entry<"timer">>;
  /** By agent type. */
  readonly navmeshes: Entries<readonly Tile[]>;
}

function readPositions(list: Json, most?: number): Vector[] {
  return list.items(most).map((point) => point.position());
}

/** Edges or triangles: groups of `size` indices into `count` points. */
export function readIndexGroups(groups: Json[], size: number, count: number): number[][] {
  return groups.map((group) => group.tuple(size).map((index) => index.index(count)));
}

function readRoute(json: Json): Route {
  const points = readPositions(json.member("points"));
  const listed = json.member("stops").tuple(points.length);
  const stops = points.map((position, index) => {
    const stop = at(listed, index);
    const facing = stop.member("facing");
    const wait = stop.member("wait").number(0, 86_400);
    return { position, wait, facing: facing.isNull ? null : facing.number(-360, 360) };
  });
  return { ...readNamed(json), loop: json.member("loop").bool(), stops };
}

function readWaypointGraph(json: Json): WaypointGraph {
  const points = readPositions(json.member("points"), limits.waypoints);
  const pairs = (name: string) => readIndexGroups(json.member(name).items(), 2, points.length);
  return { ...readNamed(json), points, edges: pairs("edges"), one_way: pairs("one_way") };
}

export function readLevel(json: Json, project: Declarations): Level {
  const actors = indexBy(json.member("actors"), "id", limits.actors);
  const routes = indexBy(json.member("routes"));
  const waypointGraphs = indexBy(json.member("waypoint_graphs"));
  const targets = new Map(project.targets)
    .set("actor", actors)
    .set("route", routes)
    .set("waypoint graph", waypointGraphs);
  const declared = { ...project, targets };

  const level = readEntry(json, "level", targets);
  const numbers = new Map([...actors.keys()].map((id, index) => [id, index + 1]));
  const doors = readEntries(json.member("doors"), "door", targets);
  const navmeshes = new Map<string, Tile[]>();
  for (const [agentType, navmesh] of json.member("navmeshes").members()) {
    if (!targets.get("agent type")?.has(agentType)) navmesh.refuse("is for no agent type");
    navmeshes.set(agentType, readTiles(navmesh, doors, targets));
  }
  return {
    ...level,
    cells: readCells(json, level.cell_size, declared),
    actors: [...actors.values()].map((actor) => readPlacedActor(actor, declared, numbers)),
    routes: mapValues(routes, readRoute),
    waypointGraphs: mapValues(waypointGraphs, readWaypointGraph),
    doors,
    links: readEntries(json.member("links"), "link", targets),
    areas: readEntries(json.member("areas"), "area", targets),
    meshes: readEntries(json.member("meshes"), "placed_mesh", targets),
    markers: readEntries(json.member("markers"), "marker", targets),
    triggers: readEntries(json.member("triggers"), "trigger", targets),
    spawners: readEntries(json.member("spawners"), "spawner", targets),
    timers: readEntries(json.member("timers"), "timer", targets),
    navmeshes,
  };
}
