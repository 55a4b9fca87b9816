// Reads the tables of docs/reference.md, which is the one description of every field.
import type { FieldSpec, FieldSpecs, NodeSpec } from "../src/bundle/specs.js";

/** The declarations and level objects that the runtime checks. */
const exportedSettings = new Set(
  `project level area door link trigger spawner timer marker placed_mesh material team flock tag
   weapon control agent_type enum key event data_layer marker_type component_type component_field
   local_key custom_node port`.split(/\s+/),
);

const plainKinds: Record<string, FieldSpec["kind"]> = {
  "yes or no": "bool",
  "any number": "float",
  "an actor": "actor",
  text: "string",
  "`#rrggbb`": "string",
  "key name": "key",
  expression: "expression",
  "`[x, y]`": "pair",
};

const quoted = (text: string) => [...text.matchAll(/`([^`]+)`/g)].map(([, word = ""]) => word);

function describeValues(values: string): FieldSpec {
  if (values.endsWith("; bindable")) {
    return { ...describeValues(values.slice(0, -"; bindable".length)), bindable: true };
  }
  if (values.startsWith("list of ")) {
    return { ...describeValues(values.slice("list of ".length)), list: true };
  }
  const plain = plainKinds[values];
  if (plain) return { kind: plain };
  if (values.startsWith("`")) return { kind: "choice", of: quoted(values) };
  if (values.endsWith(" id")) return { kind: "id", to: values.slice(0, -" id".length) };
  if (/^(as `|of its parent)/.test(values)) return { kind: "dependent" };

  const range = /^(whole, |three of )?(\S+) to ([-\d.]+) ?(.*)$/.exec(values);
  if (!range) throw new Error(`The reference has a new kind of field: ${values}`);
  const [, prefix, least, most, unit] = range;
  const kind = prefix === undefined ? "float" : prefix === "whole, " ? "int" : "vector";
  const spec: FieldSpec = { kind, range: [Number(least), Number(most)] };
  return kind === "float" && (unit === "m" || unit === "m/s") ? { ...spec, metres: true } : spec;
}

function rowsOf(text: string): string[][] {
  const rows = text.split("\n").filter((line) => line.startsWith("| `"));
  return rows.map((row) => row.slice(2, -2).split(" | "));
}

function fieldsOf(entry: string): FieldSpecs {
  const fields = rowsOf(entry).map(([name = "", values = "", , meaning = ""]) => {
    const [, other, choices] = /Only if `(\w+)` is (.+)\.$/.exec(meaning) ?? [];
    const when = other && choices ? { when: [other, ...choices.split(" or ")] } : {};
    return [name.slice(1, -1), { ...describeValues(values), ...when }] as const;
  });
  return Object.fromEntries(fields);
}

function nodeOf(entry: string): NodeSpec {
  const [, category = "", notes = ""] = /^\*(\w+)(.*?)\.\*/m.exec(entry) ?? [];
  const listed = (label: string) =>
    quoted(notes.split(";").find((note) => note.startsWith(` ${label} `)) ?? "");
  const [branches, attachments] = [listed("branches"), listed("attachments")];
  return {
    category: category.toLowerCase() as NodeSpec["category"],
    ...(branches.length > 0 && { branches }),
    ...(attachments.length > 0 && { attachments }),
    fields: fieldsOf(entry),
  };
}

export function readReference(markdown: string) {
  const section = (title: string) =>
    markdown.split("\n## ").find((part) => part.startsWith(`${title}\n`)) ?? "";
  const entries = <Spec>(title: string, describe: (entry: string) => Spec) =>
    section(title)
      .split("\n### ")
      .slice(1)
      .map((entry) => [quoted(entry)[0] ?? "", describe(entry)] as const);

  return {
    nodeSpecs: Object.fromEntries(entries("Nodes", nodeOf)),
    componentSpecs: Object.fromEntries(entries("Components", fieldsOf)),
    settingSpecs: Object.fromEntries(
      entries("Settings", (entry) => entry)
        .filter(([id]) => exportedSettings.has(id))
        .map(([id, entry]) => [id, fieldsOf(entry)]),
    ),
    builtInTypes: Object.fromEntries(
      rowsOf(section("Built-in values")).map(([name = "", type = ""]) => [name.slice(1, -1), type]),
    ),
  };
}
