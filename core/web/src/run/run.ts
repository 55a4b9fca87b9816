import type { CustomNode, Fields, WorldNode } from "../brain/bindings.js";
import type { Supplies, WorldNodeType } from "../brain/compiler.js";
import type { Watcher } from "../brain/host.js";
import type { Archetype } from "../bundle/actors.js";
import { find, type Bundle } from "../bundle/bundle.js";
import { componentSpecs, nodeSpecs } from "../bundle/catalogue.js";
import type { Key } from "../bundle/declarations.js";
import type { Level } from "../bundle/level.js";
import { limits } from "../bundle/limits.js";
import type { WorldValueName } from "../expressions/compile.js";
import { seedStream } from "../random.js";
import { valueFromGame, valueToGame } from "../space.js";
import { blank, isList, nobody, type Item, type Value } from "../values.js";
import type { Actor, Identity, LiveActor, Overrides } from "./actor.js";
import { load, save } from "./save.js";
import { emptyReport, Stage, type Report } from "./stage.js";
import type { World, WorldValue } from "./world.js";

export interface RunOptions {
  /** Of 64 bits. Default: 0. */
  readonly seed?: number | bigint;
  /** The id of a level. Its placed actors are made at once, and are numbered from 1. */
  readonly level?: string;
  /** For those actors, by id. */
  readonly overrides?: Readonly<Record<string, Overrides>>;
  readonly world?: World;
}

export interface RunningNode {
  /** The id of the graph that holds it. */
  readonly graph: string;
  readonly id: string;
  readonly name: string;
  readonly type: string;
}

/**
 * The brains of a game's actors. A wrong name, number or type throws. When a bound node calls
 * `set`, `send`, `swap` or `destroy`, that waits until the step's thinking is over.
 */
export class Run {
  private readonly stage: Stage;
  private hasStepped = false;
  /** What bound nodes have asked for. It is there only while they may be called. */
  private deferred: (() => void)[] | undefined;

  constructor(
    readonly bundle: Bundle,
    { seed = 0, level: levelId, overrides = {}, world = {} }: RunOptions = {},
  ) {
    const level = levelId === undefined ? undefined : find(bundle.levels, levelId, "level");
    this.stage = new Stage(bundle, level, world, BigInt(seed));
    const changes = new Map(Object.entries(overrides));
    for (const placed of level?.actors ?? []) {
      const { id, name, archetype } = placed;
      this.add(placed, { id, name, archetype, placed: true }, changes.get(id) ?? {});
      changes.delete(id);
    }
    for (const id of changes.keys()) throw new RangeError(`No actor "${id}" is placed.`);
  }

  /** The tick that comes next. */
  get tick(): number {
    return this.stage.tick;
  }

  get level(): Level | undefined {
    return this.stage.level;
  }

  /** In actor order. */
  get actors(): Actor[] {
    return [...this.stage.actors.values()];
  }

  /** Gives nothing for one that is gone. */
  actor(number: number): Actor | undefined {
    return this.stage.actors.get(number);
  }

  /** Binds one of the game's own nodes, by its name. All binding comes before the first step. */
  bind<Ports extends object, Memory extends object>(
    name: string,
    node: CustomNode<Ports, Memory>,
  ): void {
    this.checkUnstarted();
    this.stage.customNodes.set(name, node as CustomNode);
  }

  bindWorldNode<T extends WorldNodeType, Memory extends object>(
    type: T,
    node: WorldNode<Fields<T>, Memory>,
  ): void {
    this.checkUnstarted();
    this.stage.worldNodes.set(type, node as WorldNode);
  }

  bindWorldValue<Name extends WorldValueName>(name: Name, read: WorldValue<Name>): void {
    this.checkUnstarted();
    this.stage.world.values.set(name, read);
  }

  /** What the bundle's graphs use that has not been bound. */
  get unbound(): Supplies {
    const { customNodes, worldNodes, worldValues } = this.bundle.supplies;
    // A query's steps are the business of whatever is bound as the query.
    const bindingOf = (type: WorldNodeType) =>
      nodeSpecs[type].category === "branch" ? "query" : type;
    return {
      customNodes: customNodes.filter((name) => !this.stage.customNodes.has(name)),
      worldNodes: worldNodes.filter((type) => !this.stage.worldNodes.has(bindingOf(type))),
      worldValues: worldValues.filter((name) => !this.stage.world.values.has(name)),
    };
  }

  /** Makes an actor of the archetype with this id. It first thinks in the next step. */
  spawn(archetype: string, overrides: Overrides = {}): Actor {
    const make = find(this.bundle.archetypes, archetype, "archetype");
    const { progress } = this.stage;
    const id = `#${progress.spawned + 1}`;
    const actor = this.add(
      make,
      { id, name: `${make.name} ${id}`, archetype, placed: false },
      overrides,
    );
    progress.spawned++;
    return actor;
  }

  /** Runs one tick. */
  step(): Report {
    this.checkIdle();
    this.hasStepped = true;
    this.callNodes(() => {
      this.stage.think();
    });
    const { progress } = this.stage;
    const { report } = progress;
    progress.report = emptyReport();
    progress.tick++;
    return report;
  }

  /** Reads a key of any scope, as the top of the actor's graph names it, or gives nothing. */
  get(actor: number, name: string): Value | undefined {
    const live = this.live(actor);
    const key = this.keyOf(live, name);
    if (!key) return undefined;
    return valueToGame(this.bundle.space, (live.brain.frame ?? live.brain.blackboard).read(key));
  }

