// What follows the # in the page's address: `rain`, the name of a recipe, or a whole recipe that was shared.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { RecipeText } from "../engine/engine";
import { filesNamed } from "../recipe/edits";
import { builtIn } from "./document";
import { openBuiltIn, openSaved, openText } from "./files";
import { read, recipeOf } from "./reading";
import { galleryOpen, mode } from "./session";
import { complain } from "./trouble";

const SHARED = "recipe=";
/** A recipe is at most 1 MB. */
const MOST_BYTES = 2e6;

export async function linkTo({ name, text }: RecipeText): Promise<string> {
  await read(text);
  if (recipeOf(text).readable && filesNamed(recipeOf(text)).length > 0)
    throw new Error("a link cannot hold the files that this recipe names; download it, and they go with it");
  const packed = strFromU8(deflateSync(strToU8(JSON.stringify({ name, text })), { level: 9 }), true);
  const letters = btoa(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${SHARED}${letters}`, location.href).href;
}

function sharedIn(letters: string): RecipeText {
  try {
    const packed = strToU8(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), true);
    const { name, text } = JSON.parse(strFromU8(inflateSync(packed, { out: new Uint8Array(MOST_BYTES) })));
    if (typeof name === "string" && typeof text === "string") return { name, text };
  } catch {
    // It is said below.
  }
  throw new Error("this link is cut short or damaged, so its recipe was not opened; ask for it again");
}

/** The link is then taken out of the address, so that a reload keeps the edits. `fresh` is as for `open`. */
async function openLink(fresh: boolean): Promise<void> {
  const link = location.hash.slice(1);
  if (!link) return;
  history.replaceState(null, "", location.pathname + location.search);
  galleryOpen.value = false;
  const named = builtIn(link);
  if (link === "rain") mode.value = "rain";
  else if (named) await openBuiltIn(named, false, fresh);
  else if (link.startsWith(SHARED)) await openText(sharedIn(link.slice(SHARED.length)), fresh);
  else if (/\.toml$/i.test(link)) await openSaved(decodeURIComponent(link), fresh);
  else
    throw new Error(
      `the address ends in #${link.slice(0, 40)}, which is no recipe; #rain opens the Rain lab`,
    );
}

export function followLinks(fresh: boolean): Promise<void> {
  addEventListener("hashchange", () => openLink(false).catch(complain));
  return openLink(fresh).catch(complain);
}
