// The kit's refused bundles. Each is conformance/tiny.json with one thing wrong.

/** Gives the JSON with the value at each pointer replaced, or removed if it is `undefined`. */
export function spoil(json: string, changes: Record<string, unknown>): string {
  const root: unknown = JSON.parse(json);
  for (const [pointer, value] of Object.entries(changes)) {
    const steps = pointer.split("/").slice(1);
    const last = steps.pop() ?? "";
    const holder = steps.reduce((at, step) => (at as Record<string, unknown>)[step], root);
    (holder as Record<string, unknown>)[last] = value;
  }
  return `${JSON.stringify(root)}\n`;
}

const main = "/graphs/0/nodes";
const polygon = "/levels/0/navmeshes/walker/tiles/0/polygons/0";

export const damages: Record<string, Record<string, unknown>> = {
  "newer-format": { "/format": 2 },
  "wrong-kind": { "/kind": "trace" },
  "missing-member": { [`${main}/1/children`]: undefined },
  "zero-tick-rate": { "/tick_rate": 0 },
  "child-index": { [`${main}/0/children/1`]: 3 },
  "negative-child-index": { [`${main}/0/children/1`]: -1 },
  "child-cycle": { [`${main}/0/children/2`]: 0 },
  "shared-child": { [`${main}/0/children/2`]: 1 },
  "subgraph-cycle": { [`${main}/2/fields/graph`]: "main" },
  "unknown-node-type": { [`${main}/1/type`]: "ponder" },
  "unknown-subgraph": { [`${main}/2/fields/graph`]: "missing" },
  "unknown-brain": { "/archetypes/0/components/brain/graph": "missing" },
  "unknown-key": { [`${main}/1/fields/value/parsed/1/1/1`]: "missing" },
  "wrong-type": { "/graphs/1/nodes/0/fields/duration": "long" },
  "wrong-type-of-list": { [`${main}/0/children`]: "1, 2" },
  "wrong-type-of-expression": { [`${main}/1/fields/value/parsed/0`]: "+" },
  "out-of-range": { "/graphs/1/nodes/0/fields/duration": -1 },
  "huge-list-capacity": { "/keys/0/capacity": 2_000_000_000 },
  "huge-cell-count": { "/levels/0/cells/width": 2_000_000_000 },
  "huge-run-of-cells": { "/levels/0/cells/storeys/0/rows/1/0": 2_000_000_000 },
  "cell-kind-index": { "/levels/0/cells/storeys/0/rows/1/1": 1 },
  "polygon-vertex-index": { [`${polygon}/vertices/2`]: 4 },
  "polygon-neighbour-index": { [`${polygon}/neighbours/1`]: 1 },
  "polygon-area-index": { [`${polygon}/area`]: 1 },
};

/** The contents of each refused bundle and of its script, by file name. */
export function refusedFiles(tiny: string): [string, string][] {
  return Object.entries(damages).flatMap(([name, changes]): [string, string][] => [
    [`refused-${name}.json`, spoil(tiny, changes)],
    [`refused-${name}.script`, `bundle refused-${name}.json\n`],
  ]);
}
