// The open document, and every way to change it. Its text is the only truth about the recipe.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { schema } from "../engine/connect";
import type { RecipeText } from "../engine/engine";
import { randomName } from "../engine/randomName";
import { sameEdit } from "../recipe/lines";
import { withoutMistake } from "../recipe/mend";
import { setKey } from "../recipe/toml";
import { type Draft, storageFailed, withDraft } from "./drafts";
import * as history from "./history";
import { type Doc, type Documents, isUnsaved, newDoc, type Version } from "./history";
import { expectReading, read, readingOf, recipeOf } from "./reading";
import { storeDocuments, storedDocuments } from "./stored";
import { complain, lost, tell } from "./trouble";

/** How far back to look for a text that had no mistake. */
const STEPS_SEARCHED = 30;

export function builtIn(name: string): RecipeText | undefined {
  return schema.recipes.find((each) => each.name === name);
}

/** Only a built-in recipe is safe elsewhere, unless the caller knows better. */
const versionFrom = (next: RecipeText & Partial<Version>): Version => ({
  inWorkspace: false,
  saved: builtIn(next.name)?.text ?? null,
  ...next,
});

const alone = (now: Doc): Documents => ({ before: [], now, after: [] });

const kept = storedDocuments();
export const firstVisit = kept === undefined;
const documents = signal(kept ?? alone(newDoc(versionFrom(builtIn("valley") ?? { name: "", text: "" }))));
if (firstVisit) storeDocuments(documents.peek());
let gesture: string | undefined;

export const doc = computed(() => documents.value.now);
const name = computed(() => doc.value.name);
const text = computed(() => doc.value.text);
export const current = computed((): RecipeText => ({ name: name.value, text: text.value }));
export const unsaved = computed(() => isUnsaved(doc.value));
export const canUndo = computed(() => doc.value.past.length + documents.value.before.length > 0);
export const canRedo = computed(() => doc.value.future.length + documents.value.after.length > 0);

export const mistake = computed(() => readingOf(text.value).error);
export const awaitsReading = computed(() => readingOf(text.value).provisional === true && !lost.value);

/** Where the text cannot be read, this holds the last values that could, and is not `editable`. */
export const recipe = computed(() => {
  const own = recipeOf(text.value);
  if (own.readable) return own;
  const earlier = doc.value.past.slice(-STEPS_SEARCHED).findLast((each) => recipeOf(each).readable);
  return earlier === undefined ? own : { ...recipeOf(earlier), editable: false };
});

/** Counts the recipes opened, so that the view knows when to frame the land afresh. */
export const openings = signal(0);

function commit(next: Documents): void {
  batch(() => {
    if (next.now.id !== doc.peek().id) openings.value++;
    documents.value = next;
  });
  storeDocuments(next);
}

function setText(next: string, group?: string): void {
  const { before, now } = documents.value;
  if (next === now.text) return;
  const sameStep = group !== undefined && group === gesture;
  gesture = group;
  commit({ before, now: withDraft(history.edited(now, next, sameStep), now.text), after: [] });
}

/** For text that the user typed. Changes that share a `group` are one step to undo, until `endGesture`. */
export function retype(next: string, group?: string): void {
  const { strict } = readingOf(text.value);
  if (strict !== undefined) expectReading(next, sameEdit(text.value, next, strict));
  setText(next, group);
}

/** `rewrite` is given strict TOML. The lines that it leaves alone keep the user's own spelling. */
export function rewritten(typed: string, rewrite: (strict: string) => string): string {
  const { strict = typed } = readingOf(typed);
  const changed = rewrite(strict);
  const next = sameEdit(strict, changed, typed);
  expectReading(next, changed);
  return next;
}

export function lockedBecause(): string {
  return readingOf(text.value).provisional
    ? "the controls wait for the server to read this text; until then, use Edit as text"
    : "the controls cannot change this text as it stands; mend it under Edit as text";
}

/** For the controls. An edit that comes before the engine has read the text waits for it. */
export function edit(rewrite: (strict: string) => string, group?: string): void {
  const { id, text: typed } = doc.value;
  if (recipe.value.editable) setText(rewritten(typed, rewrite), group);
  else if (!awaitsReading.value) complain(new Error(lockedBecause()));
  else void read(typed).then(() => doc.value.id === id && edit(rewrite, group));
}

