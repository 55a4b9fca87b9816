// What one actor knows, after docs/senses.md. The level has one intruder, so it keeps one contact.
import { nobody, type Vector } from "sandtable";
import type { Body } from "./body.js";
import { bearing, distance, origin, turn } from "./geometry.js";
import type { Terrain } from "./terrain.js";

export interface Sighting {
  readonly actor: number;
  readonly place: Vector;
  readonly time: number;
}

export class Senses {
  suspicion = 0;
  suspectAt = origin;
  seesEnemy = false;
  /** Whether it sees or feels the enemy now. */
  sensesEnemy = false;
  enemy = nobody;
  lastSeen = origin;
  sensedAt = -Infinity;
  heardAt = origin;
  heardTime = -Infinity;

  private isInView = false;
  /** What it has sensed that has yet to reach the brain. */
  private dawning: { readonly time: number; readonly dawn: () => void }[] = [];

  constructor(
    private readonly body: Body,
    private readonly terrain: Terrain,
  ) {}

  /** `now` is in seconds. */
  update(foe: Body | undefined, now: number, seconds: number): void {
    const { touch, memory } = this.body.actor.components;
    const notices = this.look(foe, seconds);
    const gap = foe ? distance(this.body.position, foe.position) : Infinity;
    const feels = gap <= (touch?.reach ?? 0);
    if (feels) this.suspicion = 1;
    if (foe && (notices || feels)) {
      const sighting = { actor: foe.actor.number, place: foe.position, time: now };
      if (this.enemy === sighting.actor) this.learn(sighting);
      else this.tell(sighting, now);
    }

    for (const { time, dawn } of this.dawning) if (time <= now) dawn();
    this.dawning = this.dawning.filter(({ time }) => time > now);
    const fadesIn = memory?.fades_in ?? Infinity;
    if (this.enemy !== foe?.actor.number || now - this.sensedAt >= fadesIn) this.enemy = nobody;
    if (now - this.heardTime >= fadesIn) this.forgetNoise();
    this.seesEnemy = notices && this.enemy !== nobody;
    this.sensesEnemy = (notices || feels) && this.enemy !== nobody;
  }

  hear(place: Vector, maker: number, now: number): void {
    this.later(now, (time) => {
      [this.heardAt, this.heardTime] = [place, time];
      if (maker !== nobody && maker === this.enemy) this.learn({ actor: maker, place, time: now });
    });
  }

  tell(sighting: Sighting, now: number): void {
    this.later(now, () => {
      this.learn(sighting);
    });
  }

  forgetNoise(): void {
    this.heardTime = -Infinity;
  }

  forgetEnemy(): void {
    if (this.sensesEnemy) return;
    this.enemy = nobody;
    if (!this.isInView) this.suspicion = 0;
  }

  private later(now: number, dawn: (time: number) => void): void {
    const time = now + (this.body.actor.components.memory?.reaction_delay ?? 0);
    this.dawning.push({ time, dawn: dawn.bind(null, time) });
  }

  private learn({ actor, place, time }: Sighting): void {
    if (this.enemy === actor && time <= this.sensedAt) return;
    [this.enemy, this.lastSeen, this.sensedAt] = [actor, place, time];
  }

  /** Works the suspicion meter, and gives whether it is full of someone in view. */
  private look(foe: Body | undefined, seconds: number): boolean {
    const { position, facing, actor } = this.body;
    const { sight } = actor.components;
    if (!sight) return false;
    const wasNoticed = this.isInView && this.suspicion === 1;
    const gap = foe ? distance(position, foe.position) : Infinity;
    this.isInView =
      foe !== undefined &&
      gap <= Math.max(sight.range, wasNoticed ? sight.lose_range : 0) &&
      Math.abs(turn(facing, bearing(position, foe.position))) <= sight.angle / 2 &&
      this.terrain.isClear("blocks_sight", position, foe.position);

    let gain = 0;
    if (foe && this.isInView) {
      const light = gap < sight.near_range ? 1 : this.terrain.painted(sight.light, foe.position);
      gain = wasNoticed ? 1 : (light * (2 - gap / sight.range) * seconds) / sight.notice_time;
      if (gain > 0) this.suspectAt = foe.position;
    }
    const change = gain > 0 ? gain : -seconds / sight.calm_time;
    this.suspicion = Math.max(0, Math.min(1, this.suspicion + change));
    return gain > 0 && this.suspicion === 1;
  }
}
