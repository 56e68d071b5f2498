// What the engine makes of each text. Until it has answered, and while it is down, a text has a provisional
// reading, which carries the engine's strict spelling over from the text that it was edited from.

import { signal } from "@preact/signals";
import { engine, schema } from "../engine/connect";
import { EngineLost, type Reading } from "../engine/engine";
import { type Recipe, recipeFrom } from "../recipe/model";
import { wordsFor } from "./trouble";

/** More than the steps of undo. */
const MOST_READINGS = 500;

interface Known extends Reading {
  provisional?: boolean;
  model?: Recipe;
}

const known = new Map<string, Known>();
const answers = signal(0);

function remember(text: string, reading: Known): Known {
  known.delete(text);
  known.set(text, reading);
  for (const oldest of known.keys()) {
    if (known.size <= MOST_READINGS) break;
    known.delete(oldest);
  }
  return reading;
}

/** Within an effect or a computed signal, this follows the engine's answer. */
export function readingOf(text: string): Known {
  void answers.value;
  return remember(text, known.get(text) ?? { strict: text, provisional: true });
}

export function recipeOf(text: string): Recipe {
  const reading = readingOf(text);
  reading.model ??= recipeFrom(reading, schema.passes, reading.provisional);
  return reading.model;
}

export function expectReading(text: string, strict: string): void {
  if (known.get(text)?.provisional !== false) remember(text, { strict, provisional: true });
}

/** Asks the engine if need be. The reading stays provisional where the engine cannot be reached. */
export async function read(text: string): Promise<Known> {
  const had = known.get(text);
  if (had?.provisional === false) return had;
  try {
    remember(text, { ...(await engine.parse(text)), provisional: false });
    answers.value++;
  } catch (error) {
    const message = wordsFor(error) ?? "";
    if (!(error instanceof EngineLost)) {
      remember(text, { error: { message, line: 0 }, provisional: false });
      answers.value++;
    }
  }
  return readingOf(text);
}
