// The world in which the export's brains live. It knows nothing of the page.
import { nobody, Run, type Actor, type Bundle, type Entry, type Vector } from "sandtable";
import { Body, separate } from "./body.js";
import { bearing, distance, turn } from "./geometry.js";
import { bindMoving } from "./moving.js";
import { Player } from "./player.js";
import { bindSearching, slotsOf, type Slot } from "./searching.js";
import { Senses, type Sighting } from "./senses.js";
import { bindSensing } from "./sensing.js";
import { Terrain } from "./terrain.js";

export interface Ripple {
  readonly place: Vector;
  readonly range: number;
  readonly time: number;
}

export class Game {
  readonly run: Run;
  readonly terrain: Terrain;
  readonly player = new Player(this);
  readonly slots: readonly Slot[];
  /** The noises of the last second. */
  ripples: Ripple[] = [];
  private readonly actors = new Map<number, { body: Body; senses: Senses }>();
  private respawnAt = Infinity;

  constructor(
    readonly bundle: Bundle,
    private readonly log: (text: string) => void,
  ) {
    this.run = new Run(bundle, {
      level: bundle.startLevel ?? "",
      world: {
        knows: (actor, asker) => this.knows(actor, asker),
        position: (actor, asker) =>
          this.isFoe(actor, asker) ? this.senses(asker).lastSeen : this.body(actor).position,
      },
    });
    const { level } = this.run;
    if (!level) throw new Error("The export has no level.");
    this.terrain = new Terrain(bundle, level);
    for (const [index, { position, facing, components }] of level.actors.entries()) {
      const actor = this.run.actor(index + 1);
      if (actor) this.add(actor, position, facing, components.patrol?.route ?? null);
    }
    this.slots = this.bodies.flatMap(slotsOf);

    bindMoving(this);
    bindSensing(this);
    bindSearching(this);
    const unbound = Object.values({ ...this.run.unbound }).flat();
    if (unbound.length > 0) throw new Error(`This game does not supply ${unbound.join(", ")}.`);
  }

  /** In seconds. */
  get now(): number {
    return this.run.tick / this.bundle.tickRate;
  }

  get bodies(): Body[] {
    return Array.from(this.actors.values(), ({ body }) => body);
  }

  get guards(): Body[] {
    return this.bodies.filter(({ actor }) => actor.components.sight);
  }

  get intruder(): Body | undefined {
    return this.bodies.find(({ actor }) => actor.components.player);
  }

  body(actor: number): Body {
    return this.find(actor).body;
  }

  senses(actor: number): Senses {
    return this.find(actor).senses;
  }

  knows(actor: number, asker: number): boolean {
    return (
      this.actors.has(actor) && (!this.isFoe(actor, asker) || this.senses(asker).enemy === actor)
    );
  }

  weaponOf({ actor }: Body): Entry<"weapon"> | undefined {
    return this.bundle.weapons.get(actor.components.weapons?.weapons[0] ?? "");
  }

  add(actor: Actor, position: Vector, facing: number, route: string | null): Body {
    const body = new Body(actor, position, facing, route, this.terrain.navmesh);
    this.actors.set(actor.number, { body, senses: new Senses(body, this.terrain) });
    return body;
  }

  makeNoise({ actor, position }: Body, range: number): void {
    this.ripples.push({ place: position, range, time: this.now });
    for (const guard of this.listeners(position, range)) {
      this.senses(guard.actor.number).hear(position, actor.number, this.now);
    }
  }

  shout(caller: Body, range: number, sighting: Sighting): void {
    for (const mate of range > 0 ? this.listeners(caller.position, range) : this.guards) {
      if (mate !== caller) this.senses(mate.actor.number).tell(sighting, this.now);
    }
  }

  step(): void {
    const seconds = 1 / this.bundle.tickRate;
    const { intruder, guards } = this;
    for (const { actor } of guards) this.senses(actor.number).update(intruder, this.now, seconds);
    for (const { text } of this.run.step().log) this.log(text);
    this.move(seconds);
    for (const guard of guards) this.strike(guard);
    if (this.now >= this.respawnAt) this.respawn();
    for (const actor of this.actors.keys()) if (!this.run.actor(actor)) this.actors.delete(actor);
    this.ripples = this.ripples.filter(({ time }) => this.now - time < 1);
  }

  private move(seconds: number): void {
    const walkers = this.bodies.filter(({ actor }) => actor.components.navigation);
    const obstacles = this.bodies.filter(({ actor }) => actor.components.obstacle);
    const starts = new Map(walkers.map((walker) => [walker, walker.position]));
    this.terrain.workDoors(walkers, seconds);
    this.player.advance(seconds);
    for (const walker of walkers) walker.advance(seconds);
    separate(walkers, [...walkers, ...obstacles]);

    for (const [walker, start] of starts) {
      const { footsteps, navigation } = walker.actor.components;
      walker.speed = Math.min(
        distance(start, walker.position) / seconds,
        navigation?.top_speed ?? 0,
      );
      walker.stride += walker.speed * seconds;
      if (!footsteps || walker.stride < footsteps.stride) continue;
      walker.stride = 0;
      const floor = this.terrain.painted(footsteps.floor, walker.position);
      this.makeNoise(walker, footsteps.range * walker.speed * floor);
    }
  }

  private strike(guard: Body): void {
    if (!guard.aim) guard.target = nobody;
    const [weapon, target] = [this.weaponOf(guard), this.actors.get(guard.target)?.body];
    if (!weapon || !target || target.health <= 0 || this.now < guard.readyAt) return;
    if (Math.abs(turn(guard.facing, bearing(guard.position, target.position))) > 10) return;
    guard.shotsLeft--;
    guard.readyAt = this.now + weapon.interval;
    target.health -= weapon.damage;
    if (target.health > 0) return;
    this.log(`${guard.actor.name} has caught the intruder.`);
    this.run.destroy(target.actor.number);
    this.respawnAt = this.now + (target.actor.components.respawn?.delay ?? Infinity);
  }

  private respawn(): void {
    this.respawnAt = Infinity;
    const placed = this.terrain.level.actors.find(({ components }) => components.player);
    if (!placed?.archetype) return;
    const { archetype, name, position, facing, components } = placed;
    this.add(
      this.run.spawn(archetype, { name }),
      position,
      facing,
      components.patrol?.route ?? null,
    );
  }

  private listeners(place: Vector, range: number): Body[] {
    return this.guards.filter(({ actor: { components }, position }) =>
      this.terrain.carries(place, position, range * (components.hearing?.keenness ?? 0)),
    );
  }

  private isFoe(actor: number, asker: number): boolean {
    const [other, self] = [this.body(actor).actor, this.body(asker).actor];
    return self.components.sight !== undefined && other.team !== null && other.team !== self.team;
  }

  private find(actor: number): { body: Body; senses: Senses } {
    const found = this.actors.get(actor);
    if (!found) throw new RangeError(`Actor ${actor} has no body.`);
    return found;
  }
}
