// What graphs and actors refer to: enums, keys, events, data layers and the fields of components.
import { blank, leastInt, mostInt, nobody, type Item, type Type, type Value } from "../values.js";
import { indexBy, mapValues, readEntries, readEntry, type Targets } from "./fields.js";
import type { Json } from "./json.js";
import type { Entry, Named } from "./specs.js";

export interface Key {
  readonly name: string;
  readonly scope: "local" | "actor" | "team" | "world";
  /** Its place among the project's keys, or if it is local among its graph's. */
  readonly index: number;
  readonly type: Type;
  readonly capacity: number;
  readonly initial: Value;
  readonly port: "none" | "in" | "out" | "in_out";
}

export interface EventType extends Named {
  readonly payload: Type | undefined;
}

export interface DataLayer extends Named {
  readonly type: Type;
  readonly unpainted: Item;
}

export interface DataField extends Named {
  readonly type: Type;
  /** Its component's name. */
  readonly component: string;
}

type Enums = ReadonlyMap<string, readonly string[]>;

export interface Declarations {
  readonly targets: Targets;
  /** These are by id. */
  readonly enums: Enums;
  readonly events: ReadonlyMap<string, EventType>;
  readonly layers: ReadonlyMap<string, DataLayer>;
  readonly fields: ReadonlyMap<string, DataField>;
  /** These are by name, as expressions know them. */
  readonly keys: ReadonlyMap<string, Key>;
  readonly callables: ReadonlyMap<string, DataLayer | DataField>;
}

/** The numbers of a level's placed actors, by id. */
export type ActorNumbers = ReadonlyMap<string, number>;

export function readItem(json: Json, type: Type, actors: ActorNumbers = new Map()): Item {
  switch (type.item) {
    case "bool":
      return json.bool();
    case "int":
      return json.int(leastInt, mostInt);
    case "float":
      return json.number();
    case "vector":
      return json.vector();
    case "string":
      return json.string();
    case "enum":
      return json.choice(type.options ?? []);
    case "actor":
      return json.isNull ? nobody : json.lookUp(actors, "placed actor");
  }
}

/** For a field whose type is declared elsewhere, where 0 stands for the blank value of any. */
export function readValue(json: Json, type: Type, actors?: ActorNumbers): Value {
  if (json.value === 0) return blank(type);
  if (!type.list) return readItem(json, type, actors);
  return json.items().map((item) => readItem(item, type, actors));
}

/** A list takes as many of the items as the key has room for. */
export function fit(key: Pick<Key, "type" | "capacity">, value: Value): Value {
  return key.type.list ? (value as readonly Item[]).slice(0, key.capacity) : value;
}

function readType(json: Json, item: Type["item"], enums: Enums): Type {
  return item === "enum" ? { item, options: json.member("enum").lookUp(enums, "enum") } : { item };
}

export function readKeys(
  list: Json,
  kind: "key" | "local_key" | "port",
  { enums, targets }: Pick<Declarations, "enums" | "targets">,
): Map<string, Key> {
  let index = 0;
  return mapValues(indexBy(list, "name"), (json) => {
    const entry = readEntry(json, kind, targets) as Entry<"key"> | Entry<"local_key">;
    const type = { ...readType(json, entry.type, enums), list: entry.list };
    const { name, capacity } = entry;
    return {
      name,
      scope: "scope" in entry ? entry.scope : "local",
      index: index++,
      type,
      capacity,
      initial: fit({ type, capacity }, readValue(json.member("initial"), type)),
      port: "port" in entry ? entry.port : "none",
    };
  });
}

export function readDeclarations(root: Json, targets: Targets): Declarations {
  const each = <T>(list: string, read: (json: Json) => T) =>
    mapValues(indexBy(root.member(list)), read);

  const enums = each("enums", (json) => {
    const { options } = readEntry(json, "enum", targets);
    return options.length > 0 ? options : json.member("options").refuse("is empty");
  });
  const events = each("events", (json) => {
    const { id, name, type } = readEntry(json, "event", targets);
    return { id, name, payload: type === "none" ? undefined : readType(json, type, enums) };
  });
  const layers = each("data_layers", (json) => {
    const { id, name, type: item } = readEntry(json, "data_layer", targets);
    const type = readType(json, item, enums);
    return { id, name, type, unpainted: readValue(json.member("unpainted"), type) as Item };
  });

  const components = readEntries(root.member("component_types"), "component_type", targets);
  const callables = new Map<string, DataLayer | DataField>();
  const fields = each("component_fields", (json) => {
    const { id, name, type } = readEntry(json, "component_field", targets);
    const component = json.member("component").lookUp(components, "component type");
    const field = { id, name, type: readType(json, type, enums), component: component.name };
    if (component.kind === "data") callables.set(name, field);
    return field;
  });
  for (const layer of layers.values()) callables.set(layer.name, layer);

  const keys = readKeys(root.member("keys"), "key", { enums, targets });
  return { targets, enums, events, layers, fields, keys, callables };
}
