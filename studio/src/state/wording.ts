// The engine's messages name the command's options. In the studio they name the fields that do the same.

import { onSite } from "../engine/where";

/** The options that stand for a key of [terrain]. */
const TERRAIN_OPTIONS = [
  "cell",
  "range",
  "encoding",
  "raw-size",
  "height-unit",
  "sea-level",
  "size",
  "extent",
];

const label = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, " ");

/** An option starts a word. That leaves alone the names of files, and what is quoted from a recipe. */
const OPTION = /(?<=^|[\s(])--([a-z][a-z-]*[a-z])(?![\w-]|\.\w)(?: (?:LOW:HIGH|WxH|[A-Z]+\b))?/g;
const SETTING = /(?:--set |(?<=\b(?:set|or) ))([\w-]+)\.(\w+)=([\w.+-]*\w)/g;

export function inStudioWords(message: string): string {
  let placed = false;
  return message
    .replace(
      /memory.*; use a smaller size/,
      onSite ? "$&, or Hogback's download, as a browser allows no more" : "$&",
    )
    .replace(/`hogback run painted -i FILE`/g, "the Paint tab")
    .replace(/point at the sea by setting [^;]*`sea_colour`/g, "use Point at the sea, in the Paint tab")
    .replace(/`sea_at` chooses/g, "Point at the sea, in the Paint tab, chooses")
    .replace(/`(--?[a-z][^`]*)`/g, "$1")
    .replace(/add -i (terrain=)?FILE/g, "choose a Heightmap under Terrain")
    .replace(/with -i (terrain=)?FILE/g, "under Terrain")
    .replace(/with -i ([\w-]+)=FILE/g, (_, input) => `as ${label(input)} under Terrain`)
    .replace(SETTING, (_, id, key, value) => `${label(key)} = ${value} under ${label(id)}`)
    .replace(/--export (\w+)/g, (_, target) => `the ${label(target)} export`)
    .replace(OPTION, (found, option: string, at: number, all: string) => {
      if (option === "seed") return "Seed";
      if (!TERRAIN_OPTIONS.includes(option)) return `the command's ${found}`;
      // It says once where the fields are, at the end of a clause.
      if (placed || !/^($|[;,.\n])/.test(all.slice(at + found.length))) return label(option);
      placed = true;
      return `${label(option)} under Terrain`;
    });
}
