import { ArrowRight, CloudRain, Dices, Pause, RotateCcw } from "lucide-preact";
import { schema } from "../engine/connect";
import type { Rainfall } from "../engine/engine";
import { current } from "../state/document";
import { stem } from "../state/files";
import * as lab from "../state/rain";
import { complain } from "../state/trouble";
import { Button, Choices, Entry, Field, Slider } from "./controls";
import { amount, figure, title } from "./words";

const DROPLETS = schema.passes.find((pass) => pass.kind === "droplets")?.parameters ?? [];
const SLIDERS: (keyof Rainfall)[] = ["erosion", "deposition", "evaporation", "inertia"];

const setRain = (key: keyof Rainfall) => (value: number) => {
  lab.rainfall.value = { ...lab.rainfall.value, [key]: value };
};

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

function rainOn(land: "hills" | "open"): void {
  lab.rainsOn.value = land;
  void lab.newPlot();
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
          {lab.EXPERIMENTS.map((each) => (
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
        <Choices
          label="Rain on"
          options={[
            ["hills", "Noise hills"],
            ["open", title(stem(current.value.name))],
          ]}
          value={lab.rainsOn.value}
          onChange={rainOn}
        />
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
          hint="New hills from another seed (R)"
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
