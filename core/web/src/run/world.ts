// What expressions learn of the game's world, converted and checked at the border.
import type { Knowledge } from "../brain/host.js";
import type { Archetype } from "../bundle/actors.js";
import { builtInTypes } from "../bundle/catalogue.js";
import { paintedAt } from "../bundle/cells.js";
import type { DataField, DataLayer } from "../bundle/declarations.js";
import type { Level } from "../bundle/level.js";
import type { ValueOf } from "../bundle/specs.js";
import type { WorldValueName } from "../expressions/compile.js";
import { valueFromGame, type Space } from "../space.js";
import { blank, isItemOf, origin, settle, type Item, type Value, type Vector } from "../values.js";

/**
 * Answers the functions of expressions, in the game's space. It is asked only about actors that
 * exist, and `asker` is the one that is thinking.
 */
export interface World {
  /** Whether `asker` counts the actor as alive. Default: yes. */
  knows?(actor: number, asker: number): boolean;
  /** Default: zero, as for the next two. */
  position?(actor: number, asker: number): Vector;
  velocity?(actor: number, asker: number): Vector;
  health?(actor: number, asker: number): number;
  /** A data component's field, which is never converted. Default: what the actor began with. */
  field?(name: string, actor: number): Item | undefined;
  /** A data layer, by id. Default: what is painted in the run's level. */
  layer?(id: string, place: Vector): Item | undefined;
}

export type WorldValue<Name extends WorldValueName> = (
  actor: number,
) => ValueOf<{ kind: (typeof builtInTypes)[Name] }>;

export class WorldView implements Knowledge {
  readonly values = new Map<WorldValueName, (actor: number) => unknown>();

  constructor(
    private readonly world: World,
    private readonly space: Space,
    private readonly level: Level | undefined,
    private readonly find: (actor: number) => Pick<Archetype, "data"> | undefined,
  ) {}

  alive(actor: number, asker: number): boolean {
    return this.find(actor) !== undefined && (this.world.knows?.(actor, asker) ?? true);
  }

  position(actor: number, asker: number): Vector {
    return this.space.fromGame(this.world.position?.(actor, asker) ?? origin);
  }

  velocity(actor: number, asker: number): Vector {
    return this.space.fromGame(this.world.velocity?.(actor, asker) ?? origin);
  }

  health(actor: number, asker: number): number {
    return settle("float", this.world.health?.(actor, asker) ?? 0) as number;
  }

  field({ name, type }: DataField, actor: number): Value {
    const item = this.world.field?.(name, actor) ?? this.find(actor)?.data.get(name) ?? blank(type);
    if (!isItemOf(type, item)) throw new TypeError(`"${name}" takes a value of type ${type.item}.`);
    return settle(type.item, item);
  }

  layer(layer: DataLayer, place: Vector): Value {
    const given = this.world.layer?.(layer.id, this.space.toGame(place));
    if (given !== undefined) return valueFromGame(this.space, layer.type, given, `"${layer.name}"`);
    return this.level ? paintedAt(this.level.cells, layer, place) : layer.unpainted;
  }

  value(name: WorldValueName, asker: number): Value {
    const type = { item: builtInTypes[name] };
    const read = this.values.get(name);
    if (read) return valueFromGame(this.space, type, read(asker), `"${name}"`);
    return name === "since_heard" ? Number.MAX_VALUE : blank(type);
  }
}
