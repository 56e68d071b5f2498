import { useEffect, useRef, useState } from "preact/hooks";
import { schema } from "../engine/connect";
import { current, recipe } from "../state/document";
import { plotAsRecipe } from "../state/rain";
import { passesShown } from "../state/runner";
import { exportZip } from "../state/saving";
import { mode } from "../state/session";
import { lost, wordsForAction } from "../state/trouble";
import { inStudioWords } from "../state/wording";
import { Choices } from "./controls";
import { chosenArea, ExportArea } from "./ExportArea";
import { Problem } from "./Notices";
import { Sheet } from "./Sheet";
import { Prose, title } from "./words";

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
  const passes = mode.value === "recipe" ? passesShown.value : undefined;
  const last = passes === undefined ? undefined : recipe.value.passes[passes - 1]?.id;
  const [asksForPart, askForPart] = useState(false);
  const [state, setState] = useState<{
    target: string;
    done?: number;
    advice?: string;
    failure?: string | null;
  }>();
  const request = useRef(new AbortController());
  useEffect(() => () => request.current.abort(), []);
  useEffect(() => {
    if (!lost.value) setState((was) => (was?.failure ? undefined : was));
  }, [lost.value, asksForPart]);
  const start = async (target: string) => {
    setState({ target, done: 0 });
    try {
      const after = asksForPart && last !== undefined ? `after-${last}` : undefined;
      const area = chosenArea();
      const part = [after, area && "part"].filter(Boolean).join("-");
      const run =
        mode.value === "rain"
          ? await plotAsRecipe()
          : { ...current.value, passes: after ? passes : undefined, area };
      const progress = (_: string, done: number) => setState({ target, done });
      setState({
        target,
        advice: await exportZip(run, target, { signal: request.current.signal, progress }, part),
      });
    } catch (error) {
      setState({ target, failure: wordsForAction(error) });
    }
  };
  return (
    <Sheet name="Export" wide>
      {last !== undefined && (
        <Choices
          label="What to export"
          options={[
            [false, "The whole recipe"],
            [true, `Only as far as ${title(last)}`],
          ]}
          value={asksForPart}
          onChange={askForPart}
        />
      )}
      <ExportArea />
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
        <output class="advice">{`Downloaded as a zip.\n${inStudioWords(state.advice)}`}</output>
      )}
    </Sheet>
  );
}
