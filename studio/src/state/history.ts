// Documents and their histories, as plain data.

import { randomName } from "../engine/randomName";

const MOST_UNDOS = 200;
const MOST_DOCUMENTS = 50;

/** Where a recipe stands at one moment. */
export interface Version {
  name: string;
  /** Whether it is the workspace's file of that name, which Ctrl+S may therefore replace. */
  inWorkspace: boolean;
  /** The text that is safe elsewhere: in its file when last read or written, or in a built-in recipe. */
  saved: string | null;
  text: string;
}

/** Undo changes the text, and never the name or the file. */
export interface Doc extends Version {
  id: string;
  past: string[];
  future: string[];
  /** The key of its newest edit among the drafts. */
  draft?: string;
}

/** The open document, between those that it replaced and those that undo has left. */
export interface Documents {
  before: Doc[];
  now: Doc;
  after: Doc[];
}

export const isUnsaved = ({ text, saved }: Version) => text !== saved;

export const versionOf = ({ name, inWorkspace, saved, text }: Version): Version => ({
  name,
  inWorkspace,
  saved,
  text,
});

export const newDoc = (version: Version): Doc => ({
  ...versionOf(version),
  id: randomName(),
  past: [],
  future: [],
});

export const allOf = ({ before, now, after }: Documents) => [...before, now, ...after];

/** With `sameStep`, undo passes over the text that this replaces. */
export const edited = (doc: Doc, text: string, sameStep: boolean): Doc => ({
  ...doc,
  past: sameStep ? doc.past : [...doc.past, doc.text].slice(-MOST_UNDOS),
  text,
  future: [],
});

/** `next` may be one of the documents already, and then moves to the top. */
export const opened = ({ before, now }: Documents, next: Doc): Documents => ({
  before: [...before, { ...now, future: [] }].filter(({ id }) => id !== next.id).slice(-MOST_DOCUMENTS),
  now: next,
  after: [],
});

/** From a document's first step, this goes back to the document that it replaced. */
export function undone(all: Documents): Documents {
  const { before, now, after } = all;
  const [text, previous] = [now.past.at(-1), before.at(-1)];
  if (text !== undefined)
    return { ...all, now: { ...now, past: now.past.slice(0, -1), text, future: [now.text, ...now.future] } };
  return previous ? { before: before.slice(0, -1), now: previous, after: [now, ...after] } : all;
}

export function redone(all: Documents): Documents {
  const { before, now, after } = all;
  const [text, ...future] = now.future;
  if (text !== undefined) return { ...all, now: { ...now, past: [...now.past, now.text], text, future } };
  return after[0] ? { before: [...before, now], now: after[0], after: after.slice(1) } : all;
}

/** With at most this many documents on each side of the open one, and steps on each side of each text. */
export function shortened({ before, now, after }: Documents, documents: number, steps: number): Documents {
  const last = <T>(list: T[], count: number) => list.slice(Math.max(list.length - count, 0));
  const short = (doc: Doc) => ({ ...doc, past: last(doc.past, steps), future: doc.future.slice(0, steps) });
  return {
    before: last(before, documents).map(short),
    now: short(now),
    after: after.slice(0, documents).map(short),
  };
}
