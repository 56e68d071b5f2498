import { Download, FileText, FolderOpen } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { engine, schema } from "../engine/connect";
import { Conflict } from "../engine/engine";
import { current, recipe } from "../state/document";
import { download, exportZip, openFiles, openSaved, save, stem } from "../state/files";
import { plotAsRecipe } from "../state/rain";
import { shown } from "../state/runner";
import { mode } from "../state/session";
import { complain, wordsFor } from "../state/trouble";
import { Button, Choices, FileButton } from "./controls";
import { Problem } from "./Notices";
import { closeSheet, Sheet } from "./Sheet";
import { Prose, title } from "./words";

/** So that "take 2" comes before "take 10". */
const BY_NAME = new Intl.Collator(undefined, { numeric: true }).compare;

export function OpenSheet() {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => void engine.list().then((found) => setNames(found.sort(BY_NAME)), complain), []);
  const opening = (work: Promise<void>) => work.finally(closeSheet);
  return (
    <Sheet name="Open">
      <p class="summary">A recipe or a heightmap. You can also drop one anywhere on the page.</p>
      <FileButton
        look="primary"
        label="Choose a file…"
        icon={FolderOpen}
        onFiles={(files) => opening(openFiles(files))}
      />
      {names.length > 0 && <h3>In the workspace</h3>}
      <div class="list">
        {names.map((name) => (
          <Button
            key={name}
            look="quiet"
            label={name}
            hint={name}
            icon={FileText}
            onClick={() => opening(openSaved(name))}
          />
        ))}
      </div>
    </Sheet>
  );
}

export function SaveSheet() {
  const [name, setName] = useState(`${stem(current.value.name)}.toml`);
  const [failure, setFailure] = useState<unknown>(null);
  const file = /\.toml$/i.test(name) ? name : `${name}.toml`;
  const attempt = (replace: boolean) => save(file, replace).then(closeSheet, setFailure);
  return (
    <Sheet name="Save the recipe">
      <p class="summary">
        Into <code>{schema.workspace}</code>, with a copy of any file that you dropped or painted for it.
      </p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(false);
        }}
      >
        <input
          type="text"
          aria-label="File name"
          required
          value={name}
          onInput={(event) => {
            setName(event.currentTarget.value);
            setFailure(null);
          }}
        />
        <button type="submit" class="button primary">
          Save
        </button>
      </form>
      <Problem text={failure ? wordsFor(failure) : null}>
        {failure instanceof Conflict && <Button label="Replace it" onClick={() => attempt(true)} />}
      </Problem>
      <p class="summary">
        The command runs it with <code>hogback run {file}</code>.
      </p>
      <Button
        look="quiet"
        label="Download it instead"
        icon={Download}
        onClick={() => download(file, [current.value.text])}
      />
    </Sheet>
  );
}

const SPELT: Record<string, string> = {
  geotiff: "GeoTIFF",
  png: "PNG",
  gltf: "glTF",
  gis: "GIS",
  exr: "EXR",
  obj: "OBJ",
  stl: "STL",
};

export function ExportSheet() {
  const partial = mode.value === "recipe" ? shown.value?.run.passes : undefined;
  const [passes, setPasses] = useState(partial);
  const [state, setState] = useState<{
    target: string;
    done?: number;
    advice?: string;
    failure?: string | null;
  }>();
  const request = useRef(new AbortController());
  useEffect(() => () => request.current.abort(), []);
  const start = async (target: string) => {
    setState({ target, done: 0 });
    try {
      const run = mode.value === "rain" ? await plotAsRecipe() : { ...current.value, passes };
      const progress = (_: string, done: number) => setState({ target, done });
      setState({
        target,
        advice: await exportZip(run, target, { signal: request.current.signal, progress }),
      });
    } catch (error) {
      setState({ target, failure: wordsFor(error) });
    }
  };
  const stoppedEarly = partial !== undefined && partial < recipe.value.passes.length;
  return (
    <Sheet name="Export" wide>
      {stoppedEarly && (
        <Choices
          label="What to export"
          options={[
            [partial, "The land on screen"],
            [undefined, "The whole recipe"],
          ]}
          value={passes}
          onChange={setPasses}
        />
      )}
      <div class="options">
        {schema.targets.map(({ name, summary }) => (
          <button
            key={name}
            type="button"
            aria-label={SPELT[name] ?? title(name)}
            disabled={state?.done !== undefined}
            onClick={() => start(name)}
          >
            <b>{SPELT[name] ?? title(name)}</b>
            <small>
              <Prose text={summary} />
            </small>
            {state?.target === name && state.done !== undefined && (
              <i class="bar" style={{ "--done": state.done }} />
            )}
          </button>
        ))}
      </div>
      <Problem text={state?.failure ?? null} />
      {state?.advice !== undefined && (
        <output class="advice">{`Downloaded as a zip.\n${state.advice}`}</output>
      )}
    </Sheet>
  );
}
