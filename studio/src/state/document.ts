// The recipe that is open. Its text is the only truth, and the history is a list of texts.

import { batch, computed, effect, signal } from "@preact/signals";
import { schema } from "../engine/connect";
import type { RecipeText } from "../engine/engine";
import { readRecipe } from "../recipe/model";
import { setKey } from "../recipe/toml";
import { store, stored } from "./memory";
import { complain } from "./trouble";

const MOST_UNDOS = 200;
const KEPT_UNDOS = 30;

interface History {
  past: RecipeText[];
  now: RecipeText;
  future: RecipeText[];
}

export function builtIn(name: string): RecipeText | undefined {
  return schema.recipes.find((each) => each.name === name);
}

const kept = stored<History>("history");
export const firstVisit = kept === undefined;
const history = signal<History>(
  kept ?? { past: [], now: builtIn("valley") ?? { name: "", text: "" }, future: [] },
);
let gesture: string | undefined;

export const current = computed(() => history.value.now);
export const recipe = computed(() => readRecipe(current.value.text, schema.passes));
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** Counts the recipes opened, so that the view knows when to frame the land afresh. */
export const openings = signal(0);

/** Changes that share a `group` are one step to undo, until `endGesture`. */
export function change(next: Partial<RecipeText>, group?: string): void {
  const { past, now } = history.value;
  const { name = now.name, text = now.text } = next;
  if (name === now.name && text === now.text) return;
  const continues = group !== undefined && group === gesture;
  gesture = group;
  history.value = {
    past: continues ? past : [...past, now].slice(-MOST_UNDOS),
    now: { name, text },
    future: [],
  };
}

export function edit(rewrite: (text: string) => string, group?: string): void {
  if (recipe.value.readable) change({ text: rewrite(current.value.text) }, group);
}

export function endGesture(): void {
  gesture = undefined;
}

/** Opening is a step like any other, so undo brings back what it replaced. */
export function open(next: RecipeText, fresh = false): void {
  batch(() => {
    if (fresh) history.value = { past: [], now: next, future: [] };
    else change(next);
    openings.value++;
  });
}

export function undo(): void {
  const { past, now, future } = history.value;
  const previous = past.at(-1);
  endGesture();
  if (previous) history.value = { past: past.slice(0, -1), now: previous, future: [now, ...future] };
}

export function redo(): void {
  const { past, now, future } = history.value;
  endGesture();
  if (future[0]) history.value = { past: [...past, now], now: future[0], future: future.slice(1) };
}

export function randomSeed(other: number): number {
  const seed = 1 + Math.floor(Math.random() * 99999);
  return seed === other ? seed + 1 : seed;
}

export function reseed(): void {
  edit((text) => setKey(text, "top", "seed", randomSeed(recipe.value.seed)));
}

effect(() => {
  const { past, now, future } = history.value;
  if (store("history", { past: past.slice(-KEPT_UNDOS), now, future: future.slice(0, KEPT_UNDOS) })) return;
  if (store("history", { past: [], now, future: [] })) return;
  complain(new Error("this browser's storage is full or switched off, so save before you reload"));
});
