import { ArrowRight, CloudRain, Dices, Pause, RotateCcw } from "lucide-preact";
import { schema } from "../engine/connect";
import type { Rainfall } from "../engine/engine";
import { current } from "../state/document";
import { EXPERIMENTS, type LabLand } from "../state/experiments";
import { stem } from "../state/files";
import * as lab from "../state/rain";
import { complain } from "../state/trouble";
import { Button, Entry, Field, Slider } from "./controls";
import { amount, figure, title } from "./words";

const DROPLETS = schema.passes.find((pass) => pass.kind === "droplets")?.parameters ?? [];
const SLIDERS: (keyof Rainfall)[] = ["erosion", "deposition", "evaporation", "inertia"];

const setRain = (key: keyof Rainfall) => (value: number) => lab.setRain(key, value);

function Counts() {
  const { drops = 0, moved = 0 } = lab.shower.value ?? {};
  return (
    <div class="counts">
      <p>
        Drops{" "}
        <output aria-label="Drops" aria-live="off">
          {figure(drops)}
        </output>
      </p>
      <p>
        Material moved{" "}
        <output aria-label="Material moved" aria-live="off">
          {amount(moved, "m³")}
        </output>
      </p>
    </div>
  );
}

function Lands() {
  const earlier = lab.earlierRecipe.value;
  const lands: [LabLand | "open", string, string][] = [
    ["hills", "Noise hills", "Hills with hollows between them"],
    ["mountain", "One mountain", "Long slopes that drain to the edges"],
    ["open", title(stem(current.value.name)), "The result of the open recipe"],
  ];
  return (
    <>
      <fieldset class="chips" aria-label="Rain on">
        {lands.map(([land, label, hint]) => (
          <Button
            key={land}
            label={label}
            hint={hint}
            pressed={land === lab.rainsOn.value && !earlier}
            onClick={() => lab.rainOn(land)}
          />
        ))}
      </fieldset>
      {earlier && (
        <output class="summary earlier" aria-label="Land in the lab">
          This is still the land of {stem(earlier.name)}, from before the open recipe changed.
        </output>
      )}
    </>
  );
}

function seedWith(text: string): void {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) lab.newHills(Number(text));
  else complain(new Error(`the seed must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`));
}

export function RainPanel() {
  const raining = lab.raining.value;
  const chosen = lab.experiment.value;
  return (
    <>
      <header class="panel-head">
        <div class="tools wide">
          <Button
            look="primary"
            label={raining ? "Stop" : "Erode"}
            hint="Start and stop the rain (Space)"
            icon={raining ? Pause : CloudRain}
            onClick={() => {
              lab.raining.value = !raining;
            }}
          />
          <Button bare label="Start again" icon={RotateCcw} onClick={lab.newPlot} />
        </div>
        <Counts />
      </header>
      <div class="panel-body padded">
        <Slider
          label="Drops per frame"
          range={[50, 3000]}
          step={50}
          value={lab.rainfall.value.count}
          onInput={setRain("count")}
        />
        {SLIDERS.map((key) => {
          const { slider = [0, 1], help } = DROPLETS.find((parameter) => parameter.name === key) ?? {};
          return (
            <Slider
              key={key}
              label={title(key)}
              range={slider}
              help={help}
              value={lab.rainfall.value[key]}
              onInput={setRain(key)}
            />
          );
        })}
        <h3>Experiments</h3>
        <div class="chips">
          {EXPERIMENTS.map((each) => (
            <Button
              key={each.name}
              label={each.name}
              hint={each.watch}
              pressed={each === chosen}
              onClick={() => lab.tryExperiment(each)}
            />
          ))}
          <Button look="quiet" label="Defaults" onClick={lab.resetSliders} />
        </div>
        <h3>Land</h3>
        <Lands />
        <div class="tools">
          <Button
            look="quiet"
            label="Keep this land"
            hint="Open it in the recipe editor"
            icon={ArrowRight}
            disabled={!lab.plot.value}
            onClick={lab.keepPlot}
          />
        </div>
      </div>
      <footer class="panel-foot">
        <Button
          label="New terrain"
          hint="New land from another seed (R)"
          icon={Dices}
          onClick={() => lab.newHills()}
        />
        <Field label="Seed">
          <Entry label="Seed" value={String(lab.rainSeed.value)} onCommit={seedWith} />
        </Field>
      </footer>
    </>
  );
}
