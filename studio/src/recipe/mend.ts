// Taking back a mistake, and not the good edits that were made with it.

import type { Mistake } from "../engine/engine";
import { type Hunk, hunksBetween, linesOf, newlineOf } from "./lines";

const MOST_HUNKS_TRIED = 20;

/**
 * `bad` with as little as possible put back as it was in `good`: the line of the mistake, or else one run of
 * changed lines. `judge` is the engine. Returns nothing where no such change removes the mistake.
 */
export async function withoutMistake(
  good: string,
  bad: string,
  mistake: Mistake,
  judge: (text: string) => Promise<Mistake | undefined>,
): Promise<string | undefined> {
  const [older, newer] = [linesOf(good), linesOf(bad)];
  const line = mistake.line - 1;
  const replaced = (at: number, count: number, lines: string[]) =>
    [...newer.slice(0, at), ...lines, ...newer.slice(at + count)].join(newlineOf(bad));
  const distance = ({ at, lines }: Hunk) =>
    line < at ? at - line : Math.max(line - (at + lines.length - 1), 0);
  const hunks = hunksBetween(older, newer).sort((a, b) => distance(a) - distance(b));

  const own = hunks.find((hunk) => distance(hunk) === 0);
  if (own) {
    const were = older.slice(own.from, own.to);
    const keyOf = (text = "") => text.split("=")[0]?.trim().toLowerCase();
    // Its earlier form has the same key, or else a key that has since gone.
    const gone = were.filter((was) => !own.lines.some((now) => keyOf(now) === keyOf(was)));
    const inPlace = were[line - own.at];
    const was =
      were.find((each) => keyOf(each) === keyOf(newer[line])) ??
      (inPlace !== undefined && gone.includes(inPlace) ? inPlace : gone[0]);
    if (was !== undefined) {
      const text = replaced(line, 1, [was]);
      const next = await judge(text);
      // A second mistake on another changed line is taken back in its own turn.
      const isChanged = ({ at, lines }: Hunk) => next && next.line > at && next.line <= at + lines.length;
      if (!next || (next.line !== mistake.line && hunks.some(isChanged))) return text;
    }
    const without = replaced(line, 1, []);
    if (!(await judge(without))) return without;
  }
  for (const { from, to, at, lines } of hunks.slice(0, MOST_HUNKS_TRIED)) {
    const text = replaced(at, lines.length, older.slice(from, to));
    if (!(await judge(text))) return text;
  }
  return undefined;
}
