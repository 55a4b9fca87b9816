import { fit, type Key } from "../bundle/declarations.js";
import { at, type Value } from "../values.js";
import { changed, type Change } from "./blackboard.js";
import type { Brain } from "./brain.js";
import {
  runsGraph,
  type Callee,
  type Graph,
  type Node,
  type Result,
  type Status,
} from "./graph.js";
import type { SearchTree } from "./search.js";

/** What one actor remembers of one node. Each type uses the members that it needs. */
export interface NodeState {
  running: boolean;
  /** The child that it is at, or the inner state that it entered last. -1 is none. */
  place: number;
  /** The tick at which its time is over, or at which a state was entered. */
  tick: number;
  /** A loop's passes, or the children of a Parallel that have succeeded. */
  count: number;
  failures: number;
  result: Result | null;
  /** The serial number of the latest event that it has heard. */
  heard: number;
  tried?: number[];
  tree?: SearchTree;
  /** What the game's code keeps. */
  memory?: object;
}

export interface SavedFrame {
  locals: Value[];
  states: (NodeState | null)[];
  inner: (SavedFrame | null)[];
}

/** One actor's run of one graph: its local keys, and the states of the nodes that it has reached. */
export class Frame {
  private locals: Value[];
  private states: (NodeState | undefined)[] = [];
  private readonly inner: (Frame | undefined)[] = [];

  constructor(
    readonly brain: Brain,
    readonly graph: Graph,
    private readonly caller?: { readonly frame: Frame; readonly outputs: Callee["outputs"] },
  ) {
    this.locals = Array.from(graph.keys.values(), (key) => key.initial);
  }

  get now(): number {
    return this.brain.host.tick;
  }

  ticksIn(seconds: number): number {
    return Math.ceil(seconds * this.brain.host.tickRate - 1e-9);
  }

  read(key: Key): Value {
    if (key.scope !== "local") return this.brain.blackboard.read(key);
    const wired = this.caller?.outputs.get(key);
    return wired && this.caller ? this.caller.frame.read(wired) : at(this.locals, key.index);
  }

  /** Gives whether the change could be made. */
  change(key: Key, change: Change, value: Value): boolean {
    if (key.scope !== "local") return this.brain.blackboard.change(key, change, value);
    const wired = this.caller?.outputs.get(key);
    if (wired && this.caller) return this.caller.frame.change(wired, change, value);
    const after = changed(key, this.read(key), change, value);
    if (after !== undefined) this.locals[key.index] = after;
    return after !== undefined;
  }

  /** Undoes whatever `imagine` does to the local keys. */
  imagining(imagine: () => void): void {
    const real = this.locals;
    this.locals = [...real];
    imagine();
    this.locals = real;
  }

  /** Gives the frame of what a node runs. */
  frameOf(node: Node, { graph, outputs }: Callee): Frame {
    return (this.inner[node.index] ??= new Frame(this.brain, graph, { frame: this, outputs }));
  }

  /** The same, once its inputs have been passed. */
  call(node: Node, callee: Callee): Frame {
    const inner = this.frameOf(node, callee);
    for (const [port, input] of callee.inputs) {
      inner.locals[port.index] = fit(port, input.evaluate(this));
    }
    return inner;
  }

  state(node: Node): NodeState {
    return (this.states[node.index] ??= {
      running: false,
      place: -1,
      tick: 0,
      count: 0,
      failures: 0,
      result: null,
      heard: 0,
    });
  }

  isRunning(node: Node): boolean {
    return this.states[node.index]?.running ?? false;
  }

  tick(node: Node): Status {
    const state = this.state(node);
    const starting = !state.running;
    if (starting && node.category === "action" && !runsGraph(node)) this.brain.makeWay();
    const status = node.behaviour.tick(this, state, starting);
    state.running = status === "running";
    if (status !== "running") this.report(node, status);
    return status;
  }

  tickRoot(): Status {
    const [root] = this.graph.nodes;
    return root ? this.tick(root) : "failure";
  }

  /** Gives whether the node succeeded at once. */
  tickOnce(node: Node): boolean {
    const status = this.tick(node);
    this.stop(node);
    return status === "success";
  }

  report(node: Node, result: Result): void {
    this.brain.host.watcher?.(this.brain.number, this.graph.id, node.id, result);
  }

  stop(node: Node): void {
    if (!this.isRunning(node)) return;
    for (const [frame, below] of this.below(node)) {
      if (frame.isRunning(below)) frame.stop(below);
      else frame.leave(below);
    }
    const state = this.state(node);
    state.running = false;
    node.behaviour.stop?.(this, state);
  }

  stopRoot(): void {
    const [root] = this.graph.nodes;
    if (root) this.stop(root);
  }

  isLocked(node: Node): boolean {
    if (!node.canLock || !this.isRunning(node)) return false;
    if (node.type === "uninterruptible") return true;
    return this.below(node).some(([frame, below]) => frame.isLocked(below));
  }

  /** Each running node and active state, here and in subgraphs, with the graph that holds it. */
  running(): [Graph, Node][] {
    return this.graph.nodes
      .filter((node) => this.isRunning(node))
      .flatMap((node): [Graph, Node][] => [
        [this.graph, node],
        ...(this.inner[node.index]?.running() ?? []),
      ]);
  }

  save(): SavedFrame {
    return {
      locals: this.locals,
      states: Array.from(this.states, (state) => state ?? null),
      inner: Array.from(this.inner, (frame) => frame?.save() ?? null),
    };
  }

  restore(saved: SavedFrame): void {
    this.locals = saved.locals;
    this.states = saved.states.map((state) => state ?? undefined);
    for (const node of this.graph.nodes) {
      const inner = saved.inner[node.index];
      if (inner && node.callee) this.frameOf(node, node.callee).restore(inner);
    }
  }

  private leave(node: Node): void {
    const state = this.states[node.index];
    if (state) node.behaviour.leave?.(state);
    for (const [frame, below] of this.below(node)) frame.leave(below);
  }

  private below(node: Node): [Frame, Node][] {
    const inner = this.inner[node.index];
    const root = inner?.graph.nodes[0];
    if (inner && root) return [[inner, root]];
    return [...node.attachments, ...node.children].map((below) => [this, below]);
  }
}
