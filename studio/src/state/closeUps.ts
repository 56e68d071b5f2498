// Keeps the finer windows on view in step with the land and the camera. They follow the finished land, one at a
// time from the coarsest, and cost a preview or a gesture nothing.

import { computed, effect, signal, untracked } from "@preact/signals";
import { engine } from "../engine/connect";
import type { Result, Run } from "../engine/engine";
import { type Fetched, focusOf, nextLevel, stillNear, withWindow } from "../view/focus";
import { gestureUnderWay } from "./gesture";
import { shot } from "./placing";
import { before, extras, layer, shown, work } from "./runner";
import { closeUpsWanted, mode } from "./session";
import { complain, lost } from "./trouble";

const NONE: readonly Fetched[] = [];

/** A land that was refused is not asked of again. */
const fetched = signal<{ of?: Result; windows: readonly Fetched[]; refused?: boolean }>({ windows: NONE });

/** A layer's colours and the land to compare with have no such windows. */
const wanted = computed(() => {
  const land = shown.value;
  const possible =
    land?.result.closeUps?.cells.length && mode.value === "recipe" && !layer.value && !before.value;
  return possible && closeUpsWanted.value ? land.result : undefined;
});

export const closeUps = computed(() =>
  wanted.value && fetched.value.of === wanted.value ? fetched.value.windows : NONE,
);

const focus = computed(() => {
  const frame = shot.value;
  return frame && frame.ground.land === wanted.value?.land ? focusOf(frame) : undefined;
});

const next = computed(() => {
  const [result, at] = [wanted.value, focus.value];
  if (!result?.closeUps || !at || (fetched.value.refused && fetched.value.of === result)) return undefined;
  return nextLevel(closeUps.value, result.closeUps, at);
});

/** Whether one is missing or on its way. */
export const closeUpsDue = computed(() => next.value !== undefined);

/** Asks for the next one, and returns the means to cancel that. */
function ask(run: Run, result: Result): () => void {
  const request = new AbortController();
  const fetch = async () => {
    const [at, level] = [focus.peek(), next.peek()];
    if (!at || level === undefined) return;
    const window = { ...(await engine.closeUp(run, level, at.at, request)), around: at.at };
    const had = closeUps.peek();
    fetched.value = { of: result, windows: had.length < level ? had : withWindow(had, window) };
  };
  extras.value++;
  fetch()
    .catch((error) => {
      complain(error);
      if (!request.signal.aborted && !lost.peek())
        fetched.value = { of: result, windows: closeUps.peek(), refused: true };
    })
    .finally(() => extras.value--);
  return () => request.abort();
}

export function followCamera(): void {
  effect(() => {
    const result = wanted.value;
    void fetched.value; // the camera may have moved on while it came
    const run = shown.peek()?.made;
    if (result && run && closeUpsDue.value && !work.value && !gestureUnderWay.value && !lost.value)
      return untracked(() => ask(run, result));
  });
  effect(() => {
    const [result, at, had] = [wanted.value, focus.value, closeUps.value];
    const near = result?.closeUps && at ? stillNear(had, result.closeUps, at) : had;
    if (near.length < had.length) fetched.value = { of: result, windows: near };
  });
}
