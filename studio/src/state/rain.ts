// The rain lab: one shower a frame, for as long as it rains.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { engine } from "../engine/connect";
import {
  EngineError,
  type Rainfall,
  type RainView,
  type RecipeText,
  type Run,
  type Shower,
} from "../engine/engine";
import { withStart } from "../recipe/edits";
import { builtIn, current, open, randomSeed } from "./document";
import { type Experiment, type LabLand, labRun, USUAL } from "./experiments";
import { remembered } from "./memory";
import { mode } from "./session";
import { complain, lost, tell } from "./trouble";

export const rainfall = remembered("rainfall", USUAL);
export const rainView = remembered<RainView>("rain-view", "relief");
export const rainSeed = remembered("rain-seed", 1);
export const rainIn3d = remembered("rain-3d", false);
export const rainsOn = remembered<LabLand | "open">("rains-on", "hills", true);
/** The experiment whose land and settings are in use. */
export const experiment = signal<Experiment | null>(null);
export const raining = signal(false);
export const shower = signal<Shower | null>(null);

/** The recipe that made the plot, as it was then. Null on the lab's own lands. */
const source = remembered<RecipeText | null>("rain-source", null, true);
/** That recipe, where it has since been edited or replaced. */
export const earlierRecipe = computed(() => {
  const made = source.value;
  return made && (made.name !== current.value.name || made.text !== current.value.text) ? made : null;
});

/** The engine's name for the land; empty while there is none. */
export const plot = remembered("plot", "", true);
export const making = signal(false);
let opening = new AbortController();
let opened = Promise.resolve();

const falling = signal(false);
/** The rain has stopped, but the picture is not the last yet. */
export const catchingUp = computed(() => falling.value && !raining.value);
let fallen = Promise.resolve();
let asked = 0;

let sent = 0;
let newest = 0;

const look = (name: string) => engine.shower(name, { ...USUAL, count: 0 }, rainView.value);

/** The engine forgets its plots when it restarts, and the oldest when there are many. */
const isForgotten = (name: string) =>
  look(name).then(
    () => false,
    (error) => error instanceof EngineError,
  );

async function oneShower(): Promise<void> {
  const [name, number] = [plot.value, ++sent];
  const rain = { ...rainfall.value, count: raining.value ? rainfall.value.count : 0 };
  try {
    const next = await engine.shower(name, rain, rainView.value);
    if (name === plot.value && number > newest) [shower.value, newest] = [next, number];
  } catch (error) {
    const forgotten = name === plot.value && (await isForgotten(name));
    if (name !== plot.value) return;
    raining.value = false;
    if (!forgotten) return complain(error);
    if (shower.value?.drops) tell("The studio no longer held the eroded land, so the lab starts it again.");
    newPlot();
  }
}

/** Brings the picture up to date, and goes on for as long as it rains. */
async function fall(): Promise<void> {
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

async function openPlot(run: Run, classic: boolean, request: AbortController): Promise<void> {
  try {
    const name = await engine.openPlot(run, classic, request);
    // The picture changes with the plot, so that no caption stands over the land before it.
    const first = await look(name);
    if (request.signal.aborted) return;
    batch(() => {
      [plot.value, shower.value, making.value] = [name, first, false];
    });
  } catch (error) {
    if (request.signal.aborted) return;
    batch(() => {
      [shower.value, making.value, raining.value] = [null, false, false];
    });
    complain(error);
    // The recipe does not run, and the hills always do.
    if (!classic && error instanceof EngineError) rainOn("hills");
  }
}

/** Starts the chosen land afresh. */
export function newPlot(): void {
  opening.abort();
  opening = new AbortController();
  batch(() => {
    [plot.value, making.value] = ["", true];
  });
  const [land, rain] = [rainsOn.value, builtIn("rain")];
  const own = land !== "open" && rain ? labRun(rain, land, rainSeed.value) : undefined;
  source.value = own ? null : (source.value ?? current.value);
  opened = openPlot(own ?? source.value ?? current.value, own !== undefined, opening);
}

export function rainOn(land: LabLand | "open"): void {
  if (land !== experiment.value?.land) experiment.value = null;
  rainsOn.value = land;
  source.value = null;
  newPlot();
}

/** Another of the lab's own lands, of the kind that is chosen. */
export function newHills(seed = randomSeed(rainSeed.value)): void {
  rainSeed.value = seed;
  rainOn(rainsOn.value === "open" ? "hills" : rainsOn.value);
}

export function tryExperiment(chosen: Experiment): void {
  experiment.value = chosen;
  rainfall.value = { ...USUAL, count: rainfall.value.count, ...chosen.rain };
  rainOn(chosen.land);
  raining.value = true;
}

export function setRain(key: keyof Rainfall, value: number): void {
  // The count only sets the pace.
  if (key !== "count" && value !== rainfall.value[key]) experiment.value = null;
  rainfall.value = { ...rainfall.value, [key]: value };
}

export function resetSliders(): void {
  experiment.value = null;
  rainfall.value = USUAL;
}

/** A recipe that starts from the plot as it is now, with its sea and its lakes. */
export async function plotAsRecipe(): Promise<Run> {
  raining.value = false;
  await fallen;
  while (making.value) await opened;
  const [name, seaLevel] = [plot.value, shower.value?.land.seaLevel ?? undefined];
  const [file, lakes] = await Promise.all([engine.keepPlot(name), engine.keepLakes(name)]);
  const text = withStart("format = 1\n", { file, sea_level: seaLevel });
  const refill = `\n[[pass]]\nkind = "import"\nid = "lakes"\nfile = ${JSON.stringify(lakes)}\ninto = "water_depth"\n`;
  return { name: "rained", text: lakes ? text + refill : text };
}

export async function keepPlot(): Promise<void> {
  open(await plotAsRecipe());
  mode.value = "recipe";
}

export function followRain(): void {
  effect(() => {
    if (mode.value !== "rain") raining.value = false;
    else if (!lost.value && !plot.peek() && !making.peek()) untracked(newPlot);
  });
  // Land that no drop has touched follows the open recipe. Eroded land stays until the user replaces it.
  effect(() => {
    if (
      mode.value === "rain" &&
      earlierRecipe.value &&
      shower.value?.drops === 0 &&
      plot.value &&
      !raining.value
    )
      untracked(() => rainOn("open"));
  });
  effect(() => {
    void [plot.value, raining.value, rainView.value];
    if (mode.value !== "rain" || lost.value) return;
    asked++;
    if (!falling.peek()) fallen = untracked(fall);
  });
}
