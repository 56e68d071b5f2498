// Failures that the user must hear of.

import { batch, signal } from "@preact/signals";
import { engine } from "../engine/connect";
import { EngineLost, Restarted } from "../engine/engine";

const PING_MS = 2000;

export const lost = signal(false);
/** Whether a server answers, but wants a token that this tab does not have. */
export const restarted = signal(false);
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

/** As `wordsFor`, for something that the user asked for and must not take for done. */
export function wordsForAction(error: unknown): string | null {
  return (
    wordsFor(error) ?? (error instanceof EngineLost ? "that was not done, as it needs the server" : null)
  );
}

export function reportAction(error: unknown): void {
  const text = wordsForAction(error);
  if (text) toast.value = { text, bad: true };
}

export function clearComplaint(): void {
  if (toast.peek()?.bad) toast.value = null;
}

export async function checkEngine(): Promise<void> {
  const failure = await engine.ping().catch((error: unknown) => error);
  batch(() => {
    if (lost.value && !failure) clearComplaint();
    lost.value = failure instanceof EngineLost;
    restarted.value = failure instanceof Restarted;
  });
}

export function watchEngine(): void {
  const again = () => setTimeout(() => checkEngine().then(again), PING_MS);
  again();
  // A tab in the background has slow timers, but hears at once when a new tab leaves its token.
  addEventListener("storage", ({ key }) => key?.endsWith("/token") && checkEngine());
  // A complaint is about the last thing that the user did, and goes when they do the next.
  for (const type of ["click", "input", "drop"]) {
    addEventListener(
      type,
      ({ target }) => {
        if (type !== "click" || (target instanceof Element && target.closest("button"))) clearComplaint();
      },
      { capture: true },
    );
  }
}
