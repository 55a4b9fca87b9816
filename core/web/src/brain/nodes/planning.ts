import { parsedForm } from "../../expressions/compile.js";
import { at } from "../../values.js";
import type { Frame } from "../frame.js";
import { is, type Behaviours, type Context, type Node } from "../graph.js";
import { bestAction, iterate, possibleIn, type Action, type Model } from "../search.js";
import { compileEffect, type Effect } from "./effects.js";
import { fieldJson, passThrough } from "./rules.js";

const effectsOf = (node: Node, field: string, names: Context): Effect[] =>
  fieldJson(node, field)
    .items()
    .map((effect) => compileEffect(parsedForm(effect), names));

function actionOf(node: Node, names: Context): Action {
  if (!is(node, "plan_action")) return node.json.refuse("needs a plan_action above it");
  const [effects, otherwise] = [
    effectsOf(node, "effects", names),
    effectsOf(node, "otherwise", names),
  ];
  for (const { key } of [...effects, ...otherwise]) {
    if (key.scope !== "local" || key.port !== "none") {
      node.json.refuse(`imagines a change to "${key.name}", which is no local key`);
    }
  }
  return {
    isPossible: node.fields.condition,
    imagine(frame) {
      const percent = node.fields.chance(frame);
      const comesOff = percent >= 100 || (percent > 0 && frame.brain.fraction() * 100 < percent);
      for (const effect of comesOff ? effects : otherwise) effect.apply(frame);
      return comesOff;
    },
  };
}

/** Reads the variables, and gives the place of the first action that can be taken. */
function start(model: Model, frame: Frame): number | undefined {
  model.readVariables(frame);
  return model.hasEnded(frame) ? undefined : possibleIn(model, frame)[0];
}

export const planning = {
  plan_action: passThrough,

  planner(node, names) {
    const readings = effectsOf(node, "start", names);
    const model: Model = {
      actions: node.children.map((child) => actionOf(child, names)),
      horizon: node.fields.horizon,
      hasEnded: node.fields.ends_when,
      reward: node.fields.reward,
      readVariables(frame) {
        for (const reading of readings) reading.apply(frame);
      },
    };
    node.model = model;
    return {
      tick(frame, state, starting) {
        // A Plan leaves its choice in `count`, from 1.
        if (starting) state.place = state.count > 0 ? state.count - 1 : (start(model, frame) ?? -1);
        state.count = 0;
        const child = node.children[state.place];
        return child ? frame.tick(child) : "failure";
      },
    };
  },

  plan(node) {
    const { callee, fields } = node;
    const model = callee?.graph.nodes[0]?.model;
    if (!callee || !model) return node.json.refuse("needs a planner to search");
    const planner = at(callee.graph.nodes, 0);
    return {
      tick(frame, state, starting) {
        const inner = frame.call(node, callee);
        if (inner.isRunning(planner)) return inner.tick(planner);
        if (starting && start(model, inner) === undefined) return "failure";

        const tree = (state.tree ??= {
          first: [],
          room: fields.tree_size,
          iterations: 0,
          least: 0,
          most: 0,
        });
        const left = Math.max(fields.iterations(frame) - tree.iterations, 0);
        const now = Math.min(left, fields.per_think(frame));
        const exploration = fields.exploration(frame);
        for (let done = 0; done < now; done++) {
          inner.imagining(() => {
            iterate(model, tree, inner, exploration);
          });
        }
        if (now < left) return "running";

        delete state.tree;
        const best = bestAction(model, tree, inner);
        if (best === undefined) return "failure";
        inner.state(planner).count = best + 1;
        return inner.tick(planner);
      },
      stop(_frame, state) {
        delete state.tree;
      },
    };
  },
} satisfies Behaviours;
