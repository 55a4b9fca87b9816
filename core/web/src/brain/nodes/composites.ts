import { at } from "../../values.js";
import type { Frame, NodeState } from "../frame.js";
import {
  is,
  type Behaviour,
  type Behaviours,
  type Node,
  type NodeOf,
  type Result,
  type Status,
} from "../graph.js";
import { testGuard } from "./decorators.js";
import { draw, gateOf } from "./rules.js";

/** Ticks the children from `first` while they give `moveOn`, displacing one that runs further on. */
function tickInOrder(
  frame: Frame,
  { children }: Node,
  state: NodeState,
  first: number,
  moveOn: Result,
): Status {
  const running = children[state.place];
  const runningPlace = running && frame.isRunning(running) ? state.place : -1;
  for (let place = first; place < children.length; place++) {
    const child = at(children, place);
    const ahead = running && place < runningPlace;
    const status = ahead ? frame.brain.tickAhead(frame, child, running) : frame.tick(child);
    if (status === moveOn) continue;
    if (ahead) frame.stop(running);
    state.place = place;
    return status;
  }
  state.place = -1;
  return moveOn;
}

const sequence = (node: Node): Behaviour => ({
  tick: (frame, state, starting) =>
    tickInOrder(frame, node, state, starting ? 0 : state.place, "success"),
});

const reactive =
  (moveOn: Result) =>
  (node: Node): Behaviour => ({
    tick: (frame, state) =>
      tickInOrder(frame, node, state, frame.isLocked(node) ? state.place : 0, moveOn),
  });

function selector(node: Node): Behaviour {
  const interrupters = node.children.flatMap((guard, place) =>
    is(guard, "guard") && ["lower_priority", "both"].includes(guard.fields.aborts)
      ? [{ guard, place, gate: gateOf(guard) }]
      : [],
  );
  function resumeAt(frame: Frame, running: number): number {
    if (frame.isLocked(node)) return running;
    for (const { guard, place, gate } of interrupters) {
      if (place >= running) break;
      const state = frame.state(guard);
      const heldBefore = state.result === "success";
      if (testGuard(frame, state, gate) && !heldBefore) return place;
    }
    return running;
  }
  return {
    tick: (frame, state, starting) =>
      tickInOrder(frame, node, state, starting ? 0 : resumeAt(frame, state.place), "failure"),
  };
}

const randomSelector = ({ children }: Node): Behaviour => ({
  tick(frame, state, starting) {
    const tried = starting ? (state.tried = []) : (state.tried ?? []);
    if (starting) state.place = draw(frame, children, tried);
    while (state.place >= 0) {
      const status = frame.tick(at(children, state.place));
      if (status !== "failure") return status;
      tried.push(state.place);
      state.place = draw(frame, children, tried);
    }
    return "failure";
  },
});

function parallel({ children, fields: { policy, count } }: NodeOf<"parallel">): Behaviour {
  const needed = policy === "all" ? children.length : policy === "any" ? 1 : count;
  function verdict(state: NodeState, child: Node, status: Status): Result | null {
    if (policy === "main_child")
      return child === children[0] && status !== "running" ? status : null;
    if (status === "success") state.count++;
    if (status === "failure") state.failures++;
    if (state.count >= needed) return "success";
    return children.length - state.failures < needed ? "failure" : null;
  }
  return {
    tick(frame, state, starting) {
      if (starting) Object.assign(state, { count: 0, failures: 0, result: null });
      for (const child of children) {
        if (state.result) {
          if (frame.isLocked(child)) frame.tick(child);
        } else if (starting || frame.isRunning(child)) {
          state.result = verdict(state, child, frame.tick(child));
        }
      }
      if (!state.result) return "running";
      for (const child of children) if (!frame.isLocked(child)) frame.stop(child);
      return children.some((child) => frame.isRunning(child)) ? "running" : state.result;
    },
  };
}

export const composites = {
  sequence,
  selector,
  reactive_sequence: reactive("success"),
  reactive_selector: reactive("failure"),
  random_selector: randomSelector,
  weighted_selector: randomSelector,
  parallel,

  memory_sequence: (node) => ({
    tick: (frame, state) => tickInOrder(frame, node, state, Math.max(state.place, 0), "success"),
  }),

  if_else: ({ children }) => ({
    tick(frame, state, starting) {
      if (starting) state.place = 0;
      if (state.place === 0) {
        const test = frame.tick(at(children, 0));
        if (test === "running") return test;
        state.place = test === "success" ? 1 : 2;
      }
      const branch = children[state.place];
      return branch ? frame.tick(branch) : "failure";
    },
  }),
} satisfies Behaviours;
