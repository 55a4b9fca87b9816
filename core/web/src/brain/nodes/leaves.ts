import type { Key } from "../../bundle/declarations.js";
import type { Json } from "../../bundle/json.js";
import { compileValue } from "../../expressions/compile.js";
import { isList, nobody, type Item, type Type, type Value } from "../../values.js";
import type { Change } from "../blackboard.js";
import type { Frame } from "../frame.js";
import { resultOf, type Behaviour, type Behaviours, type Context, type NodeOf } from "../graph.js";
import { hear } from "../inbox.js";
import { fieldJson, listenerOf } from "./rules.js";

const succeeding = (act: (frame: Frame) => void): Behaviour => ({
  tick(frame) {
    act(frame);
    return "success";
  },
});

/** The type of what a change takes. `json` is refused if the key cannot be changed so. */
export function operandType(key: Key, change: Change, json: Json): Type {
  if (change === "set") return key.type;
  const summable = ["int", "float", "vector"].includes(key.type.item);
  if (!key.type.list && !(change === "add" && summable)) {
    json.refuse(`names a key of type ${key.type.item}, which cannot be changed in this way`);
  }
  return { ...key.type, list: false };
}

const changing =
  (change: Change) =>
  (node: NodeOf<Change>, names: Context): Behaviour => {
    const json = fieldJson(node, "key");
    const key = node.fields.key ?? json.refuse("is empty");
    const { evaluate } = compileValue(node.fields.value, operandType(key, change, json), names);
    return { tick: (frame) => resultOf(frame.change(key, change, evaluate(frame))) };
  };

function show(value: Value, type: Type): string {
  if (isList(value)) return `[${value.map((item) => show(item, type)).join(", ")}]`;
  if (typeof value === "object") return `(${value.x}, ${value.y}, ${value.z})`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (type.item === "actor") return value === nobody ? "nobody" : `actor ${value}`;
  return String(value);
}

export const leaves = {
  set: changing("set"),
  add: changing("add"),
  remove: changing("remove"),

  condition: ({ fields }) => ({ tick: (frame) => resultOf(fields.value(frame)) }),

  wait: ({ fields }) => ({
    tick(frame, state, starting) {
      if (starting) {
        const extra = fields.random_extra(frame);
        const seconds = fields.duration(frame) + (extra > 0 ? extra * frame.brain.fraction() : 0);
        state.tick = frame.now + frame.ticksIn(seconds);
      }
      return frame.now < state.tick ? "running" : "success";
    },
  }),

  log: ({ fields: { message, value } }) =>
    succeeding((frame) => {
      const parts = [message, value ? show(value.evaluate(frame), value.type) : ""];
      frame.brain.host.log(frame.brain.number, parts.filter(Boolean).join(" "));
    }),

  send_event(node, names) {
    const { to, actor, payload } = node.fields;
    const type = fieldJson(node, "event").lookUp(names.declared.events, "event");
    const carried = type.payload && compileValue(payload, type.payload, names);
    return succeeding((frame) => {
      const { host, number: sender } = frame.brain;
      const receiver = to === "self" ? sender : to === "actor" ? actor(frame) : to;
      host.post({ type, sender, to: receiver, payload: carried?.evaluate(frame) as Item });
    });
  },

  swap_brain(node, { declared }) {
    const graph = fieldJson(node, "graph").string();
    if (!declared.targets.get("graph")?.has(graph)) node.json.refuse(`names no graph: "${graph}"`);
    return succeeding((frame) => (frame.brain.nextGraph = graph));
  },

  wait_for_event(node, names) {
    const listener = listenerOf(node, names);
    return {
      tick(frame, state) {
        for (let message; (message = hear(frame.brain.inbox, state));) {
          if (!listener.matches(frame, message)) continue;
          listener.keep(frame, message);
          return "success";
        }
        return "running";
      },
    };
  },

  subgraph: (node) => ({
    tick: (frame) => (node.callee ? frame.call(node, node.callee).tickRoot() : "failure"),
  }),
} satisfies Behaviours;
