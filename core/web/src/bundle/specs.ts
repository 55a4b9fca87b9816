// The shape of the catalogue, and the TypeScript types that follow from its entries.
import type { Vector } from "../values.js";
import type { componentSpecs, nodeSpecs, settingSpecs } from "./catalogue.js";

export interface FieldSpec {
  /** A `dependent` field takes its type from another field, or from its node's parent. */
  readonly kind: keyof KindValues | "choice";
  readonly range?: readonly [number, number];
  /** A choice's options. */
  readonly of?: readonly string[];
  /** What an id refers to. */
  readonly to?: string;
  readonly list?: true;
  readonly bindable?: true;
  /** A distance or a speed, which the game gets in its own units. */
  readonly metres?: true;
  /** Another field, and then the values of it under which this one counts. */
  readonly when?: readonly string[];
}

export type FieldSpecs = Readonly<Record<string, FieldSpec>>;

export interface NodeSpec {
  readonly category: "composite" | "decorator" | "condition" | "action" | "state" | "branch";
  readonly branches?: readonly string[];
  readonly attachments?: readonly string[];
  readonly fields: FieldSpecs;
}

interface KindValues {
  bool: boolean;
  int: number;
  float: number;
  actor: number;
  vector: Vector;
  string: string;
  id: string | null;
  pair: readonly [number, number];
  key: unknown;
  expression: unknown;
  dependent: unknown;
}

type ItemOf<Spec> = Spec extends { of: readonly (infer Option)[] }
  ? Option
  : Spec extends { kind: infer Kind extends keyof KindValues }
    ? KindValues[Kind]
    : never;

export type ValueOf<Spec> = Spec extends { list: true } ? readonly ItemOf<Spec>[] : ItemOf<Spec>;
export type ValuesOf<Specs> = { readonly [Name in keyof Specs]: ValueOf<Specs[Name]> };

export type NodeType = keyof typeof nodeSpecs;
export type FieldSpecsOf<T extends NodeType> = (typeof nodeSpecs)[T]["fields"];

export interface Named {
  readonly id: string;
  readonly name: string;
}

export type SettingKind = keyof typeof settingSpecs;

/** A declaration or a level's object, with the fields that the reference lists for it. */
export type Entry<Kind extends SettingKind> = Named & ValuesOf<(typeof settingSpecs)[Kind]>;

export type Components = {
  readonly [Name in keyof typeof componentSpecs]?: ValuesOf<(typeof componentSpecs)[Name]>;
};
