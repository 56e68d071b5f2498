// A recipe's text, read for the controls. The engine alone judges it, so this reads whatever it can.

import type { Parameter, PassKind, Value } from "../engine/engine";
import { passComments, readToml, type Table } from "./toml";

export interface Pass {
  id: string;
  /** Missing where the engine has no such kind. */
  kind?: PassKind;
  values: Table;
  enabled: boolean;
  /** False where it is switched off, or gives way to a starting file. */
  runs: boolean;
  note: string;
  heading: string;
}

export interface Recipe {
  /** False where the text is not TOML. */
  readable: boolean;
  description: string;
  seed: number;
  terrain: Table;
  inputs: Table;
  output: Table;
  passes: Pass[];
}

const tableOf = (value: unknown) =>
  value instanceof Object && !Array.isArray(value) ? (value as Table) : {};

export function readRecipe(text: string, kinds: PassKind[]): Recipe {
  let all: Record<string, unknown> | undefined;
  try {
    all = readToml(text);
  } catch {
    // The engine will say what is wrong with it.
  }
  const terrain = tableOf(all?.terrain);
  const comments = all ? passComments(text) : [];
  const passes = (Array.isArray(all?.pass) ? all.pass : []).map(tableOf).map((values, index): Pass => {
    const kind = String(values.kind).toLowerCase();
    const enabled = values.enabled !== false;
    return {
      id: String(values.id ?? kind),
      kind: kinds.find((each) => each.kind === kind),
      values,
      enabled,
      runs: enabled && !(values.skip_with_file === true && terrain.file !== undefined),
      ...(comments[index] ?? { note: "", heading: "" }),
    };
  });
  return {
    readable: all !== undefined,
    description: String(all?.description ?? ""),
    seed: Number(all?.seed ?? 1),
    terrain,
    inputs: tableOf(all?.inputs),
    output: tableOf(all?.output),
    passes,
  };
}

/** The value in force; null where it is off or missing. */
export function valueIn(values: Table, parameter: Parameter): Value | null {
  const value = values[parameter.name] ?? parameter.default;
  return parameter.optional && typeof value === "string" && /^(off)?$/i.test(value) ? null : value;
}

/** The text of the pass's parameters of these types. */
function namesGiven(pass: Pass, types: string[]): string[] {
  return (pass.kind?.parameters ?? [])
    .filter((parameter) => types.includes(parameter.type))
    .map((parameter) => valueIn(pass.values, parameter))
    .filter((value) => typeof value === "string");
}

export const FILE_TYPES = ["file", "photo", "painting"];

export const layersWritten = (pass: Pass) => [
  ...(pass.kind?.writes ?? []),
  ...namesGiven(pass, ["new_layer"]),
];

export const layersAfter = (passes: Pass[]) => [
  ...new Set(["height", "slope", ...passes.flatMap(layersWritten)]),
];

/** The first input that a pass reads as a painted map. */
export function paintedInput(recipe: Recipe): string | undefined {
  const painted = recipe.passes.flatMap((pass) => namesGiven(pass, ["painting"]));
  return Object.keys(recipe.inputs).find((name) => painted.includes(name));
}

/** Whether the recipe is meant for a file, and has none yet. */
export const awaitsHeightmap = ({ terrain }: Recipe) =>
  terrain.enlarge !== undefined && terrain.file === undefined;

/** What the recipe cannot run without, and lacks. */
export function missingFile(recipe: Recipe): "painting" | "input" | "heightmap" | undefined {
  const input = Object.keys(recipe.inputs).find((name) => recipe.inputs[name] === "");
  if (input !== undefined) return input === paintedInput(recipe) ? "painting" : "input";
  const makesItsOwn = recipe.passes.some((pass) => pass.values.skip_with_file === true);
  return awaitsHeightmap(recipe) && !makesItsOwn ? "heightmap" : undefined;
}
