// One gesture on the land as one step of undo, however often it rewrites the recipe on its way.

import { batch, signal } from "@preact/signals";
import type { Recipe } from "../recipe/model";
import { lockedBecause, recipe, startStep } from "./document";
import { selectOnLand } from "./session";
import { complain } from "./trouble";

/** Makes the whole change so far, to the text and its reading as the gesture found them. */
export type Change = (strict: string, recipe: Recipe) => { text: string; id: string };

/** The most of a gesture's time that goes on rewriting the recipe. */
const WRITING_SHARE = 0.25;

export const gestureUnderWay = signal(false);
/** By `performance.now`. */
export const gestureEndedAt = signal(-1);

/** Says why not, where the text has a mistake that the controls cannot work round. */
export function canEdit(): boolean {
  if (!recipe.value.editable) complain(new Error(lockedBecause()));
  return recipe.value.editable;
}

export class Gesture {
  private readonly step = startStep();
  private readonly recipe = recipe.value;
  private waiting?: Change;
  private timer?: ReturnType<typeof setTimeout>;
  private notBefore = 0;

  /** Ask `canEdit` first. */
  constructor() {
    gestureUnderWay.value = true;
  }

  /** A long recipe is slow to rewrite. Changes are then passed over, so that the pointer does not stick. */
  change(change: Change): void {
    this.waiting = change;
    const wait = this.notBefore - performance.now();
    if (wait <= 0) this.write();
    else this.timer ??= setTimeout(() => this.write(), wait);
  }

  end(): void {
    this.write();
    gestureUnderWay.value = false;
    gestureEndedAt.value = performance.now();
  }

  /** Leaves the recipe and its history as they were. */
  cancel(): void {
    this.waiting = undefined;
    this.step.abandon();
    this.end();
  }

  private write(): void {
    const change = this.waiting;
    clearTimeout(this.timer);
    this.waiting = this.timer = undefined;
    if (!change) return;
    const began = performance.now();
    batch(() => {
      let changed: string | undefined;
      this.step.rewrite((strict) => {
        const { text, id } = change(strict, this.recipe);
        changed = id;
        return text;
      });
      if (changed !== undefined) selectOnLand(changed);
    });
    this.notBefore = began + (performance.now() - began) / WRITING_SHARE;
  }
}

/** For a change that is whole at once. Returns whether it was made. */
export function changeOnce(change: Change): boolean {
  if (!canEdit()) return false;
  const gesture = new Gesture();
  gesture.change(change);
  gesture.end();
  return true;
}
