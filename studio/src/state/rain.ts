// The rain lab: one shower a frame, for as long as it rains.

import { computed, effect, signal, untracked } from "@preact/signals";
import { engine } from "../engine/connect";
import type { Rainfall, RainView, Run, Shower } from "../engine/engine";
import { withStart } from "../recipe/edits";
import { setKey } from "../recipe/toml";
import { builtIn, current, open, randomSeed } from "./document";
import { remembered } from "./memory";
import { mode } from "./session";
import { complain } from "./trouble";

const USUAL: Rainfall = { count: 400, erosion: 0.08, deposition: 0.12, evaporation: 0.02, inertia: 0.05 };

export interface Experiment {
  name: string;
  watch: string;
  rain: Partial<Rainfall>;
}

export const EXPERIMENTS: Experiment[] = [
  {
    name: "No inertia",
    watch: "Drops follow every bump, and cut a fine, jagged maze.",
    rain: { inertia: 0 },
  },
  {
    name: "High inertia",
    watch: "Drops sweep across the bumps, and wear broad, smooth valleys.",
    rain: { inertia: 0.3 },
  },
  {
    name: "Strip the land",
    watch: "Drops take much and leave little, until only thin ridges stand.",
    rain: { erosion: 0.5, deposition: 0.01 },
  },
  {
    name: "Fill the hollows",
    watch: "Drops take little and soon leave it, so hollows fill into terraces.",
    rain: { erosion: 0.01, deposition: 0.5 },
  },
  {
    name: "Long-lived drops",
    watch: "Drops keep their water, and carve their channels further down the slopes.",
    rain: { evaporation: 0.005 },
  },
];

export const rainfall = remembered("rainfall", USUAL);
export const rainView = remembered<RainView>("rain-view", "relief");
export const rainSeed = remembered("rain-seed", 1);
export const rainIn3d = remembered("rain-3d", false);
export const rainsOn = remembered<"hills" | "open">("rains-on", "hills", true);
export const experiment = signal<Experiment | null>(null);
export const raining = signal(false);
export const shower = signal<Shower | null>(null);

/** The engine's name for the land; empty while a new one is being made. */
export const plot = remembered("plot", "", true);
let opening = new AbortController();
const falling = signal(false);
/** The rain has stopped, but the picture is not the last yet. */
export const catchingUp = computed(() => falling.value && !raining.value);
let asked = 0;

let sent = 0;
let newest = 0;

async function oneShower(): Promise<void> {
  const [name, number] = [plot.value, ++sent];
  const rain = { ...rainfall.value, count: raining.value ? rainfall.value.count : 0 };
  try {
    const next = await engine.shower(name, rain, rainView.value);
    if (name === plot.value && number > newest) [shower.value, newest] = [next, number];
  } catch (error) {
    if (name !== plot.value) return;
    raining.value = false;
    // A plot that was remembered from before the server started is simply made again.
    if (shower.value) complain(error);
    else void newPlot();
  }
}

/** Brings the picture up to date, and goes on for as long as it rains. */
async function fall(): Promise<void> {
  asked++;
  if (falling.value) return;
  falling.value = true;
  let previous = Promise.resolve();
  for (let answered = 0; plot.value && (raining.value || answered !== asked); ) {
    answered = asked;
    // While it rains, the engine works on one shower as the last is on its way.
    if (!raining.value) await previous;
    const next = plot.value ? oneShower() : previous;
    await Promise.all([raining.value ? previous : next, new Promise(requestAnimationFrame)]);
    previous = next;
  }
  falling.value = false;
}

export async function newPlot(): Promise<void> {
  opening.abort();
  opening = new AbortController();
  const request = opening;
  plot.value = "";
  const hills = rainsOn.value === "hills" ? builtIn("rain") : undefined;
  const run: Run = hills
    ? { ...hills, text: setKey(hills.text, "top", "seed", rainSeed.value), passes: 1 }
    : current.value;
  try {
    plot.value = await engine.openPlot(run, hills !== undefined, request);
  } catch (error) {
    if (request.signal.aborted) return;
    complain(error);
    if (!hills) newHills(rainSeed.value); // the open recipe does not run, and these always do
  }
}

export function newHills(seed = randomSeed(rainSeed.value)): void {
  rainSeed.value = seed;
  rainsOn.value = "hills";
  void newPlot();
}

export function tryExperiment(chosen: Experiment): void {
  experiment.value = chosen;
  rainfall.value = { ...USUAL, count: rainfall.value.count, ...chosen.rain };
  void newPlot();
  raining.value = true;
}

export function resetSliders(): void {
  experiment.value = null;
  rainfall.value = USUAL;
}

/** A recipe of no passes that starts from the plot as it is now. */
export async function plotAsRecipe(): Promise<Run> {
  raining.value = false;
  const file = await engine.keepPlot(plot.value);
  const start = { file, sea_level: shower.value?.land.seaLevel ?? undefined };
  return { name: "rained", text: withStart("format = 1\n", start) };
}

export async function keepPlot(): Promise<void> {
  open(await plotAsRecipe());
  mode.value = "recipe";
}

export function followRain(): void {
  effect(() => {
    if (mode.value !== "rain") raining.value = false;
    else if (!plot.peek()) untracked(newPlot);
  });
  effect(() => {
    void [plot.value, raining.value, rainView.value];
    if (mode.value === "rain") untracked(fall);
  });
}
