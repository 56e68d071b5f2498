// Failures that the user must hear of.

import { signal } from "@preact/signals";
import { engine } from "../engine/connect";
import { EngineLost } from "../engine/engine";

const PING_MS = 2000;

export const lost = signal(false);
export const toast = signal<{ text: string; bad: boolean } | null>(null);

export function tell(text: string): void {
  toast.value = { text, bad: false };
}

/** The words for a failure; none for work that was cancelled, or for a lost engine, which has a banner. */
export function wordsFor(error: unknown): string | null {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  if (!(error instanceof EngineLost)) return error instanceof Error ? error.message : String(error);
  lost.value = true;
  return null;
}

export function complain(error: unknown): void {
  const text = wordsFor(error);
  if (text) toast.value = { text, bad: true };
}

export async function watchEngine(): Promise<void> {
  lost.value = await engine.ping().then(
    () => false,
    () => true,
  );
  setTimeout(watchEngine, PING_MS);
}