  set(actor: number, name: string, value: Value): void {
    const live = this.live(actor);
    const key = this.keyOf(live, name) ?? find(this.bundle.keys, name, "key");
    const converted = this.valueFor(key, value);
    const { frame, blackboard } = live.brain;
    this.whenIdle(() => {
      (frame ?? blackboard).change(key, "set", converted);
      blackboard.commit();
    });
  }

  /** Queues the event with this id or name. The receiver may be `nobody`, to mean everyone. */
  send(receiver: number, event: string, payload?: Item, sender = nobody): void {
    const { events, space } = this.bundle;
    const named = () => [...events.values()].find(({ name }) => name === event);
    const type = events.get(event) ?? named() ?? find(events, event, "event");
    if (!type.payload && payload !== undefined) throw new TypeError(`"${event}" has no payload.`);
    const carried =
      type.payload &&
      (payload === undefined
        ? blank(type.payload)
        : valueFromGame(space, type.payload, payload, `"${event}"`));
    valueFromGame(space, { item: "actor" }, sender, "A sender");
    const to = receiver === nobody ? "everyone" : this.live(receiver).number;
    this.whenIdle(() => {
      this.stage.deliver({ type, sender, to, payload: carried as Item | undefined });
    });
  }

  /** Stops the actor's graph, and gives it the one with this id, or none. */
  swap(actor: number, graph: string | null): void {
    const live = this.live(actor);
    if (graph !== null) find(this.bundle.graphs, graph, "graph");
    this.whenIdle(() => {
      this.stage.swap(live, graph);
    });
  }

  /** Stops the actor's graph, and removes it. */
  destroy(actor: number): void {
    const live = this.live(actor);
    this.whenIdle(() => {
      this.stage.swap(live, null);
      this.stage.actors.delete(actor);
    });
  }

  /** The nodes that are running and the states that are active, each before those below it. */
  running(actor: number): RunningNode[] {
    const running = this.live(actor).brain.frame?.running() ?? [];
    return running.map(([graph, { id, name, type }]) => ({ graph: graph.id, id, name, type }));
  }

  /** Has `watcher` told of every node that ends, in place of any that was told before. */
  watch(watcher: Watcher | undefined): void {
    this.stage.watcher = watcher;
  }

  save(): string {
    this.checkIdle();
    return save(this.stage);
  }

  /** Goes on from a save of the same export and level. Bindings stay, and nothing is stopped. */
  load(saved: string): void {
    this.checkIdle();
    load(this.stage, saved);
  }

  private add(
    make: Archetype,
    given: Pick<Identity, "id" | "name" | "archetype" | "placed">,
    overrides: Overrides,
  ): LiveActor {
    const { brain, team: side } = make.components;
    const { graph = brain?.graph ?? null, team = side?.team ?? null } = overrides;
    const { name = given.name, thinkEvery = brain?.think_every ?? 1 } = overrides;
    const { actors, progress } = this.stage;
    const [least, most] = componentSpecs.brain.think_every.range;
    if (!Number.isInteger(thinkEvery) || thinkEvery < least || thinkEvery > most) {
      throw new RangeError(`thinkEvery should be a whole number from ${least} to ${most}.`);
    }
    if (actors.size >= limits.actors || progress.made >= limits.actorsInAll) {
      throw new RangeError(
        `The limits are ${limits.actors} actors, and ${limits.actorsInAll} in all.`,
      );
    }
    if (team !== null) find(this.bundle.teams, team, "team");
    const toRun = graph === null ? undefined : find(this.bundle.graphs, graph, "graph");
    const keys = this.startingKeys(make, overrides);

    const identity = { ...given, number: ++progress.made, name, team, thinkEvery };
    const actor = this.stage.add(identity, make, keys, seedStream(progress.seed, given.id));
    actor.brain.swap(toRun);
    return actor;
  }

  private startingKeys(make: Archetype, overrides: Overrides): Map<string, Value> {
    const keys = new Map(Array.from(make.keys, ([key, value]) => [key.name, value]));
    for (const [name, value] of Object.entries(overrides.keys ?? {})) {
      const key = this.bundle.keys.get(name);
      if (key?.scope !== "actor") throw new RangeError(`The bundle has no actor key "${name}".`);
      keys.set(name, this.valueFor(key, value));
    }
    return keys;
  }

  private valueFor({ name, type, capacity }: Key, value: Value): Value {
    const converted = valueFromGame(this.bundle.space, type, value, `"${name}"`);
    if (isList(converted) && converted.length > capacity) {
      throw new RangeError(`"${name}" has room for ${capacity} items.`);
    }
    return converted;
  }

  private live(number: number): LiveActor {
    const actor = this.stage.actors.get(number);
    if (!actor) throw new RangeError(`There is no actor ${number}.`);
    return actor;
  }

  private keyOf({ brain }: LiveActor, name: string): Key | undefined {
    return brain.frame?.graph.keys.get(name) ?? this.bundle.keys.get(name);
  }

  private whenIdle(act: () => void): void {
    if (this.deferred) this.deferred.push(act);
    else this.callNodes(act);
  }

  /** Does what may call the game's nodes, and then what they have asked for. */
  private callNodes(act: () => void): void {
    this.deferred = [act];
    try {
      for (const next of this.deferred) next();
    } finally {
      this.deferred = undefined;
    }
  }

  private checkIdle(): void {
    if (this.deferred) throw new Error("A node cannot step, save or load the run that calls it.");
  }

  private checkUnstarted(): void {
    if (this.hasStepped) throw new Error("Nodes and values are bound before the first step.");
  }
}
