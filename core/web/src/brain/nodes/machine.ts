import { limits } from "../../bundle/limits.js";
import type { Frame, NodeState } from "../frame.js";
import {
  attached,
  is,
  type Behaviour,
  type Behaviours,
  type Context,
  type Node,
  type NodeOf,
  type Reader,
  type Result,
  type Status,
} from "../graph.js";
import { hear, type Message } from "../inbox.js";
import { fieldJson, gateOf, listenerOf, passThrough, type Listener } from "./rules.js";

/** A state, or the machine as the outermost thing that states are inside. */
interface State {
  readonly node: Node;
  readonly outer: State | undefined;
  readonly inner: State[];
  /** In the order in which they are tried: those of the Any States beside it, and then its own. */
  readonly transitions: Transition[][];
}

interface Transition {
  readonly node: NodeOf<"transition">;
  readonly target: State;
  /** Whether it is passed over while its target is active. */
  readonly needsInactiveTarget: boolean;
  readonly listener: Listener | undefined;
  readonly gate: Reader<boolean>;
}

const isWithin = (state: State | undefined, around: State): boolean =>
  state === around || (state !== undefined && isWithin(state.outer, around));

function tickHooks(frame: Frame, node: Node, type: "on_enter" | "on_exit" | "on_transition"): void {
  for (const hook of node.attachments) if (hook.type === type) frame.tickOnce(hook);
}

function buildStates(machine: Node, names: Context): State {
  const states = new Map<Node | undefined, State>();
  function build(node: Node, outer?: State): State {
    const state: State = { node, outer, inner: [], transitions: [] };
    if (outer) states.set(node, state);
    for (const inner of attached(node, "state", "final_state"))
      state.inner.push(build(inner, state));
    return state;
  }
  const top = build(machine);
  if (top.inner.length === 0) machine.json.member("children").refuse("has no states");

  function transitionsOf(holder: Node, owner?: State): Transition[] {
    return attached(holder, "transition").map((node) => {
      const to = fieldJson(node, "to");
      const target =
        states.get(names.nodesById.get(to.string())) ?? to.refuse("is no state of its machine");
      const needsInactiveTarget = !node.fields.reenter && !isWithin(owner, target);
      const listener = node.fields.on === "event" ? listenerOf(node, names) : undefined;
      return { node, target, needsInactiveTarget, listener, gate: gateOf(node) };
    });
  }
  for (const outer of [top, ...states.values()]) {
    const shared = attached(outer.node, "any_state").flatMap((any) => transitionsOf(any));
    for (const state of outer.inner) {
      state.transitions.push(shared, transitionsOf(state.node, state));
    }
  }
  return top;
}

function activeInside(frame: Frame, { node, inner }: State): State | undefined {
  const latest = inner[frame.state(node).place];
  return latest && frame.isRunning(latest.node) ? latest : undefined;
}

/** Outermost first. */
function activeStates(frame: Frame, top: State): State[] {
  const active = [];
  for (let state = activeInside(frame, top); state; state = activeInside(frame, state)) {
    active.push(state);
  }
  return active;
}

function finalResult(frame: Frame, state: State): Result | undefined {
  const inner = activeInside(frame, state)?.node;
  return inner && is(inner, "final_state") ? inner.fields.result : undefined;
}

function enter(frame: Frame, state: State): void {
  const { node, outer } = state;
  frame.brain.makeWay();
  if (outer) frame.state(outer.node).place = outer.inner.indexOf(state);
  Object.assign(frame.state(node), { running: true, tick: frame.now, result: null });
  if (is(node, "final_state")) frame.report(node, node.fields.result);
  tickHooks(frame, node, "on_enter");
}

function enterInside(frame: Frame, { node, inner }: State, deep = false): void {
  const own = is(node, "state", "state_machine") ? node.fields.history : "none";
  const history = deep ? "deep" : own;
  const latest = inner[frame.state(node).place];
  const resumes = history !== "none" && latest?.node.type === "state";
  const next = resumes ? latest : inner[0];
  if (!next) return;
  enter(frame, next);
  enterInside(frame, next, resumes && history === "deep");
}

function isDue(frame: Frame, state: State, transition: Transition, message?: Message): boolean {
  const { node, target, listener } = transition;
  if (transition.needsInactiveTarget && frame.isRunning(target.node)) return false;
  if (message) return listener?.matches(frame, message) ?? false;

  const { on, after } = node.fields;
  const { tick: entered, result: childResult } = frame.state(state.node);
  const result = finalResult(frame, state) ?? childResult;
  const triggered =
    on === "condition" ||
    on === result ||
    (on === "end" && result !== null) ||
    (on === "timer" && frame.now - entered >= frame.ticksIn(after(frame)));
  return triggered && transition.gate(frame);
}

/** Tries the transitions on this event, or with none the others. */
function findDue(frame: Frame, top: State, message?: Message): Transition | undefined {
  for (const state of activeStates(frame, top)) {
    for (const group of state.transitions) {
      const due = group.find((transition) => isDue(frame, state, transition, message));
      if (due) return due;
    }
  }
  return undefined;
}

function take(frame: Frame, top: State, { node, target }: Transition): void {
  const entering = [target];
  let around = target.outer ?? top;
  while (around.outer && !frame.isRunning(around.node)) {
    entering.unshift(around);
    around = around.outer;
  }
  const leaving = activeInside(frame, around);
  if (leaving) frame.stop(leaving.node);
  frame.report(node, "success");
  tickHooks(frame, node, "on_transition");
  for (const state of entering) enter(frame, state);
  enterInside(frame, target);
}

function settle(frame: Frame, top: State, memory: NodeState): void {
  for (let taken = 0; !finalResult(frame, top);) {
    const message = hear(frame.brain.inbox, memory);
    const due = findDue(frame, top, message);
    if (!due && message) continue;
    if (!due) return;
    if (++taken > limits.transitions) {
      const text = `"${top.node.name}" has taken ${limits.transitions} transitions in one tick.`;
      frame.brain.host.warn(frame.brain.number, text);
      return;
    }
    if (message) due.listener?.keep(frame, message);
    take(frame, top, due);
  }
}

function tickMachine(frame: Frame, top: State, memory: NodeState, starting: boolean): Status {
  if (starting) enterInside(frame, top);
  if (!frame.isLocked(top.node)) settle(frame, top, memory);

  const result = finalResult(frame, top);
  for (const { node } of activeStates(frame, top)) {
    const [child] = node.children;
    if (result) {
      frame.stop(node);
    } else if (child) {
      const status = frame.tick(child);
      frame.state(node).result = status === "running" ? null : status;
    }
  }
  return result ?? "running";
}

/** The machine drives its parts, and never ticks them. */
const part = (): Behaviour => ({ tick: () => "failure" });

export const machines = {
  state_machine(node, names) {
    const top = buildStates(node, names);
    return { tick: (frame, state, starting) => tickMachine(frame, top, state, starting) };
  },
  state: (node) => ({
    ...part(),
    stop(frame) {
      tickHooks(frame, node, "on_exit");
    },
  }),
  final_state: part,
  any_state: part,
  transition: part,
  on_enter: passThrough,
  on_exit: passThrough,
  on_transition: passThrough,
} satisfies Behaviours;
