// What the browser keeps for a reload. Each tab has its own, and a new tab starts from the last change made in
// any tab.

import { effect, type Signal, signal } from "@preact/signals";
import { schema } from "../engine/connect";

/** A value that changes shape takes a new key and a migration, as in stored.ts. */
const PREFIX = `hogback/1/${schema.workspace}/`;

// A browser may refuse even to name its storage, so each use is guarded.
type Area = "sessionStorage" | "localStorage";

function recall(area: Area, key: string): unknown {
  try {
    const text = window[area].getItem(PREFIX + key);
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function write(area: Area, key: string, value: unknown): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** False in a tab that has just been opened. */
export const reloaded = recall("sessionStorage", "open") === true;

/** Returns false where the browser's storage is full or switched off. */
export const store = (key: string, value: unknown, tabOnly = false) =>
  write("sessionStorage", key, value) && (tabOnly || write("localStorage", key, value));

export const stored = <T>(key: string, tabOnly = false) =>
  (recall("sessionStorage", key) ?? (tabOnly ? undefined : recall("localStorage", key))) as T | undefined;

// Values that all tabs share, and of which no tab has its own copy.
export const storeShared = (key: string, value: unknown) => write("localStorage", key, value);
export const storedShared = <T>(key: string) => recall("localStorage", key) as T | undefined;
export const forgetShared = (key: string) => void write("localStorage", key, undefined);

export function sharedKeys(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** A signal that outlasts a reload. Other tabs hear only of changes, so an old tab that loads replaces nothing. */
export function remembered<T>(key: string, initial: T, tabOnly = false): Signal<T> {
  const value = signal(stored<T>(key, tabOnly) ?? initial);
  let last = JSON.stringify(value.peek());
  effect(() => {
    const now = JSON.stringify(value.value);
    store(key, value.value, tabOnly || now === last);
    last = now;
  });
  return value;
}

store("open", true, true);
