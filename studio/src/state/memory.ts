// What the browser keeps for a reload. Each tab has its own, and a new tab starts from the last written.

import { effect, type Signal, signal } from "@preact/signals";
import { schema } from "../engine/connect";

/** Raise it when a kept value changes shape: what an older page kept is then ignored. */
const FORMAT = 1;

const fullKey = (key: string) => `hogback/${FORMAT}/${schema.workspace}/${key}`;

/** False in a tab that has just been opened. */
export const reloaded = recall("open", true) === true;

function recall(key: string, tabOnly: boolean): unknown {
  try {
    const text =
      sessionStorage.getItem(fullKey(key)) ?? (tabOnly ? null : localStorage.getItem(fullKey(key)));
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns false where the browser's storage is full or switched off. */
export function store(key: string, value: unknown, tabOnly = false): boolean {
  try {
    sessionStorage.setItem(fullKey(key), JSON.stringify(value));
    if (!tabOnly) localStorage.setItem(fullKey(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const stored = <T>(key: string, tabOnly = false) => recall(key, tabOnly) as T | undefined;

/** A signal that outlasts a reload. */
export function remembered<T>(key: string, initial: T, tabOnly = false): Signal<T> {
  const value = signal(stored<T>(key, tabOnly) ?? initial);
  effect(() => void store(key, value.value, tabOnly));
  return value;
}

store("open", true, true);
