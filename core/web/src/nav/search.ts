// A* over the points along the edges between polygons.
import type { Entry } from "../bundle/specs.js";
import { distance, type Vector } from "../values.js";
import type { Exit, Floor } from "./floors.js";
import { flatDistance } from "./geometry.js";
import { Heap } from "./heap.js";

export interface Spot {
  readonly floor: Floor;
  readonly point: Vector;
}

export const isLink = (by: Exit["by"]): by is Entry<"link"> => "kind" in by;

/** A teleport has no length. */
export function linkLength({ from, to, by }: Exit): number {
  return isLink(by) && by.kind !== "teleport" ? distance(from, to) : 0;
}

export const linkCost = (exit: Exit) =>
  linkLength(exit) + (isLink(exit.by) ? exit.by.extra_cost : 0);

interface Visit extends Spot {
  readonly cost: number;
  readonly rank: number;
  readonly came?: { readonly from: Visit; readonly by: Exit };
}

export interface Rules {
  allows(from: Floor, exit: Exit): boolean;
  /** At most what it costs from there to the goal. */
  estimate(point: Vector): number;
}

/** The exits that lead most cheaply from `start` to `goal`, or nothing if none do. */
export function search(start: Spot, goal: Spot, rules: Rules): Exit[] | undefined {
  const cheapest = new Map<Exit, number>();
  const open = new Heap<Visit>();
  let arrival: { visit: Visit; cost: number } | undefined;

  let visit: Visit | undefined = { ...start, cost: 0, rank: 0 };
  for (; visit && visit.rank < (arrival?.cost ?? Infinity); visit = open.pop()) {
    const { floor, point, cost: spent, came } = visit;
    if (came && cheapest.get(came.by) !== spent) continue;
    const costTo = (end: Vector) => spent + flatDistance(point, end) * floor.area.cost;
    if (floor === goal.floor && costTo(goal.point) < (arrival?.cost ?? Infinity)) {
      arrival = { visit, cost: costTo(goal.point) };
    }
    for (const exit of floor.exits) {
      // Going straight back pays only if this floor is the cheaper one to walk along.
      const goesBack = exit.onto === came?.from.floor && !isLink(exit.by) && !isLink(came.by.by);
      if (goesBack && exit.onto.area.cost <= floor.area.cost) continue;
      const cost = costTo(exit.from) + linkCost(exit);
      if (cost >= (cheapest.get(exit) ?? Infinity) || !rules.allows(floor, exit)) continue;
      cheapest.set(exit, cost);
      const rank = cost + rules.estimate(exit.to);
      open.push({ floor: exit.onto, point: exit.to, cost, rank, came: { from: visit, by: exit } });
    }
  }

  if (!arrival) return undefined;
  const exits = [];
  for (let { came } = arrival.visit; came; came = came.from.came) exits.push(came.by);
  return exits.reverse();
}

/** Every floor that some way leads to. */
export function reachable(start: Floor, rules: Pick<Rules, "allows">): Set<Floor> {
  const found = new Set([start]);
  for (const floor of found) {
    for (const exit of floor.exits) {
      if (!found.has(exit.onto) && rules.allows(floor, exit)) found.add(exit.onto);
    }
  }
  return found;
}
