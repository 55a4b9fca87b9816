// The game is flat, and uses the export's default axes: x to the right and z down the screen.
import type { Vector } from "sandtable";

export const origin: Vector = { x: 0, y: 0, z: 0 };
export const radians = (degrees: number) => (degrees * Math.PI) / 180;
export const distance = (a: Vector, b: Vector) => Math.hypot(a.x - b.x, a.z - b.z);

/** In degrees: 0 is to the right, and 90 is up the screen. */
export const bearing = (from: Vector, to: Vector) =>
  (Math.atan2(from.z - to.z, to.x - from.x) * 180) / Math.PI;

/** The shorter turn from one facing to another. */
export const turn = (from: number, to: number) => ((((to - from) % 360) + 540) % 360) - 180;

export function ahead(from: Vector, facing: number, metres: number): Vector {
  const angle = radians(facing);
  return { x: from.x + Math.cos(angle) * metres, y: from.y, z: from.z - Math.sin(angle) * metres };
}

export interface Box {
  readonly position: Vector;
  readonly facing: number;
  readonly size: Vector;
}

/** How far a ray goes before it enters the box, which is for ever if it misses. */
export function rayToBox(from: Vector, facing: number, box: Box): number {
  const own = ahead(origin, bearing(box.position, from) - box.facing, distance(box.position, from));
  const heading = ahead(origin, facing - box.facing, 1);
  let [enters, leaves] = [0, Infinity];
  for (const axis of ["x", "z"] as const) {
    const a = (-box.size[axis] / 2 - own[axis]) / heading[axis];
    const b = (box.size[axis] / 2 - own[axis]) / heading[axis];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
  }
  return enters <= leaves ? enters : Infinity;
}
