import { at, clamp, type Vector } from "../values.js";
import type { Portal } from "./floors.js";
import { along, leftOf, lerp } from "./geometry.js";

interface Corner {
  readonly point: Vector;
  /** The portal that it is an end of. */
  readonly index: number;
}

const epsilon = 1e-9;

/** The corner after `apex` on the shortest way through the portals, the last of which is a point. */
function nextCorner(portals: readonly Portal[], apex: Corner): Corner {
  let left: Corner | undefined;
  let right: Corner | undefined;
  const side = (bound: Corner, point: Vector) => leftOf(apex.point, bound.point, point);
  for (let index = apex.index + 1; index < portals.length; index++) {
    const portal = at(portals, index);
    // A portal that the apex lies on is passed already, and would open the funnel all the way.
    const inLine = Math.abs(leftOf(portal.left, portal.right, apex.point)) < epsilon;
    const abreast = along(portal.left, portal.right, apex.point);
    const isLast = index === portals.length - 1;
    if (!left && !isLast && inLine && abreast > -epsilon && abreast < 1 + epsilon) continue;

    if (left && side(left, portal.right) > epsilon) return left;
    if (right && side(right, portal.left) < -epsilon) return right;
    if (!left || side(left, portal.left) <= 0) left = { point: portal.left, index };
    if (!right || side(right, portal.right) >= 0) right = { point: portal.right, index };
  }
  return { point: at(portals, portals.length - 1).left, index: portals.length - 1 };
}

function crossing({ left, right }: Portal, from: Vector, to: Vector): Vector {
  const [leftSide, rightSide] = [leftOf(from, to, left), leftOf(from, to, right)];
  const crosses = Math.abs(leftSide - rightSide) > epsilon;
  const t = crosses ? leftSide / (leftSide - rightSide) : along(left, right, from);
  return lerp(left, right, clamp(t, 0, 1));
}

/** Where the shortest way from `start` to `end` crosses each portal. */
export function pullTight(start: Vector, portals: readonly Portal[], end: Vector): Vector[] {
  const all = [...portals, { left: end, right: end }];
  const crossings: Vector[] = [];
  for (let apex: Corner = { point: start, index: -1 }; apex.index < portals.length;) {
    const corner = nextCorner(all, apex);
    for (const portal of portals.slice(apex.index + 1, corner.index)) {
      crossings.push(crossing(portal, apex.point, corner.point));
    }
    crossings.push(corner.point);
    apex = corner;
  }
  return crossings.slice(0, -1);
}
