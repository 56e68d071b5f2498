// The newest text of every recipe that is not saved, kept in the browser for all tabs. A draft is never
// written over: an edit adds one under a new key, and removes only the draft that it grew from. So tabs that
// have drifted apart cannot replace each other's work.

import { signal } from "@preact/signals";
import { randomName } from "../engine/randomName";
import { type Doc, isUnsaved, type Version, versionOf } from "./history";
import { forgetShared, sharedKeys, storedShared, storeShared } from "./memory";

const PREFIX = "draft/";
const MOST_SET_ASIDE = 50;

export interface Draft extends Version {
  key: string;
  /** When it was written, in milliseconds since 1970. */
  at: number;
  /** Undone, discarded or replaced by the user. Only the newest of these are kept. */
  setAside: boolean;
}

/** Whether the last edit could not be kept. */
export const storageFailed = signal(false);

const writes = signal(0);
addEventListener("storage", () => writes.value++);

const draftAt = (key: string) => storedShared<Draft>(PREFIX + key);

const allDrafts = () =>
  sharedKeys(PREFIX)
    .flatMap((key) => storedShared<Draft>(key) ?? [])
    .sort((a, b) => b.at - a.at);

const alike = (a: Version, b: Version) => a.name === b.name && a.text === b.text;

/** Newest first, and each text once. */
export function drafts(): Draft[] {
  void writes.value;
  const all = allDrafts().sort((a, b) => Number(a.setAside) - Number(b.setAside));
  return all.filter((draft, n) => all.findIndex((each) => alike(each, draft)) === n);
}

/** Returns its key, or nothing where the storage has no room. */
export function addDraft(version: Version, setAside = false): string | undefined {
  const draft: Draft = { ...versionOf(version), key: randomName(), at: Date.now(), setAside };
  const write = () => storeShared(PREFIX + draft.key, draft);
  let written = write();
  if (!written) {
    forgetShared("documents"); // each open tab has its own copy
    written = write();
  }
  if (setAside) {
    const aside = allDrafts().filter((each) => each.setAside);
    for (const { key } of aside.slice(MOST_SET_ASIDE)) forgetShared(PREFIX + key);
  }
  writes.value = writes.peek() + 1;
  return written ? draft.key : undefined;
}

function setAside(draft: Draft): void {
  if (!draft.setAside && addDraft(draft, true)) forgetShared(PREFIX + draft.key);
}

export function discard(draft: Draft): void {
  for (const each of allDrafts()) if (alike(each, draft)) setAside(each);
  writes.value++;
}

/**
 * Brings the document's draft up to date. The earlier draft is set aside if it holds work that was undone.
 * `grewFrom` is the text that the document had a moment ago.
 */
export function withDraft(doc: Doc, grewFrom = doc.text): Doc {
  const old = doc.draft === undefined ? undefined : draftAt(doc.draft);
  if (old && !old.setAside && alike(old, doc) && old.saved === doc.saved) return doc;
  const draft = isUnsaved(doc) ? addDraft(doc) : undefined;
  storageFailed.value = isUnsaved(doc) && draft === undefined;
  if (storageFailed.value) return doc;
  if (old && [doc.text, grewFrom, ...doc.past].includes(old.text)) forgetShared(PREFIX + old.key);
  else if (old) setAside(old);
  return { ...doc, draft };
}
