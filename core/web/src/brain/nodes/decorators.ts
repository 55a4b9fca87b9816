import type { Frame, NodeState } from "../frame.js";
import {
  resultOf,
  type Behaviour,
  type Behaviours,
  type Node,
  type NodeOf,
  type Reader,
  type Result,
  type Status,
} from "../graph.js";
import { gateOf, onlyChild } from "./rules.js";

/** Tests a Guard's gate, and remembers the answer for the Selector above. */
export function testGuard(frame: Frame, state: NodeState, gate: Reader<boolean>): boolean {
  state.result = resultOf(gate(frame));
  return state.result === "success";
}

function abort(frame: Frame, node: Node): Status {
  frame.stop(onlyChild(node));
  return "failure";
}

/** Ticks the child, and has `then` say what follows from its end. */
const onEnd = (node: Node, then: (result: Result) => Status): Behaviour => ({
  tick(frame) {
    const status = frame.tick(onlyChild(node));
    return status === "running" ? status : then(status);
  },
});

const loop =
  (again: Result) =>
  (node: NodeOf<"repeat" | "retry">): Behaviour => ({
    tick(frame, state, starting) {
      if (starting) state.count = 0;
      const status = frame.tick(onlyChild(node));
      if (status !== again) return status;
      const times = node.fields.times(frame);
      return times > 0 && ++state.count >= times ? status : "running";
    },
  });

export const decorators = {
  invert: (node) => onEnd(node, (result) => resultOf(result === "failure")),
  force_result: (node) => onEnd(node, () => node.fields.result),
  until_failure: (node) => onEnd(node, (result) => (result === "failure" ? "success" : "running")),
  repeat: loop("success"),
  retry: loop("failure"),

  guard(node) {
    const gate = gateOf(node);
    const abortsSelf = ["self", "both"].includes(node.fields.aborts);
    return {
      tick(frame, state, starting) {
        const tests = starting || (abortsSelf && !frame.isLocked(node));
        if (tests && !testGuard(frame, state, gate)) return abort(frame, node);
        return frame.tick(onlyChild(node));
      },
    };
  },

  timeout: (node) => ({
    tick(frame, state, starting) {
      if (starting) state.tick = frame.now + frame.ticksIn(node.fields.duration(frame));
      if (frame.now >= state.tick && !frame.isLocked(node)) return abort(frame, node);
      return frame.tick(onlyChild(node));
    },
  }),

  delay: (node) => ({
    tick(frame, state, starting) {
      if (starting) state.tick = frame.now + frame.ticksIn(node.fields.duration(frame));
      return frame.now < state.tick ? "running" : frame.tick(onlyChild(node));
    },
  }),

  cooldown: (node) => ({
    tick(frame, state) {
      if (frame.now < state.tick) return "failure";
      const status = frame.tick(onlyChild(node));
      if (status === "success") state.tick = frame.now + frame.ticksIn(node.fields.duration(frame));
      return status;
    },
    leave(state) {
      if (node.fields.reset_on_leaving) state.tick = 0;
    },
  }),

  run_once: (node) => ({
    tick(frame, state) {
      const status = state.result ?? frame.tick(onlyChild(node));
      if (status !== "running") state.result = status;
      return status;
    },
  }),

  chance: (node) => ({
    tick(frame, _, starting) {
      if (starting && frame.brain.fraction() * 100 >= node.fields.percent(frame)) return "failure";
      return frame.tick(onlyChild(node));
    },
  }),

  uninterruptible: (node) => ({
    tick(frame) {
      frame.brain.holdsEvents = true;
      return frame.tick(onlyChild(node));
    },
  }),
} satisfies Behaviours;
