// Keeps the trees, shrubs and rocks on view in step with the land and the camera. They follow the finished land,
// and cost a preview or a gesture nothing.

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { engine } from "../engine/connect";
import type { Points, Position, Result, Run } from "../engine/engine";
import { closeUps, closeUpsDue } from "./closeUps";
import { gestureUnderWay } from "./gesture";
import { shot } from "./placing";
import { before, extras, shown, work } from "./runner";
import { mode, pointBudget, scattersShown, walking } from "./session";
import { complain, lost } from "./trouble";

/** How long an orbiting camera must rest before it is given other points. */
const REST_MS = 200;

/** The least move that counts, as a share of the map, where there are no points near enough to say. */
const LEAST_MOVE = 0.002;

type Source = ReadonlySignal<{ made: Run; result: Result; opening?: number } | null>;

interface Fetched {
  points: Points;
  of: NonNullable<Source["value"]>;
  eye: Position;
  budget: number;
  /** The finer windows that they stand on. */
  windows: unknown;
}

function pointsFor(source: Source) {
  const fetched = signal<Fetched | null>(null);
  const wanted = computed(() => {
    const land = source.value;
    const finished = land?.result.land.canopy && !land.result.preview;
    return finished && scattersShown.value && mode.value === "recipe" ? land : null;
  });

  /** The last points stay until the next come, so that they do not blink at each step of a slider. */
  const points = computed(() => {
    const [land, last] = [wanted.value, fetched.value];
    if (!land || !last || last.of.opening !== land.opening) return null;
    return last.of.result === land.result || !gestureUnderWay.value ? last.points : null;
  });

  /** Where the eye is, if the points that there are will not do for it. */
  const needs = computed(() => {
    const [land, last, frame] = [wanted.value, fetched.value, shot.value];
    if (!land || !frame || frame.ground.land !== shown.value?.result.land) return undefined;
    const eye = frame.ground.positionOf(frame.camera.position, frame.stretch);
    if (
      last?.of.result !== land.result ||
      last.budget !== pointBudget.value ||
      last.windows !== closeUps.value
    )
      return eye;
    const moved = Math.hypot(...eye.map((value, axis) => value - (last.eye[axis] ?? 0)));
    return moved > (last.points.leeway || LEAST_MOVE * frame.ground.extent) ? eye : undefined;
  });
  const due = computed(() => needs.value !== undefined);

  /** Asks for them, and returns the means to cancel that. */
  function ask(land: Fetched["of"], budget: number): () => void {
    const request = new AbortController();
    const fetch = async () => {
      let eye: Position | undefined;
      const orbits = fetched.peek()?.of.result === land.result && !walking.peek();
      while (eye?.join() !== needs.peek()?.join()) {
        eye = needs.peek();
        if (orbits) await new Promise((rested) => setTimeout(rested, REST_MS));
      }
      const windows = closeUps.peek();
      const run = { ...land.made, closeUps: windows.length > 0 };
      if (eye)
        fetched.value = {
          points: await engine.points(run, eye, budget, request),
          of: land,
          eye,
          budget,
          windows,
        };
    };
    extras.value++;
    fetch()
      .catch(complain)
      .finally(() => extras.value--);
    return () => request.abort();
  }

  function follow(): void {
    effect(() => {
      const [land, budget] = [wanted.value, pointBudget.value];
      void fetched.value; // the eye may have moved on while they came
      if (land && due.value && !closeUpsDue.value && !work.value && !gestureUnderWay.value && !lost.value)
        return untracked(() => ask(land, budget));
    });
  }
  return { points, follow };
}

const [finished, compared] = [pointsFor(shown), pointsFor(before)];
export const pointsAfter = finished.points;
export const pointsBefore = compared.points;

export function followPoints(): void {
  finished.follow();
  compared.follow();
}
