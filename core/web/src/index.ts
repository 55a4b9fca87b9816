export { loadBundle, type Bundle } from "./bundle/bundle.js";
export { BundleError } from "./bundle/json.js";
export { paintedAt } from "./bundle/cells.js";
export { NavMesh, passableAtStart } from "./nav/navmesh.js";
export { Run } from "./run/run.js";
export { TraceWriter } from "./run/trace.js";
export { nobody } from "./values.js";

export type {
  Call,
  Child,
  CustomCall,
  CustomNode,
  Fields,
  Step,
  WorldCall,
  WorldNode,
} from "./brain/bindings.js";
export type { Supplies, WorldNodeType } from "./brain/compiler.js";
export type { Result, Status } from "./brain/graph.js";
export type { Watcher } from "./brain/host.js";
export type { Archetype, PlacedActor } from "./bundle/actors.js";
export type { CellKind, Cells } from "./bundle/cells.js";
export type { Level, Route } from "./bundle/level.js";
export type { Components, Entry } from "./bundle/specs.js";
export type { WorldValueName } from "./expressions/compile.js";
export type { Access, Gate, Path, PathOptions } from "./nav/navmesh.js";
export type { Actor, Overrides } from "./run/actor.js";
export type { RunningNode, RunOptions } from "./run/run.js";
export type { LogLine, Report, SentEvent } from "./run/stage.js";
export type { Pose } from "./run/trace.js";
export type { World, WorldValue } from "./run/world.js";
export type { Space } from "./space.js";
export type { Item, Value, Vector } from "./values.js";
