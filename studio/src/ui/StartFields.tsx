// The keys of [terrain] and [inputs]: what the first pass starts from.

import { schema } from "../engine/connect";
import type { Parameter, Value } from "../engine/engine";
import { FILE_KEYS, withStart } from "../recipe/edits";
import { setKey } from "../recipe/toml";
import { edit, recipe } from "../state/document";
import { Entry, Field } from "./controls";
import { FileChooser, ParameterField, typedValue } from "./ParameterField";
import { title } from "./words";

const PAIRS: Record<string, [string, string]> = { range: ["low", "high"], raw_size: ["width", "height"] };

function setStart(key: string, value: Value | null, dragging = false): void {
  // Both give the scale, so the newer replaces the other.
  const rival = { extent: "cell", cell: "extent" }[key];
  edit(
    (text) => setKey(rival ? setKey(text, "terrain", rival) : text, "terrain", key, value ?? undefined),
    dragging ? key : undefined,
  );
}

function PairField({
  parameter: { name, help, unit },
  ends,
}: {
  parameter: Parameter;
  ends: [string, string];
}) {
  const value = recipe.value.terrain[name];
  const pair = Array.isArray(value) ? value : [];
  const commit = (end: number) => (text: string) => {
    const typed = typedValue(text);
    const other = pair[1 - end] ?? (name === "range" ? [Number(typed) + 1000, 0][end] : typed) ?? 0;
    setStart(name, typed === null ? null : end === 0 ? [typed, other] : [other, typed]);
  };
  return (
    <Field label={title(name)} help={help} changed={pair.length > 0} onReset={() => setStart(name, null)}>
      {ends.map((end, n) => (
        <Entry
          key={end}
          label={`${title(name)} ${end}`}
          value={String(pair[n] ?? "")}
          placeholder={end}
          unit={name === "range" ? unit : undefined}
          onCommit={commit(n)}
        />
      ))}
    </Field>
  );
}

export function StartFields() {
  const { terrain, inputs } = recipe.value;
  const file = String(terrain.file ?? "");
  const applies = ({ name }: Parameter) => {
    if (terrain[name] !== undefined) return true;
    if (name === "start_size" || name === "enlarge") return false;
    return file ? name !== "extent" : !FILE_KEYS.includes(name);
  };
  return (
    <>
      {Object.entries(inputs).map(([name, path]) => (
        <Field key={name} label={title(name)}>
          <FileChooser
            label={title(name)}
            path={path === "off" ? "" : String(path)}
            onChange={(chosen) => edit((text) => setKey(text, "inputs", name, chosen ?? "off"))}
          />
        </Field>
      ))}
      <Field label="Heightmap" help="A file to start from, in place of a level plain.">
        <FileChooser
          label="Heightmap"
          path={file}
          onChange={(chosen) => edit((text) => withStart(text, { file: chosen ?? undefined }))}
        />
      </Field>
      {schema.terrain.filter(applies).map((parameter) => {
        const ends = PAIRS[parameter.name];
        if (ends) return <PairField key={parameter.name} parameter={parameter} ends={ends} />;
        return (
          <ParameterField
            key={parameter.name}
            parameter={parameter}
            value={terrain[parameter.name] ?? null}
            unset="auto"
            onChange={(value, dragging) => setStart(parameter.name, value, dragging)}
          />
        );
      })}
    </>
  );
}
