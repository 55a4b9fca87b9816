// An actor's place in the level, and how it walks and turns.
import { nobody, type Actor, type NavMesh, type Path, type Vector } from "sandtable";
import { ahead, bearing, distance, turn } from "./geometry.js";

export type MoveStatus =
  "idle" | "moving" | "arrived" | "stuck" | Exclude<Path["status"], "complete">;

export interface Move {
  readonly goal: Vector;
  readonly speed: number;
  readonly stopDistance?: number;
  readonly partial?: boolean;
  readonly facing?: number | null;
}

export interface Aim {
  readonly point: Vector;
  readonly turnRate: number;
}

const secondsUntilStuck = 2;

export class Body {
  health: number;
  /** Over the last tick, in m/s. */
  speed = 0;
  status: MoveStatus = "idle";
  move: Move | undefined;
  /** What is left of its path. */
  way: Vector[] = [];
  aim: Aim | undefined;
  /** The node that has each channel. */
  readonly owners: { legs?: object | undefined; aim?: object | undefined } = {};
  /** The step of its route that it is heading for. */
  routeStep = 0;
  /** Whom it is attacking, how many shots are left, and the time from which it may fire. */
  target = nobody;
  shotsLeft = 0;
  readyAt = 0;
  /** The metres since its last footstep. */
  stride = 0;

  private path: Path | undefined;
  private stalled = 0;

  constructor(
    readonly actor: Actor,
    public position: Vector,
    public facing: number,
    readonly route: string | null,
    private readonly navmesh: NavMesh,
  ) {
    this.health = actor.components.health?.health ?? 0;
  }

  get radius(): number {
    const { obstacle, body } = this.actor.components;
    return ((obstacle ?? body)?.size.x ?? 0) / 2;
  }

  order(move: Move): void {
    this.move = move;
    this.path = undefined;
    this.status = "moving";
    this.stalled = 0;
  }

  halt(status: MoveStatus = "idle"): void {
    this.status = status;
    this.way = [];
  }

  /** Goes as far that way as the navmesh lets it. */
  slide(facing: number, metres: number): void {
    const wanted = ahead(this.position, facing, metres);
    this.position = this.navmesh.nearest(wanted, { team: this.actor.team }) ?? this.position;
  }

  turnTo(facing: number, seconds: number, rate = Infinity): void {
    const most = Math.min(rate, this.actor.components.navigation?.turn_rate ?? 0) * seconds;
    this.facing += Math.max(-most, Math.min(most, turn(this.facing, facing)));
  }

  advance(seconds: number): void {
    if (this.aim) this.turnTo(bearing(this.position, this.aim.point), seconds, this.aim.turnRate);
    if (!this.move || this.status !== "moving") return;
    const { goal, speed, partial = false, stopDistance = 0, facing } = this.move;
    if (!this.path) {
      this.path = this.navmesh.findPath(this.position, goal, { team: this.actor.team, partial });
      this.way = this.path.points.slice(1);
    }

    const [next, afterNext] = this.way;
    const { status } = this.path;
    if (status === "unreachable" || status === "off_mesh") {
      this.halt(status);
    } else if (next && (afterNext || distance(this.position, next) > stopDistance)) {
      this.walk(next, this.path, speed, seconds);
    } else if (typeof facing === "number" && !this.aim && Math.abs(turn(this.facing, facing)) > 1) {
      this.turnTo(facing, seconds);
    } else {
      this.halt(status === "complete" ? "arrived" : status);
    }
  }

  private walk(next: Vector, path: Path, speed: number, seconds: number): void {
    const link = path.links.find(({ point }) => path.points[point] === next)?.link;
    const heading = bearing(this.position, next);
    const gap = distance(this.position, next);
    this.stalled = link || this.speed < speed / 4 ? this.stalled + seconds : 0;
    if (!this.aim && gap > 0.01) this.turnTo(heading, seconds);

    if (link ? this.stalled >= link.duration : gap <= speed * seconds) {
      this.position = next;
      this.way.shift();
      this.stalled = 0;
    } else if (!link) {
      this.slide(heading, speed * seconds);
      if (this.stalled > secondsUntilStuck) this.halt("stuck");
    }
  }
}

/** The navmesh has no crates cut out of it, so walkers are pushed round those and one another. */
export function separate(walkers: readonly Body[], solids: readonly Body[]): void {
  // Not quite straight back, so that two who meet head on get past.
  const veer = 20;
  for (const walker of walkers) {
    for (const other of solids) {
      const overlap = walker.radius + other.radius - distance(walker.position, other.position);
      if (other !== walker && overlap > 0) {
        walker.slide(bearing(other.position, walker.position) + veer, overlap);
      }
    }
  }
}
