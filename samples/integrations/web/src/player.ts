// The export's controls, which work the actor that has a Player component.
import type { Entry, Vector } from "sandtable";
import type { Body } from "./body.js";
import type { Game } from "./game.js";
import { ahead, bearing, distance, origin } from "./geometry.js";

export type Action = Entry<"control">["action"];

interface Flight {
  readonly stone: Body;
  readonly landing: Vector;
  readonly speed: number;
}

export class Player {
  readonly held = new Set<Action>();
  pointer = origin;
  private hasTakenOver = false;
  private nextThrow = 0;
  private readonly flights = new Set<Flight>();

  constructor(private readonly game: Game) {}

  press(action: Action): void {
    const body = this.game.intruder;
    this.held.add(action);
    this.hasTakenOver = true;
    if (body && action === "use") this.use(body);
    if (body && action === "throw") this.throw(body);
  }

  advance(seconds: number): void {
    for (const flight of this.flights) this.fly(flight, seconds);
    const body = this.game.intruder;
    const player = body?.actor.components.player;
    if (!body || !player || !this.hasTakenOver) return;
    if (body.actor.graph !== null) this.game.run.swap(body.actor.number, null);

    const axis = (more: Action, less: Action) => +this.held.has(more) - +this.held.has(less);
    const wish = { x: axis("walk_right", "walk_left"), y: 0, z: axis("walk_down", "walk_up") };
    if (wish.x === 0 && wish.z === 0) return;
    const hurried = this.held.has("sprint") ? player.sprint_speed : player.walk_speed;
    const speed = this.held.has("sneak") ? player.sneak_speed : hurried;
    body.turnTo(bearing(origin, wish), seconds);
    body.slide(bearing(origin, wish), speed * seconds);
  }

  private use({ actor, position }: Body): void {
    const reach = actor.components.player?.reach ?? 0;
    const slot = this.game.slots.find((each) => distance(each.position, position) <= reach);
    if (slot) this.game.run.send(slot.object, "used", position, actor.number);
  }

  private throw({ actor, position }: Body): void {
    const { game, pointer } = this;
    const { player } = actor.components;
    if (!player?.throws || game.now < this.nextThrow) return;
    this.nextThrow = game.now + player.throw_interval;

    const facing = bearing(position, pointer);
    const wall = game.terrain.rays("blocks_sound", position)(facing) - 0.4;
    const furthest = player.throw_speed ** 2 / game.terrain.level.gravity;
    const landing = ahead(position, facing, Math.min(distance(position, pointer), wall, furthest));
    const stone = game.add(game.run.spawn(player.throws), position, facing, null);
    this.flights.add({ stone, landing, speed: player.throw_speed });
  }

  private fly(flight: Flight, seconds: number): void {
    const { stone, landing, speed } = flight;
    const gap = distance(stone.position, landing);
    stone.position = ahead(stone.position, stone.facing, Math.min(gap, speed * seconds));
    if (gap > speed * seconds) return;
    this.flights.delete(flight);
    this.game.makeNoise(stone, stone.actor.components.body?.impact_noise ?? 0);
  }
}
