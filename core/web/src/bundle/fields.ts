// Reads literal fields as the catalogue describes them.
import { settingSpecs } from "./catalogue.js";
import type { Json } from "./json.js";
import type { Entry, FieldSpec, FieldSpecs, Named, SettingKind, ValuesOf } from "./specs.js";

/** The entries that ids can refer to, by what the reference calls them. */
export type Targets = ReadonlyMap<string, ReadonlyMap<string, Json>>;

/** A list's entries by `id`, or by another member that no two may share. */
export function indexBy(list: Json, member = "id", most?: number): Map<string, Json> {
  const entries = new Map<string, Json>();
  for (const entry of list.items(most)) {
    const key = entry.member(member);
    if (entries.has(key.string())) key.refuse(`repeats "${key.string()}"`);
    entries.set(key.string(), entry);
  }
  return entries;
}

export function mapValues<From, To>(
  table: ReadonlyMap<string, From>,
  change: (value: From) => To,
): Map<string, To> {
  return new Map([...table].map(([key, value]) => [key, change(value)]));
}

export function readId(json: Json, to: string, targets: Targets): string | null {
  if (json.isNull) return null;
  const known = targets.get(to);
  if (known) json.lookUp(known, to);
  return json.string();
}

export function readLiteral(json: Json, spec: FieldSpec, targets: Targets): unknown {
  const [least, most] = spec.range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  switch (spec.kind) {
    case "bool":
      return json.bool();
    case "int":
      return json.int(least, most);
    case "float":
      return json.number(least, most);
    case "vector":
      return json.vector(least, most);
    case "string":
      return json.string();
    case "choice":
      return json.choice(spec.of ?? []);
    case "id":
      return readId(json, spec.to ?? "", targets);
    case "pair":
      return json.tuple(2).map((part) => part.number());
    default:
      return json.value;
  }
}

/** Whether a field counts, given the object that holds it. One that does not may be stale. */
export function counts(spec: FieldSpec, holder: Json): boolean {
  const [other, ...choices] = spec.when ?? [];
  if (other === undefined) return true;
  const { value } = holder.member(other);
  return choices.includes(typeof value === "boolean" ? (value ? "yes" : "no") : String(value));
}

export function readField(holder: Json, name: string, spec: FieldSpec, targets: Targets): unknown {
  const json = holder.member(name);
  const checked: Targets = counts(spec, holder) ? targets : new Map();
  if (!spec.list) return readLiteral(json, spec, checked);
  return json.items().map((item) => readLiteral(item, spec, checked));
}

export function readFields<Specs extends FieldSpecs>(
  holder: Json,
  specs: Specs,
  targets: Targets,
): ValuesOf<Specs> {
  const fields: Record<string, unknown> = {};
  for (const [name, spec] of Object.entries(specs)) {
    fields[name] = readField(holder, name, spec, targets);
  }
  return fields as ValuesOf<Specs>;
}

export function readNamed(json: Json): Named {
  return { id: json.member("id").string(), name: json.member("name").string() };
}

export function readEntry<Kind extends SettingKind>(
  json: Json,
  kind: Kind,
  targets: Targets,
): Entry<Kind> {
  return { ...readNamed(json), ...readFields(json, settingSpecs[kind], targets) };
}

export function readEntries<Kind extends SettingKind>(
  list: Json,
  kind: Kind,
  targets: Targets,
): Map<string, Entry<Kind>> {
  return mapValues(indexBy(list), (json) => readEntry(json, kind, targets));
}
