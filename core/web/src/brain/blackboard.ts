import { fit, type Key } from "../bundle/declarations.js";
import { add, equal, isList, settle, type Item, type Value, type Vector } from "../values.js";

export type Change = "set" | "add" | "remove";

/** A key's value after a change, or nothing if the list is full or lacks the item. */
export function changed(key: Key, old: Value, change: Change, value: Value): Value | undefined {
  if (change === "set") return fit(key, value);
  if (!isList(old)) {
    const sum = typeof old === "object" ? add(old, value as Vector) : Number(old) + Number(value);
    return settle(key.type.item, sum);
  }
  const item = value as Item;
  if (change === "add") return old.length < key.capacity ? [...old, item] : undefined;
  const found = old.findIndex((each) => equal(each, item));
  return found < 0 ? undefined : old.filter((_, index) => index !== found);
}

/** The keys of one scope that are no longer as declared, by name. */
export type Store = Map<string, Value>;

/** One actor's view of the actor, team and world keys. */
export class Blackboard {
  private readonly uncommitted: [Key, Change, Value][] = [];
  /** The shared keys that it has changed, as it alone sees them until it commits. */
  private readonly view: Store = new Map();

  constructor(readonly stores: Readonly<Record<"actor" | "team" | "world", Store>>) {}

  read(key: Key): Value {
    return this.view.get(key.name) ?? this.stored(key);
  }

  change(key: Key, change: Change, value: Value): boolean {
    const after = changed(key, this.read(key), change, value);
    if (after === undefined) return false;
    if (key.scope === "actor") {
      this.stores.actor.set(key.name, after);
    } else {
      this.view.set(key.name, after);
      this.uncommitted.push([key, change, value]);
    }
    return true;
  }

  commit(): void {
    for (const [key, change, value] of this.uncommitted.splice(0)) {
      const after = changed(key, this.stored(key), change, value);
      if (after !== undefined) this.storeOf(key).set(key.name, after);
    }
    if (this.view.size > 0) this.view.clear();
  }

  private storeOf({ scope }: Key): Store {
    return this.stores[scope === "local" ? "actor" : scope];
  }

  private stored(key: Key): Value {
    return this.storeOf(key).get(key.name) ?? key.initial;
  }
}
