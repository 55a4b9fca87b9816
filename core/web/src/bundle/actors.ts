import type { Item, Value, Vector } from "../values.js";
import { componentSpecs } from "./catalogue.js";
import {
  fit,
  readItem,
  readValue,
  type ActorNumbers,
  type Declarations,
  type Key,
} from "./declarations.js";
import { readFields, readId, readNamed } from "./fields.js";
import type { Json } from "./json.js";
import type { Components, FieldSpecs, Named } from "./specs.js";

export interface Archetype extends Named {
  /** As exported: in metres and in the bundle's space. */
  readonly components: Components;
  /** The fields of its data components, by name. */
  readonly data: ReadonlyMap<string, Item>;
  /** The keys that start otherwise than declared. */
  readonly keys: ReadonlyMap<Key, Value>;
}

export interface PlacedActor extends Archetype {
  readonly archetype: string | null;
  /** In the bundle's space. */
  readonly position: Vector;
  readonly facing: number;
}

const specsByType: ReadonlyMap<string, FieldSpecs> = new Map(Object.entries(componentSpecs));

export function readArchetype(
  json: Json,
  declared: Declarations,
  actors?: ActorNumbers,
): Archetype {
  const components: Record<string, unknown> = {};
  for (const [type, fields] of json.member("components").members()) {
    const specs = specsByType.get(type) ?? fields.refuse("is no type of component");
    components[type] = readFields(fields, specs, declared.targets);
  }

  const data = new Map<string, Item>();
  for (const [component, fields] of json.member("data").members()) {
    for (const [name, value] of fields.members()) {
      const field = declared.callables.get(name);
      const belongs = field && "component" in field && field.component === component;
      data.set(name, belongs ? readItem(value, field.type, actors) : value.refuse("is no field"));
    }
  }

  const keys = new Map<Key, Value>();
  for (const [name, value] of json.member("keys").members()) {
    const key = declared.keys.get(name) ?? value.refuse("is no key");
    keys.set(key, fit(key, readValue(value, key.type, actors)));
  }
  return { ...readNamed(json), components, data, keys };
}

export function readPlacedActor(
  json: Json,
  declared: Declarations,
  actors: ActorNumbers,
): PlacedActor {
  const { position, facing } = readFields(json, componentSpecs.placement, declared.targets);
  const archetype = readId(json.member("archetype"), "archetype", declared.targets);
  return { ...readArchetype(json, declared, actors), archetype, position, facing };
}
