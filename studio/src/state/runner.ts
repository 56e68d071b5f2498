// Keeps the land on screen up to date with the recipe: a preview at once, and the true result when the
// edits pause.

import { computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { engine } from "../engine/connect";
import type { Land, Layer, Result, Run, Watch } from "../engine/engine";
import { layersWritten } from "../recipe/model";
import { current, openings, recipe } from "./document";
import { comparing, layerName, mode, selectedIndex, showAfter } from "./session";
import { complain, lost, wordsFor } from "./trouble";

const PAUSE_MS = 250;

/** How long a preview may go on once it is out of date. */
const GRACE_MS = 300;

/** How long a problem outlasts an edit, so that it does not blink at each key while the mistake stands. */
const LINGER_MS = 200;

export const shown = signal<{ run: Run; result: Result; opening: number } | null>(null);
export const before = signal<Land | null>(null);
export const layer = signal<Layer | null>(null);
export const work = signal<{ stage: string; done: number } | null>(null);
/** How many layers and lands to compare with are on their way. */
export const extras = signal(0);
export const problem = signal<string | null>(null);

/** How many passes make the land on screen. It has no value where that is the whole recipe. */
export const passesShown = computed(() => {
  const count = selectedIndex.value + 1;
  return showAfter.value === "pass" && count > 0 && count < recipe.value.passes.length ? count : undefined;
});

/** How many passes make the land to compare with: those before the selected one, or else the first shape. */
export const passesBefore = computed(() => {
  if (selectedIndex.value >= 0) return selectedIndex.value;
  const { terrain, passes } = recipe.value;
  return terrain.file
    ? 0
    : passes.findIndex((pass) => pass.runs && layersWritten(pass).includes("height")) + 1;
});

let wanted: { run: Run; opening: number } | null = null;
let lingering: ReturnType<typeof setTimeout> | undefined;
let previewing = false;
let stale = new AbortController();

function setProblem(words: string | null): void {
  clearTimeout(lingering);
  problem.value = words;
}

/** Cancels what would be out of date on arrival, but lets a preview finish so that a drag shows its way. */
function want(next: typeof wanted): void {
  wanted = next;
  clearTimeout(lingering);
  lingering = setTimeout(() => setProblem(null), LINGER_MS);
  stale.abort();
  stale = new AbortController();
  work.value = next && { stage: "", done: 0 };
  if (next && !previewing) void refresh();
}

async function refresh(): Promise<void> {
  const asked = wanted;
  if (!asked) return;
  const { signal } = stale;
  const show = (run: Run, result: Result) => {
    shown.value = { run, result, opening: asked.opening };
    setProblem(null);
  };
  const progress = (stage: string, done: number) => {
    if (!signal.aborted) work.value = { stage, done };
  };
  try {
    previewing = true;
    const tooLate = new AbortController();
    signal.addEventListener("abort", () => setTimeout(() => tooLate.abort(), GRACE_MS));
    const quick = { ...asked.run, preview: true };
    const first = await engine.land(quick, { signal: tooLate.signal, progress }).finally(() => {
      previewing = false;
      if (signal.aborted) void refresh();
    });
    show(quick, first);
    if (first.preview) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      show(asked.run, await engine.land(asked.run, { signal, progress }));
    }
  } catch (error) {
    if (!signal.aborted) setProblem(wordsFor(error));
  }
  if (!signal.aborted) work.value = null;
}

/** Returns the means to cancel it. */
function fetchExtra<T>(into: Signal<T>, ask: (watch: Watch) => Promise<T>): () => void {
  const request = new AbortController();
  extras.value = extras.peek() + 1;
  ask(request)
    .then((found) => {
      into.value = found;
    }, complain)
    .finally(() => extras.value--);
  return () => request.abort();
}

const running = computed(() => mode.value === "recipe" && !lost.value);

export function followRecipe(): void {
  effect(() => {
    const run = { ...current.value, passes: passesShown.value };
    const next = running.value ? { run, opening: openings.value } : null;
    untracked(() => want(next));
  });

  effect(() => {
    const land = shown.value;
    if (!land?.result.layers.includes(layerName.value)) {
      layer.value = null;
      return;
    }
    return fetchExtra(layer, (watch) => engine.layer(land.run, layerName.value, watch));
  });

  effect(() => {
    if (!comparing.value || !shown.value) {
      before.value = null;
      return;
    }
    const run = { ...shown.value.run, passes: passesBefore.value };
    return fetchExtra(before, async (watch) => (await engine.land(run, watch)).land);
  });
}
