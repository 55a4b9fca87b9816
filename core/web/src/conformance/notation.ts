// How the kit writes values.
import { isList, type Item, type Type, type Value } from "../values.js";

const bits = new DataView(new ArrayBuffer(8));

function readFloat(hex = ""): number {
  bits.setBigUint64(0, BigInt(`0x${hex}`));
  return bits.getFloat64(0);
}

function writeFloat(n: number): string {
  bits.setFloat64(0, n);
  return bits.getBigUint64(0).toString(16).padStart(16, "0");
}

export function readItem(word: string): Item {
  const text = word.slice(2);
  switch (word.slice(0, 2)) {
    case "b:":
      return text === "1";
    case "i:":
    case "a:":
      return Number(text);
    case "f:":
      return readFloat(text);
    case "s:":
      return text;
    case "v:": {
      const [x, y, z] = text.split(",");
      return { x: readFloat(x), y: readFloat(y), z: readFloat(z) };
    }
    default:
      throw new SyntaxError(`"${word}" is no value.`);
  }
}

export function readValue(word: string): Value {
  if (!word.startsWith("[")) return readItem(word);
  return word === "[]" ? [] : word.slice(1, -1).split(";").map(readItem);
}

export function writeValue(value: Value, type: Type | undefined): string {
  if (isList(value)) return `[${value.map((item) => writeValue(item, type)).join(";")}]`;
  if (typeof value === "object") return `v:${[value.x, value.y, value.z].map(writeFloat).join()}`;
  if (typeof value === "boolean") return `b:${Number(value)}`;
  if (typeof value === "string") return `s:${value}`;
  if (type?.item === "float") return `f:${writeFloat(value)}`;
  return `${type?.item === "actor" ? "a" : "i"}:${value}`;
}
