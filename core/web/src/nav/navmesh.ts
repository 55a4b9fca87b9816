import { find, type Bundle } from "../bundle/bundle.js";
import type { Entry } from "../bundle/specs.js";
import type { Space } from "../space.js";
import { distance, type Vector } from "../values.js";
import { joinTiles, type Exit, type Floor, type Patch } from "./floors.js";
import { flatDistance, nearestOn } from "./geometry.js";
import {
  isLink,
  linkCost,
  linkLength,
  reachable,
  search,
  type Rules,
  type Spot,
} from "./search.js";
import { straighten, type Stretch } from "./straighten.js";

/** A door, a bridge or a link. */
export type Gate = Entry<"door"> | Entry<"link">;

export interface Access {
  /** The id of the team whose keys the walker holds. */
  readonly team?: string | null;
  /** Whether a path may lead through. Default: as the level starts, by `passableAtStart`. */
  readonly passable?: (gate: Gate) => boolean;
}

export interface PathOptions extends Access {
  /** Get as near as possible to a goal that is unreachable or off the mesh. */
  readonly partial?: boolean;
}

export interface Path {
  readonly status: "complete" | "partial" | "unreachable" | "off_mesh";
  /** From the start to the end, both put on the floor. There are none if there is no path. */
  readonly points: readonly Vector[];
  /** The links that it takes, each with the index of the point at which it comes out. */
  readonly links: readonly { readonly link: Entry<"link">; readonly point: number }[];
  readonly length: number;
  readonly cost: number;
}

export function passableAtStart(gate: Gate, team: string | null = null): boolean {
  const admits = !gate.locked || gate.keys.includes(team);
  if (!gate.enabled) return false;
  if (gate.kind === "door") return gate.open || (gate.automatic && admits);
  return admits && (gate.kind !== "bridge" || gate.open);
}

const noPath = (status: Path["status"]): Path => ({
  status,
  points: [],
  links: [],
  length: 0,
  cost: 0,
});

/** One agent type's navmesh in one level. All that it takes and gives is in the game's space. */
export class NavMesh {
  private readonly space: Space;
  private readonly patches: readonly Patch[];
  private readonly agent: Entry<"agent_type">;
  /** How far beside the floor a point still counts as on it. */
  private readonly reach: number;
  private readonly teleportEnds: Vector[] = [];
  private readonly leastCost: number;

  constructor(bundle: Bundle, level: string, agentType: string) {
    const { navmeshes, links } = find(bundle.levels, level, "level");
    this.agent = find(bundle.agentTypes, agentType, "agent type");
    const { radius, voxel_size: voxel, climb } = this.agent;
    this.space = bundle.space;
    this.reach = (1.5 * Math.ceil(radius / voxel - 1e-9) + 0.5) * voxel;
    this.patches = joinTiles(find(navmeshes, agentType, "navmesh for"), climb);
    // A link costs 1 a metre.
    this.leastCost = this.patches
      .flatMap(({ floors }) => floors)
      .reduce((least, { area }) => Math.min(least, area.cost), 1);
    for (const link of links.values()) {
      if ((link.agent_type ?? agentType) === agentType) this.addLink(link);
    }
  }

  /** The corners of each polygon, for drawing. */
  get polygons(): Vector[][] {
    return this.patches.flatMap(({ floors }) =>
      floors.map(({ corners }) => corners.map((corner) => this.space.toGame(corner))),
    );
  }

  /** The nearest point of the floor that is not in a closed door, or nothing if it is off the mesh. */
  nearest(point: Vector, access: Access = {}): Vector | undefined {
    const passable = passability(access);
    const spot = this.locate(this.space.fromGame(point), ({ area }) => area.doors.every(passable));
    return spot && this.space.toGame(spot.point);
  }

  findPath(from: Vector, to: Vector, options: PathOptions = {}): Path {
    const wanted = this.space.fromGame(to);
    const start = this.locate(this.space.fromGame(from));
    const goal = this.locate(wanted);
    if (!start) return noPath("off_mesh");

    const passable = passability(options);
    const allows = (floor: Floor, { onto, by }: Exit) =>
      isLink(by)
        ? passable(by) && floor.area.doors.every(passable) && onto.area.doors.every(passable)
        : // Whoever a door has closed on can walk out of it.
          onto.area.doors.every((door) => passable(door) || floor.area.doors.includes(door));
    const complete = goal && this.route(start, goal, allows);
    if (complete) return this.describe("complete", complete);
    if (!options.partial) return noPath(goal ? "unreachable" : "off_mesh");

    const nearest = [...reachable(start.floor, { allows })]
      .map((floor) => ({ floor, point: nearestOn(floor, wanted) }))
      .reduce((a, b) => (distance(b.point, wanted) < distance(a.point, wanted) ? b : a));
    return this.describe("partial", this.route(start, nearest, allows) ?? []);
  }

  private route(start: Spot, goal: Spot, allows: Rules["allows"]): Stretch[] | undefined {
    const fromTeleport = this.teleportEnds.reduce(
      (least, end) => Math.min(least, flatDistance(end, goal.point)),
      Infinity,
    );
    const estimate = (point: Vector) =>
      this.leastCost * Math.min(flatDistance(point, goal.point), fromTeleport);
    const exits = search(start, goal, { allows, estimate });
    return exits && straighten(start, exits, goal.point);
  }

  private describe(status: Path["status"], stretches: readonly Stretch[]): Path {
    const points: Vector[] = [];
    const links = [];
    let [length, cost] = [0, 0];
    let goesOn = false;
    for (const { points: stretch, costPerMetre, exit } of stretches) {
      for (const [index, point] of stretch.entries()) {
        const before = stretch[index - 1] ?? point;
        length += distance(before, point);
        cost += flatDistance(before, point) * costPerMetre;
        if (index > 0 || !goesOn) points.push(this.space.toGame(point));
      }
      goesOn = !exit || !isLink(exit.by);
      if (!exit || !isLink(exit.by)) continue;
      links.push({ link: exit.by, point: points.length });
      length += linkLength(exit);
      cost += linkCost(exit);
    }
    const { unitsPerMetre } = this.space;
    return { status, points, links, length: length * unitsPerMetre, cost: cost * unitsPerMetre };
  }

  private locate(point: Vector, wanted: (floor: Floor) => boolean = () => true): Spot | undefined {
    let best: Spot | undefined;
    let leastGap = Infinity;
    for (const patch of this.patches) {
      if (!patch.bounds.reaches(point, this.reach)) continue;
      for (const floor of patch.floors) {
        if (!floor.bounds.reaches(point, this.reach) || !wanted(floor)) continue;
        const near = nearestOn(floor, point);
        const [beside, above] = [flatDistance(near, point), Math.abs(near.y - point.y)];
        if (beside > this.reach || above >= this.agent.height) continue;
        // Height within a step counts for little, or a point over a ramp would slip sideways.
        const gap = beside + Math.max(above - this.agent.climb, above * 1e-6);
        if (gap < leastGap) [best, leastGap] = [{ floor, point: near }, gap];
      }
    }
    return best;
  }

  private addLink(link: Entry<"link">): void {
    const [a, b] = [this.locate(link.from), this.locate(link.to)];
    if (!a || !b) return;
    const join = (from: Spot, to: Spot) => {
      from.floor.exits.push({ from: from.point, to: to.point, onto: to.floor, by: link });
      if (link.kind === "teleport") this.teleportEnds.push(to.point);
    };
    join(a, b);
    if (link.two_way) join(b, a);
  }
}

function passability({ passable, team }: Access): (gate: Gate) => boolean {
  return passable ?? ((gate) => passableAtStart(gate, team));
}
