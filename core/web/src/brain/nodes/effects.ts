import type { Key } from "../../bundle/declarations.js";
import type { Json } from "../../bundle/json.js";
import { compileParsed, expectType, type Names } from "../../expressions/compile.js";
import { scale, settle, type Item } from "../../values.js";
import { writableKey } from "../fields.js";
import type { Frame } from "../frame.js";
import { operandType } from "./leaves.js";

/** A change to a key, such as `ammo -= 1`. */
export interface Effect {
  readonly key: Key;
  apply(frame: Frame): void;
}

export function compileEffect(json: Json, names: Names): Effect {
  const [sign, target, source] = json.tuple(3);
  const operator = sign.choice(["=", "+=", "-="]);
  const [kind, name] = target.tuple(2);
  kind.choice(["key"]);
  const key = writableKey(name.string(), json, names);
  const negates = operator === "-=" && !key.type.list;
  const change = operator === "=" ? "set" : operator === "+=" || negates ? "add" : "remove";
  const value = expectType(json, operandType(key, change, json), compileParsed(source, names));

  const negated = (item: Item) =>
    settle(value.type.item, typeof item === "object" ? scale(item, -1) : -Number(item));
  return {
    key,
    apply(frame) {
      const operand = value.evaluate(frame);
      frame.change(key, change, negates ? negated(operand as Item) : operand);
    },
  };
}
