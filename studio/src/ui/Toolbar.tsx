// The tools that work on the land itself, and the options of the one in hand.

import {
  Brush,
  Building2,
  Check,
  CircleDot,
  createLucideIcon,
  Eye,
  EyeOff,
  LassoSelect,
  type LucideIcon,
  Mountain,
  MousePointer2,
  Route,
  Stamp,
  Trash2,
  Type,
  Waves,
} from "lucide-preact";
import { captionOf, LEAST_POINTS } from "../place/features";
import { BRUSHES, paintsLayer } from "../place/strokes";
import { type FeatureTool, TOOLS } from "../place/tools";
import { layersAfter } from "../recipe/model";
import { recipe } from "../state/document";
import { fileName, uploadMain } from "../state/files";
import { naming, startRenaming } from "../state/naming";
import * as placing from "../state/placing";
import { Button, FileButton, Select, Slider, set } from "./controls";
import { NameOptions } from "./NameOptions";
import { title } from "./words";

const outlineIcon = (name: string, d: string) => createLucideIcon(name, [["path", { d, key: name }]]);

const ICONS: Record<FeatureTool, LucideIcon> = {
  peak: Mountain,
  ridge: outlineIcon("ridge", "M2 19 6 9l3 3 3-6 3 5 3-2 4 10z"),
  plateau: outlineIcon("plateau", "M2 19 7 8h10l5 11z"),
  crater: CircleDot,
  volcano: outlineIcon("volcano", "M2 20c4-2 6-6 7-10h6c1 4 3 8 7 10zM12 6V3M8 6 6 4M16 6l2-2"),
  stamp: Stamp,
  lake: Waves,
  river: outlineIcon("river", "M8 3c9 4-7 9 1 14 2 1 3 3 2 4M14 3c9 4-6 8 2 13 2 1 4 3 3 5"),
  road: Route,
  town: Building2,
  region: LassoSelect,
};

async function chooseStamp(files: File[]): Promise<void> {
  placing.stampFile.value = await uploadMain(files);
  placing.chooseTool("stamp");
}

/** The layers that exist, and a name for one more. */
function paintableLayers(): [string, string][] {
  const layers = layersAfter(recipe.value.passes.filter((pass) => pass.runs)).slice(2);
  let fresh = "mask";
  for (let n = 2; layers.includes(fresh); n++) fresh = `mask_${n}`;
  return [[fresh, "A new mask"], ...layers.map((name): [string, string] => [name, title(name)])];
}

function BrushOptions() {
  const brush = placing.brush.value;
  return (
    <>
      <Select
        label="Brush kind"
        options={BRUSHES.map((name) => [name, title(name)])}
        value={brush.tool}
        onChange={(name) => placing.setBrush({ tool: BRUSHES.find((each) => each === name) })}
      />
      {paintsLayer(brush) && (
        <Select
          label="Layer to paint"
          options={paintableLayers()}
          value={brush.layer}
          onChange={(layer) => placing.setBrush({ layer })}
        />
      )}
      <Slider
        label="Brush size"
        unit="m"
        range={placing.brushRadii.value}
        value={brush.radius}
        onInput={(radius) => placing.setBrush({ radius })}
      />
      <Slider
        label="Brush strength"
        range={[0.05, 1]}
        step={0.05}
        value={brush.strength}
        onInput={(strength) => placing.setBrush({ strength })}
      />
    </>
  );
}

function FeatureOptions({ name }: { name: FeatureTool }) {
  const { hint, form, label } = TOOLS[name];
  const count = placing.sketch.value.length;
  return (
    <>
      <p>
        <b>{label}.</b> {count > 0 ? "Click the last point again to finish." : hint}
      </p>
      {name === "stamp" && (
        <FileButton label={fileName(placing.stampFile.value)} hint="Choose another" onFiles={chooseStamp} />
      )}
      {count > 0 && (
        <Button
          look="primary"
          label="Done"
          icon={Check}
          disabled={count < LEAST_POINTS[form]}
          onClick={placing.finishSketch}
        />
      )}
      <Button look="quiet" label="Cancel" onClick={() => placing.chooseTool("move")} />
    </>
  );
}

function AreaOptions() {
  return (
    <>
      <p>
        <b>Export a part.</b> Drag over the land, from one corner to the other.
      </p>
      <Button look="quiet" label="Cancel" onClick={() => placing.chooseTool("move")} />
    </>
  );
}

function SelectionOptions() {
  const { feature, n } = placing.selection.value ?? {};
  const release = placing.heightReleaser.value;
  if (!feature) return null;
  return (
    <>
      {feature.name && (
        <Button
          look="quiet"
          label={feature.name.text ? "Rename" : "Name it"}
          icon={Type}
          onClick={() => startRenaming(feature)}
        />
      )}
      {release && <Button look="quiet" label="Follow the land" hint="Clear its height" onClick={release} />}
      {n !== undefined && feature.points.length > LEAST_POINTS[feature.form] && (
        <Button look="quiet" label="Delete the point" onClick={placing.deletePoint} />
      )}
      <Button
        look="quiet"
        label={`Delete ${captionOf(feature)}`}
        icon={Trash2}
        onClick={placing.deleteFeature}
      />
    </>
  );
}

function Options() {
  const tool = placing.tool.value;
  if (naming.value || tool === "name") return <NameOptions />;
  if (tool === "move" && !(placing.selection.value && placing.handlesShown.value)) return null;
  return (
    <section class="tool-options glass" aria-label="Tool options">
      {tool === "move" ? (
        <SelectionOptions />
      ) : tool === "brush" ? (
        <BrushOptions />
      ) : tool === "area" ? (
        <AreaOptions />
      ) : (
        <FeatureOptions name={tool} />
      )}
    </section>
  );
}

function ToolButton(props: { name: placing.Tool; label: string; icon: LucideIcon; hint?: string }) {
  const { name, label, icon, hint = label } = props;
  const pressed = placing.tool.value === name;
  const button = { bare: true, label: `${label} tool`, hint, icon, pressed };
  if (name === "stamp" && !placing.stampFile.value) return <FileButton {...button} onFiles={chooseStamp} />;
  return <Button {...button} onClick={() => placing.chooseTool(pressed ? "move" : name)} />;
}

export function Toolbar() {
  if (!placing.editableOnLand.value) return null;
  const { handlesShown } = placing;
  return (
    <>
      <div class="toolbar glass" role="toolbar" aria-label="Tools" aria-orientation="vertical">
        <ToolButton name="move" label="Move" hint="Select and move (M)" icon={MousePointer2} />
        {(Object.keys(TOOLS) as FeatureTool[]).map((name) => (
          <ToolButton key={name} name={name} label={TOOLS[name].label} icon={ICONS[name]} />
        ))}
        <ToolButton name="name" label="Name" hint="Name a place (N)" icon={Type} />
        <ToolButton name="brush" label="Brush" hint="Brush (B)" icon={Brush} />
        <Button
          bare
          label={handlesShown.value ? "Hide the handles" : "Show the handles"}
          icon={handlesShown.value ? Eye : EyeOff}
          onClick={() => set(handlesShown)(!handlesShown.value)}
        />
      </div>
      <Options />
    </>
  );
}
