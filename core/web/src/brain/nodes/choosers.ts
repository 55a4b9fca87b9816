import { compileValue } from "../../expressions/compile.js";
import { accepts } from "../../expressions/types.js";
import { equal, type Item } from "../../values.js";
import type { Frame } from "../frame.js";
import {
  is,
  type Behaviour,
  type Behaviours,
  type Context,
  type Node,
  type NodeOf,
  type Reader,
} from "../graph.js";
import { draw, fieldJson, gateOf, passThrough } from "./rules.js";

/** `pick` gives the index of a child, or -1 for none. */
function chooser(node: Node, picks: "at_start" | "every_tick", pick: Reader<number>): Behaviour {
  return {
    tick(frame, state, starting) {
      if (starting || (picks === "every_tick" && !frame.isLocked(node))) {
        const picked = pick(frame);
        const before = node.children[state.place];
        if (before && picked !== state.place) frame.stop(before);
        state.place = picked;
      }
      const child = node.children[state.place];
      return child ? frame.tick(child) : "failure";
    },
  };
}

function byValue(node: NodeOf<"switch" | "decide_by_value">, names: Context): Reader<number> {
  const json = fieldJson(node, "value");
  const value = node.fields.value ?? json.refuse("is empty");
  if (value.type.list) json.refuse("should be a single value");

  const tests = node.children.map((child): ((frame: Frame, item: Item) => boolean) => {
    if (is(child, "case")) {
      const { evaluate } = compileValue(child.fields.equals, value.type, names);
      return (frame, item) => equal(item, evaluate(frame) as Item);
    }
    if (!is(child, "range")) return () => true;
    if (!accepts({ item: "float" }, value)) child.json.refuse("needs a number above it");
    const { from, below } = child.fields;
    return (frame, item) => from(frame) <= Number(item) && Number(item) < below(frame);
  });
  return (frame) => {
    const item = value.evaluate(frame) as Item;
    return tests.findIndex((test) => test(frame, item));
  };
}

function curveOf({ curve, smooth }: NodeOf<"task">["fields"]): (input: number) => number {
  const points = curve.map(([x, y]) => ({ x, y })).sort((a, b) => a.x - b.x);
  return (input) => {
    const above = points.findIndex(({ x }) => x > input);
    const [a, b] = above < 0 ? [points.at(-1), undefined] : [points[above - 1], points[above]];
    if (!a || !b) return (a ?? b)?.y ?? input;
    const t = (input - a.x) / (b.x - a.x);
    return a.y + (b.y - a.y) * (smooth ? t * t * (3 - 2 * t) : t);
  };
}

/** Below zero, the child cannot run. */
function scoreOf(child: Node): Reader<number> {
  if (!is(child, "task")) return () => 0;
  const [gate, curve] = [gateOf(child), curveOf(child.fields)];
  return (frame) => {
    if (!gate(frame)) return -1;
    const score = curve(child.fields.score(frame));
    return score >= 0 && frame.isRunning(child) ? score + child.fields.hysteresis(frame) : score;
  };
}

export const choosers = {
  switch: (node, names) => chooser(node, "at_start", byValue(node, names)),
  decide_by_value: (node, names) => chooser(node, "every_tick", byValue(node, names)),
  decide_at_random: (node) => chooser(node, "at_start", (frame) => draw(frame, node.children, [])),

  decide(node) {
    const gate = gateOf(node);
    return chooser(node, "every_tick", (frame) => (gate(frame) ? 0 : 1));
  },

  priority(node) {
    const tasks = node.children.map((child) => ({ child, scoreIn: scoreOf(child) }));
    return chooser(node, "every_tick", (frame) => {
      let [best, highest] = [-1, -1];
      for (const [index, { child, scoreIn }] of tasks.entries()) {
        const score = scoreIn(frame);
        const wins = score > highest || (score === highest && frame.isRunning(child));
        if (score >= 0 && wins) [best, highest] = [index, score];
      }
      return best;
    });
  },

  case: passThrough,
  range: passThrough,
  weight: passThrough,
  task: passThrough,
  only_if: passThrough,
} satisfies Behaviours;
