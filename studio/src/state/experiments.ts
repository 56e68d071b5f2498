// The rain lab's own lands, and the experiments that are run on them.

import type { Rainfall, RecipeText, Run } from "../engine/engine";
import { setKey } from "../recipe/toml";

export const USUAL: Rainfall = {
  count: 400,
  erosion: 0.08,
  deposition: 0.12,
  evaporation: 0.02,
  inertia: 0.05,
};

/** Hills enclose hollows, where sediment settles. The mountain has long slopes, where channels grow. */
export type LabLand = "hills" | "mountain";

/** The mountain is the first pass of the built-in recipe `rain`. The hills are smaller, on a lower dome. */
export function labRun(rain: RecipeText, land: LabLand, seed: number): Run {
  const seeded = setKey(rain.text, "top", "seed", seed);
  const text = land === "hills" ? setKey(setKey(seeded, 0, "dome", 0.45), 0, "frequency", 6) : seeded;
  return { ...rain, text, passes: 1 };
}

export interface Experiment {
  name: string;
  watch: string;
  land: LabLand;
  rain: Partial<Rainfall>;
}

export const EXPERIMENTS: Experiment[] = [
  {
    name: "No inertia",
    watch: "Drops follow every bump, and cut a fine, jagged maze.",
    land: "mountain",
    rain: { inertia: 0 },
  },
  {
    name: "High inertia",
    watch: "Drops sweep across the bumps, and wear broad, smooth valleys.",
    land: "mountain",
    rain: { inertia: 0.3 },
  },
  {
    name: "Strip the land",
    watch: "Drops take much and leave little, until only thin ridges stand.",
    land: "mountain",
    rain: { erosion: 0.5, deposition: 0.01 },
  },
  {
    name: "Fill the hollows",
    watch: "Drops take little and soon leave it, so the hollows silt up into level floors.",
    land: "hills",
    rain: { erosion: 0.01, deposition: 0.5 },
  },
  {
    name: "Long-lived drops",
    watch: "Drops keep their water, and cut deep channels all the way down the slopes.",
    land: "mountain",
    rain: { evaporation: 0.005 },
  },
];
