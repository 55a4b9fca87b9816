// What a brain needs of the run that holds it.
import type { DataField, DataLayer, EventType } from "../bundle/declarations.js";
import type { WorldValueName } from "../expressions/compile.js";
import type { Space } from "../space.js";
import type { Item, Value, Vector } from "../values.js";
import type { CustomNode, WorldNode } from "./bindings.js";
import type { Result } from "./graph.js";

/** The world in the bundle's space, as the actor that asks knows it. */
export interface Knowledge {
  alive(actor: number, asker: number): boolean;
  position(actor: number, asker: number): Vector;
  velocity(actor: number, asker: number): Vector;
  health(actor: number, asker: number): number;
  field(field: DataField, actor: number): Value;
  layer(layer: DataLayer, place: Vector): Value;
  value(name: WorldValueName, asker: number): Value;
}

export interface Letter {
  readonly type: EventType;
  readonly sender: number;
  readonly payload: Item | undefined;
  readonly to: number | "team" | "everyone";
}

/** Is told of each node that ends, and of each transition that is taken. */
export type Watcher = (actor: number, graph: string, node: string, result: Result) => void;

export interface Host {
  readonly tick: number;
  readonly tickRate: number;
  readonly space: Space;
  readonly world: Knowledge;
  readonly customNodes: ReadonlyMap<string, CustomNode>;
  readonly worldNodes: ReadonlyMap<string, WorldNode>;
  readonly watcher: Watcher | undefined;
  log(actor: number, text: string): void;
  warn(actor: number, text: string): void;
  post(letter: Letter): void;
}
