// What lies over the 3D view while a recipe is edited.

import { Columns2, Plus, Undo2 } from "lucide-preact";
import { schema } from "../engine/connect";
import { addPass } from "../recipe/edits";
import { missingFile, missingLayer } from "../recipe/model";
import { closeUps } from "../state/closeUps";
import { awaitsReading, canUndo, edit, mistake, recipe, undoMistake } from "../state/document";
import { before, extras, layer, passesBefore, problem, shown, work } from "../state/runner";
import { comparing, exaggeration, galleryOpen, layerName, walking } from "../state/session";
import { Button, Select, set, Toggle } from "./controls";
import { extentOf, split } from "./drive";
import { Gallery } from "./Gallery";
import { Notes, Problem } from "./Notices";
import { Legend } from "./Pictures";
import { Toolbar } from "./Toolbar";
import { ViewTools } from "./View";
import { amount, distance, title } from "./words";

function afterWhat(passes = recipe.value.passes.length): string {
  const last = recipe.value.passes[passes - 1];
  return last ? `After ${last.id.replaceAll("_", " ")}` : "At the start";
}

function Status() {
  const { run, result } = shown.value ?? {};
  const busy = work.value ?? (extras.value > 0 || awaitsReading.value ? { done: 0 } : null);
  const finest = closeUps.value.at(-1);
  const facts = result && [
    run?.passes !== undefined && afterWhat(run.passes),
    result.preview ? "Preview" : result.samples.join(" × "),
    distance(extentOf(result.land)),
    finest && `${amount(finest.land.cellX, "m", 2)} cells nearby`,
    exaggeration.value > 1 && !walking.value && `heights × ${exaggeration.value}`,
  ];
  return (
    <output
      class="status glass"
      aria-label="Status"
      aria-busy={busy !== null}
      aria-live="off"
      hidden={!facts && !busy}
    >
      {facts?.filter(Boolean).join(" · ") ?? "Making the land"}
      {busy && <i class="bar" style={{ "--done": busy.done }} />}
    </output>
  );
}

function Divider() {
  return (
    <div class="divider" style={{ "--split": split.value }}>
      <span class="glass">{afterWhat(passesBefore.value)}</span>
      <span class="glass">{afterWhat(shown.value?.run.passes)}</span>
      <input
        type="range"
        aria-label="Divide before and after"
        min={0}
        max={1}
        step={0.002}
        value={split.value}
        onInput={(event) => set(split)(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** Offers the passes that write a layer which the engine says is missing. */
function Remedies() {
  const missing = missingLayer(recipe.value, schema.passes);
  if (!missing || !mistake.value?.message.includes(`'${missing.layer}'`)) return null;
  return (
    <>
      {missing.writers.map((kind) => (
        <Button
          key={kind.kind}
          look="primary"
          label={`Add ${title(kind.kind)}`}
          icon={Plus}
          onClick={() => edit((text) => addPass(text, recipe.value, missing.index, kind).text)}
        />
      ))}
    </>
  );
}

export function RecipeStage() {
  const result = shown.value?.result;
  const layers = result?.layers ?? [];
  const waits =
    missingFile(recipe.value) === "heightmap"
      ? ["This recipe works on your own land. Drop a heightmap here."]
      : [];
  return (
    <>
      {before.value && <Divider />}
      <Status />
      <Problem text={problem.value}>
        <div class="remedies">
          <Remedies />
          {canUndo.value && <Button label="Undo the change" icon={Undo2} onClick={undoMistake} />}
        </div>
      </Problem>
      {!problem.value && <Notes notes={waits.length > 0 ? waits : (result?.notes ?? [])} />}
      {galleryOpen.value ? (
        <Gallery />
      ) : (
        <>
          <Toolbar />
          {layer.value && <Legend layer={layer.value} />}
          <div class="dock glass">
            <Select
              label="Layer"
              options={[
                ["", "Natural colour"],
                ...layers.map((name): [string, string] => [name, title(name)]),
              ]}
              value={layers.includes(layerName.value) ? layerName.value : ""}
              onChange={set(layerName)}
            />
            <Toggle
              look="quiet"
              label="Compare"
              hint="Before and after (C)"
              icon={Columns2}
              state={comparing}
            />
            <ViewTools />
          </div>
        </>
      )}
    </>
  );
}
