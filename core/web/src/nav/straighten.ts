// Turns the exits that a search found into a way that bends only where it must.
import { at, distance, type Vector } from "../values.js";
import type { Exit, Floor, Portal } from "./floors.js";
import { pullTight } from "./funnel.js";
import { flatDistance, heightIn, lerp } from "./geometry.js";
import { isLink, type Spot } from "./search.js";

/** A stretch of floors of one cost. */
interface Leg {
  start: Vector;
  end: Vector;
  readonly floors: Floor[];
  /** Those between its floors. */
  readonly portals: Portal[];
  /** What leads on to the next leg. */
  exit?: Exit;
}

export interface Stretch {
  readonly points: readonly Vector[];
  readonly costPerMetre: number;
  readonly exit: Exit | undefined;
}

const bendingRounds = 4;
/** In metres: how far a point must be off the line between its neighbours to be kept. */
const flatTolerance = 1e-6;
const heightTolerance = 0.01;

const costOf = (leg: Leg) => at(leg.floors, 0).area.cost;

function splitIntoLegs(start: Spot, exits: readonly Exit[], end: Vector): Leg[] {
  let leg: Leg = { start: start.point, end, floors: [start.floor], portals: [] };
  const legs = [leg];
  for (const exit of exits) {
    if (!isLink(exit.by) && exit.onto.area.cost === costOf(leg)) {
      leg.floors.push(exit.onto);
      leg.portals.push(exit.by);
    } else {
      Object.assign(leg, { end: exit.from, exit });
      legs.push((leg = { start: exit.to, end, floors: [exit.onto], portals: [] }));
    }
  }
  return legs;
}

function priceOf(leg: Leg, start: Vector, end: Vector): number {
  const points = [start, ...pullTight(start, leg.portals, end), end];
  const lengths = points.slice(1).map((point, i) => flatDistance(at(points, i), point));
  return costOf(leg) * lengths.reduce((sum, length) => sum + length);
}

/** Slides the point at which two legs meet to where it costs least, as light bends into water. */
function bend(before: Leg, { left, right }: Portal, after: Leg): void {
  const price = (t: number) => {
    const point = lerp(left, right, t);
    return priceOf(before, before.start, point) + priceOf(after, point, after.end);
  };
  let [low, high] = [0, 1];
  while (high - low > 1e-3) {
    const third = (high - low) / 3;
    if (price(low + third) < price(high - third)) high -= third;
    else low += third;
  }
  const best = low === 0 ? 0 : high === 1 ? 1 : (low + high) / 2;
  before.end = after.start = lerp(left, right, best);
}

function isOnLine(a: Vector, point: Vector, b: Vector): boolean {
  const [before, after] = [flatDistance(a, point), flatDistance(point, b)];
  const expected = lerp(a, b, before / (before + after) || 0);
  return (
    flatDistance(expected, point) < flatTolerance &&
    Math.abs(expected.y - point.y) < heightTolerance
  );
}

function pointsOf({ start, end, floors, portals }: Leg): Vector[] {
  const crossings = pullTight(start, portals, end).map((point, i) => {
    return { ...point, y: heightIn(at(floors, i), point) };
  });
  const points = [start];
  for (const point of [...crossings, end]) {
    const [beforeLast, last] = [points.at(-2), at(points, points.length - 1)];
    if (distance(last, point) < flatTolerance) continue;
    if (beforeLast && isOnLine(beforeLast, last, point)) points.pop();
    points.push(point);
  }
  return points;
}

export function straighten(start: Spot, exits: readonly Exit[], end: Vector): Stretch[] {
  const legs = splitIntoLegs(start, exits, end);
  for (let round = 0; round < bendingRounds; round++) {
    for (const [index, leg] of legs.entries()) {
      if (leg.exit && !isLink(leg.exit.by)) bend(leg, leg.exit.by, at(legs, index + 1));
    }
  }
  return legs.map((leg) => ({ points: pointsOf(leg), costPerMetre: costOf(leg), exit: leg.exit }));
}
