// The documents as the browser keeps them for a reload. docs/releases.md lists the forms.

import { schema } from "../engine/connect";
import type { RecipeText } from "../engine/engine";
import { withDraft } from "./drafts";
import { type Doc, type Documents, edited, newDoc, shortened } from "./history";
import { store, stored, storedShared } from "./memory";

/** How many documents and steps to keep, tried in turn until they fit. */
const LENGTHS: [number, number][] = [
  [30, 30],
  [5, 30],
  [5, 5],
  [0, 30],
];
/** A browser holds about five million for each port, and drafts matter more. */
const MOST_CHARACTERS = 500_000;

/** Release 0.1 kept one list of steps, and knew a file by its name alone. */
interface Steps {
  past: RecipeText[];
  now: RecipeText;
  future: RecipeText[];
}

/** Each run of steps with one name becomes a document. */
function fromSteps({ past, now, future }: Steps): Documents {
  const onDisk = new Map(Object.entries(stored<Record<string, string>>("on-disk") ?? {}));
  const docs: Doc[] = [];
  let open = 0;
  for (const [n, { name, text }] of [...past, now, ...future].entries()) {
    const last = docs.at(-1);
    if (last?.name !== name) {
      const saved = onDisk.get(name) ?? schema.recipes.find((each) => each.name === name)?.text ?? null;
      docs.push(newDoc({ name, inWorkspace: onDisk.has(name), saved, text }));
    } else if (n > past.length) last.future.push(text);
    else docs[docs.length - 1] = edited(last, text, false);
    if (n === past.length) open = docs.length - 1;
  }
  const kept = docs.map((doc) => ({
    ...doc,
    draft: withDraft({ ...doc, text: doc.future.at(-1) ?? doc.text }).draft,
  }));
  return { before: kept.slice(0, open), now: kept[open] as Doc, after: kept.slice(open + 1) };
}

export function storeDocuments(all: Documents, tabOnly = false): void {
  for (const [documents, steps] of LENGTHS) {
    const short = shortened(all, documents, steps);
    if (JSON.stringify(short).length < MOST_CHARACTERS && store("documents", short, tabOnly)) return;
  }
  store("documents", shortened(all, 0, 0), tabOnly);
}

/** This tab's own, or else those of the tab that was last worked in. */
export function storedDocuments(): Documents | undefined {
  const own = stored<Documents>("documents", true);
  if (own) return own;
  const shared = storedShared<Documents>("documents");
  const steps = stored<Steps>("history", shared !== undefined);
  const all = steps ? fromSteps(steps) : shared;
  if (all) storeDocuments(all, shared !== undefined);
  return all;
}
