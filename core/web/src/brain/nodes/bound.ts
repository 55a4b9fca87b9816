// Runs the game's code for a node.
import type { Key } from "../../bundle/declarations.js";
import { valueFromGame, valueToGame } from "../../space.js";
import type { Binding, Call } from "../bindings.js";
import type { Frame, NodeState } from "../frame.js";
import { resultOf, type Behaviour, type Node, type Status } from "../graph.js";

/** A property that is a key, as the game sees it. */
export function keyProperty(frame: Frame, key: Key): PropertyDescriptor {
  const { space } = frame.brain.host;
  return {
    enumerable: true,
    get: () => valueToGame(space, frame.read(key)),
    set(value: unknown) {
      if (key.port === "in") throw new TypeError(`"${key.name}" is an input, and cannot be set.`);
      frame.change(key, "set", valueFromGame(space, key.type, value, `"${key.name}"`));
    },
  };
}

function callOf(frame: Frame, node: Node, state: NodeState): Call {
  return {
    actor: frame.brain.number,
    memory: (state.memory ??= {}),
    fraction: () => frame.brain.fraction(),
    children: node.children.map((child) => ({
      get running() {
        return frame.isRunning(child);
      },
      tick: () => frame.tick(child),
      stop() {
        frame.stop(child);
      },
    })),
  };
}

function statusOf(answer: unknown, node: Node): Status {
  if (typeof answer === "boolean") return resultOf(answer);
  if (answer === "running") return node.category === "condition" ? "failure" : answer;
  if (answer === "success" || answer === "failure") return answer;
  throw new TypeError(`The tick of "${node.name}" gave ${String(answer)}, which is no status.`);
}

/** `more` gives what the call has besides what every call has. */
export function bindable<More extends object>(
  node: Node,
  find: (frame: Frame) => Binding<Call & More> | undefined,
  more: (frame: Frame) => More,
  unbound: Behaviour,
): Behaviour {
  const calls = new WeakMap<NodeState, Call & More>();
  function callFor(frame: Frame, state: NodeState): Call & More {
    let call = calls.get(state);
    if (!call) calls.set(state, (call = { ...callOf(frame, node, state), ...more(frame) }));
    return call;
  }
  return {
    tick(frame, state, starting) {
      const binding = find(frame);
      if (!binding) return unbound.tick(frame, state, starting);
      const call = callFor(frame, state);
      if (starting && node.category !== "condition") binding.start?.(call);
      const status = statusOf(binding.tick(call), node);
      if (status !== "running") for (const child of node.children) frame.stop(child);
      return status;
    },
    stop(frame, state) {
      find(frame)?.stop?.(callFor(frame, state));
    },
  };
}
