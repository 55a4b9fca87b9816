// The level: what can be walked, seen through and heard through.
import {
  NavMesh,
  paintedAt,
  passableAtStart,
  type Bundle,
  type Entry,
  type Gate,
  type Level,
  type Vector,
} from "sandtable";
import type { Body } from "./body.js";
import { bearing, distance, rayToBox, type Box } from "./geometry.js";

export interface Slab extends Box {
  readonly material: Entry<"material">;
}

/** In metres, from a door's middle. */
const doorOpensWithin = 1.4;

function slabsOf({ materials }: Bundle, { cells }: Level): Slab[] {
  const slabs: Slab[] = [];
  const materialAt = (column: number, row: number) =>
    materials.get(cells.storeys[0]?.cells.at(column, row)?.material ?? "");
  for (let row = 0; row < cells.height; row++) {
    for (let first = 0, end = 1; first < cells.width; end++) {
      const material = materialAt(first, row);
      if (end < cells.width && materialAt(end, row) === material) continue;
      const position = { x: ((first + end) / 2) * cells.size, y: 0, z: (row + 0.5) * cells.size };
      const size = { x: (end - first) * cells.size, y: material?.height ?? 0, z: cells.size };
      if (material) slabs.push({ position, facing: 0, size, material });
      first = end;
    }
  }
  return slabs;
}

export class Terrain {
  readonly navmesh: NavMesh;
  /** Each run of cells of one material. */
  readonly slabs: readonly Slab[];
  readonly crates: readonly Box[];
  /** The doors that stand open, with the seconds until each shuts. */
  private readonly opened = new Map<Gate, number>();

  constructor(
    private readonly bundle: Bundle,
    readonly level: Level,
  ) {
    const [agentType = ""] = level.navmeshes.keys();
    this.navmesh = new NavMesh(bundle, level.id, agentType);
    this.slabs = slabsOf(bundle, level);
    this.crates = level.actors.flatMap(({ position, facing, components: { obstacle, body } }) =>
      obstacle && body?.blocks_sight ? [{ position, facing, size: obstacle.size }] : [],
    );
  }

  isOpen(door: Gate): boolean {
    return this.opened.has(door) || ("open" in door && door.open);
  }

  workDoors(walkers: readonly Body[], seconds: number): void {
    for (const door of this.level.doors.values()) {
      const comes = ({ position, actor }: Body) =>
        distance(position, door.position) < doorOpensWithin && passableAtStart(door, actor.team);
      const left = walkers.some(comes) ? door.stays_open : (this.opened.get(door) ?? 0) - seconds;
      if (left > 0) this.opened.set(door, left);
      else this.opened.delete(door);
    }
  }

  /** A layer that is not named counts as 1. */
  painted(layerId: string | null, place: Vector): number {
    const layer = this.bundle.layers.get(layerId ?? "");
    return layer ? Number(paintedAt(this.level.cells, layer, place)) : 1;
  }

  /** Gives how far a ray from there gets along each facing. */
  rays(sense: "blocks_sight" | "blocks_sound", from: Vector): (facing: number) => number {
    const boxes = [
      ...this.slabs.filter(({ material }) => material.blocks_movement && material[sense]),
      ...[...this.level.doors.values()].filter((door) => door[sense] && !this.isOpen(door)),
      ...(sense === "blocks_sight" ? this.crates : []),
    ];
    return (facing) =>
      boxes.reduce((nearest, box) => Math.min(nearest, rayToBox(from, facing, box)), Infinity);
  }

  isClear(sense: "blocks_sight" | "blocks_sound", from: Vector, to: Vector): boolean {
    return this.rays(sense, from)(bearing(from, to)) >= distance(from, to);
  }

  /** Sound goes straight, or else the way that one could walk without opening a door. */
  carries(from: Vector, to: Vector, range: number): boolean {
    if (distance(from, to) > range) return false;
    if (this.isClear("blocks_sound", from, to)) return true;
    const way = this.navmesh.findPath(from, to, { passable: (gate) => this.isOpen(gate) });
    return way.status === "complete" && way.length <= range;
  }
}
