// The functions that ask about an actor or a place.
import type { Frame } from "../brain/frame.js";
import type { DataField, DataLayer } from "../bundle/declarations.js";
import { blank, distance, settleFloat, type Type, type Value, type Vector } from "../values.js";
import type { Builder } from "./generic.js";
import { accepts, type Expression } from "./types.js";

const isAlive = ({ brain }: Frame, actor: number) => brain.host.world.alive(actor, brain.number);

/** An actor that is not alive gives the blank value. */
const ofActor =
  (type: Type, ask: (frame: Frame, actor: number) => Value): Builder =>
  ([who, extra]) => {
    if (!who || extra || !accepts({ item: "actor" }, who)) return undefined;
    return {
      type,
      evaluate(frame) {
        const actor = who.evaluate(frame) as number;
        return isAlive(frame, actor) ? ask(frame, actor) : blank(type);
      },
    };
  };

const asked = (what: "position" | "velocity" | "health", item: Type["item"]) =>
  ofActor({ item }, ({ brain }, actor) => brain.host.world[what](actor, brain.number));

/** Reads a vector or an actor as a place. An actor that is not alive has none. */
function asPlace(where?: Expression): ((frame: Frame) => Vector | undefined) | undefined {
  if (!where) return undefined;
  if (accepts({ item: "vector" }, where)) return (frame) => where.evaluate(frame) as Vector;
  if (!accepts({ item: "actor" }, where)) return undefined;
  return (frame) => {
    const actor = where.evaluate(frame) as number;
    const { host, number } = frame.brain;
    return isAlive(frame, actor) ? host.world.position(actor, number) : undefined;
  };
}

export const worldlyFunctions: ReadonlyMap<string, Builder> = new Map(
  Object.entries<Builder>({
    alive: ofActor({ item: "bool" }, () => true),
    position: asked("position", "vector"),
    velocity: asked("velocity", "vector"),
    health: asked("health", "float"),
    distance([first, second, extra]) {
      const [from, to] = [asPlace(first), asPlace(second)];
      if (!from || !to || extra) return undefined;
      return {
        type: { item: "float" },
        evaluate(frame) {
          const [a, b] = [from(frame), to(frame)];
          return a && b ? settleFloat(distance(a, b)) : Number.MAX_VALUE;
        },
      };
    },
  }),
);

export function declaredFunction(declared: DataLayer | DataField): Builder {
  if ("component" in declared) {
    return ofActor(declared.type, ({ brain }, actor) => brain.host.world.field(declared, actor));
  }
  return ([where, extra]) => {
    const placeOf = asPlace(where);
    if (!placeOf || extra) return undefined;
    return {
      type: declared.type,
      evaluate(frame) {
        const place = placeOf(frame);
        return place ? frame.brain.host.world.layer(declared, place) : declared.unpainted;
      },
    };
  };
}