/**
 * One step of undo whose text can be rewritten any number of times, each time from the text as it is now. The
 * step is over as soon as anything else changes the document.
 */
export function startStep() {
  const start = documents.value;
  const group = randomName();
  let last = start;
  const restore = () => {
    endGesture();
    commit({ ...start, now: withDraft({ ...start.now, draft: last.now.draft }, last.now.text) });
  };
  const become = (next: () => string) => {
    if (documents.value !== last) return;
    const text = next();
    if (text !== start.now.text) setText(text, group);
    else if (text !== last.now.text) restore();
    last = documents.value;
  };
  return {
    rewrite: (change: (strict: string) => string) => become(() => rewritten(start.now.text, change)),
    abandon: () => become(() => start.now.text),
  };
}

export function endGesture(): void {
  gesture = undefined;
}

function switchTo(next: Doc, quietly = false): void {
  const left = withDraft(doc.value);
  const where = storageFailed.value ? "only by Undo, as the browser's storage is full" : "under Open";
  endGesture();
  commit(history.opened({ ...documents.value, now: left }, withDraft(next)));
  if (isUnsaved(left) && left.id !== next.id && !quietly)
    tell(`Your unsaved work on ${left.name} is kept ${where}.`);
}

/** Undo brings back what it replaced, unless it is `fresh`. */
export function open(next: RecipeText & Partial<Version>, fresh = false): void {
  const opening = newDoc(versionFrom(next));
  if (fresh) commit(alone(withDraft(opening)));
  else switchTo(opening);
}

/** Goes back to a document, with its history if this tab still has that. */
export function resume(snapshot: Doc): void {
  switchTo(history.allOf(documents.value).find(({ id }) => id === snapshot.id) ?? snapshot, true);
}

export function openDraft(draft: Draft): void {
  const held = history
    .allOf(documents.value)
    .find((each) => each.draft === draft.key && each.text === draft.text);
  switchTo(held ?? { ...newDoc(draft), draft: draft.key });
}

/** `was` has been written as the workspace's file `saved`. It may have been edited or left since. */
export function markSaved(was: Doc, saved: RecipeText): void {
  const mark = (each: Doc): Doc => {
    if (each.id !== was.id) return each;
    const now = each.text === was.text ? saved.text : each.text;
    return withDraft(
      { ...each, name: saved.name, inWorkspace: true, saved: saved.text, text: now },
      each.text,
    );
  };
  const { before, now, after } = documents.value;
  endGesture();
  commit({ before: before.map(mark), now: mark(now), after: after.map(mark) });
}

export function undo(): void {
  endGesture();
  commit(history.undone(documents.value));
}

export function redo(): void {
  endGesture();
  commit(history.redone(documents.value));
}

/** Takes back the lines that the engine refuses and keeps other edits. Failing that, it undoes one step. */
export async function undoMistake(): Promise<void> {
  const was = doc.value;
  const judge = async (each: string) => (await read(each)).error;
  const error = await judge(was.text);
  let mended: string | undefined;
  for (const earlier of error ? was.past.slice(-STEPS_SEARCHED).reverse() : []) {
    if (!error || (await judge(earlier))) continue;
    mended = await withoutMistake(earlier, was.text, error, judge);
    break;
  }
  if (doc.value !== was) return;
  if (mended === undefined || mended === was.past.at(-1)) undo();
  else retype(mended);
}

export function randomSeed(other: number): number {
  const seed = 1 + Math.floor(Math.random() * 99999);
  return seed === other ? seed + 1 : seed;
}

export function reseed(): void {
  edit((strict) => setKey(strict, "top", "seed", randomSeed(recipe.value.seed)));
}

/** Has the engine read each text, one at a time, and passes over those that are out of date by their turn. */
export function followText(): void {
  const asking = signal(false);
  effect(() => {
    if (!awaitsReading.value || asking.value) return;
    asking.value = true;
    void untracked(() => read(text.value)).then(() => {
      asking.value = false;
    });
  });
  addEventListener("beforeunload", (event) => {
    if (storageFailed.value && unsaved.value) event.preventDefault();
  });
}
