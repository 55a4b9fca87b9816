import type { Vector } from "../values.js";
import { limits } from "./limits.js";

export class BundleError extends Error {
  override readonly name = "BundleError";

  constructor(
    /** The JSON Pointer of the value at fault. It is empty if that is the whole file. */
    readonly path: string,
    problem: string,
  ) {
    super(`${path || "The bundle"} ${problem}.`);
  }
}

/** A value of the file that knows where it is, so that whatever reads it can refuse it. */
export class Json {
  constructor(
    readonly value: unknown,
    private readonly parent?: Json,
    private readonly step: string | number = "",
    /** Whether this value gets the blame for whatever is wrong within it. */
    private readonly isWhole = false,
  ) {}

  /** The same value, but what is wrong within it is refused by its own path. */
  asWhole(): Json {
    return new Json(this.value, this.parent, this.step, true);
  }

  get path(): string {
    if (!this.parent) return "";
    if (this.parent.takesBlame) return this.parent.path;
    return `${this.parent.path}/${String(this.step).replace(/~/g, "~0").replace(/\//g, "~1")}`;
  }

  get isMissing(): boolean {
    return this.value === undefined;
  }

  get isNull(): boolean {
    return this.value === null;
  }

  get isObject(): boolean {
    return typeof this.value === "object" && !this.isNull && !Array.isArray(this.value);
  }

  refuse(problem: string): never {
    throw new BundleError(this.path, problem);
  }

  member(name: string): Json {
    const members = this.object();
    return new Json(Object.hasOwn(members, name) ? members[name] : undefined, this, name);
  }

  members(): [string, Json][] {
    return Object.keys(this.object()).map((name) => [name, this.member(name)]);
  }

  items(most = Infinity): Json[] {
    if (!Array.isArray(this.value)) return this.expected("a list");
    if (this.value.length > most) this.refuse(`has more items than the limit of ${most}`);
    return this.value.map((item, index) => new Json(item, this, index));
  }

  /** A list of just so many items. */
  tuple(count: 2): [Json, Json];
  tuple(count: 3): [Json, Json, Json];
  tuple(count: number): Json[];
  tuple(count: number): Json[] {
    const fits = Array.isArray(this.value) && this.value.length === count;
    return fits ? this.items() : this.expected(`a list of ${count} items`);
  }

  bool(): boolean {
    return typeof this.value === "boolean" ? this.value : this.expected("true or false");
  }

  string(): string {
    return typeof this.value === "string" ? this.value : this.expected("text");
  }

  number(least = -Number.MAX_VALUE, most = Number.MAX_VALUE): number {
    if (typeof this.value !== "number") return this.expected("a number");
    if (this.value < least || this.value > most) {
      this.refuse(`should be from ${least} to ${most}, but is ${this.value}`);
    }
    return this.value || 0;
  }

  int(least: number, most: number): number {
    return Number.isInteger(this.value)
      ? this.number(least, most)
      : this.expected("a whole number");
  }

  /** An index into a list of `count` items, or one of the markers from `least` to -1. */
  index(count: number, least = 0): number {
    return this.int(least, count - 1);
  }

  vector(least?: number, most?: number): Vector {
    const [x, y, z] = this.tuple(3);
    return { x: x.number(least, most), y: y.number(least, most), z: z.number(least, most) };
  }

  position(): Vector {
    return this.vector(-limits.position, limits.position);
  }

  choice<Option extends string>(options: readonly Option[]): Option {
    const chosen = options.find((option) => option === this.value);
    return chosen ?? this.expected(`one of ${options.join(", ")}`);
  }

  /** What this id or name stands for. */
  lookUp<T>(table: ReadonlyMap<string, T>, what: string): T {
    return table.get(this.string()) ?? this.refuse(`names no ${what}: "${this.string()}"`);
  }

  private get takesBlame(): boolean {
    return this.isWhole || (this.parent?.takesBlame ?? false);
  }

  private object(): Record<string, unknown> {
    return this.isObject ? (this.value as Record<string, unknown>) : this.expected("an object");
  }

  private expected(what: string): never {
    const holder = this.isMissing ? this.parent : undefined;
    return holder ? holder.refuse(`lacks "${this.step}"`) : this.refuse(`should be ${what}`);
  }
}

function nestsTooDeep(text: string): boolean {
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < text.length && depth <= limits.jsonNesting; i++) {
    const character = text[i];
    if (character === '"') quoted = !quoted;
    else if (quoted) i += character === "\\" ? 1 : 0;
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
  }
  return depth > limits.jsonNesting;
}

export function parseJson(text: string): Json {
  const file = new Json(undefined);
  if (text.length > limits.fileBytes) file.refuse("is larger than the limit of 512 MiB");
  if (nestsTooDeep(text)) file.refuse(`nests deeper than the limit of ${limits.jsonNesting}`);
  try {
    return new Json(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch (error) {
    return file.refuse(`is not JSON: ${(error as Error).message}`);
  }
}
