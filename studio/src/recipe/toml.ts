// Edits to a recipe's text that touch only the lines they must, so that comments and layout survive. The text
// must be strict TOML, which is how the engine's reading spells it.

import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { Table, Value } from "../engine/engine";
import { newlineOf } from "./lines";
import { laidOut, withValue } from "./lists";

/** The keys before any heading, a heading, or the index of a pass. */
export type Place = "top" | "terrain" | "inputs" | "output" | number;

const SECTIONS = ["terrain", "inputs", "output", "pass"];

/** A drag edits one text many times, and each edit reads it more than once. */
const parsed = new Map<string, AST.TOMLProgram>();
const MOST_PARSED = 3;

function parse(text: string): AST.TOMLProgram {
  const program = parsed.get(text) ?? parseTOML(text);
  parsed.delete(text);
  parsed.set(text, program);
  for (const old of [...parsed.keys()].slice(0, -MOST_PARSED)) parsed.delete(old);
  return program;
}

function layout(text: string) {
  const { body } = parse(text).body[0];
  const tables = body.filter((node) => node.type === "TOMLTable");
  return {
    top: body.filter((node) => node.type === "TOMLKeyValue"),
    tables,
    passes: tables.filter((table) => table.kind === "array" && table.resolvedKey[0] === "pass"),
  };
}

const keyOf = (pair: AST.TOMLKeyValue) => getStaticTOMLValue(pair.key)[0];
const lineStart = (text: string, at: number) => (at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0);
const nextLine = (text: string, at: number) => text.indexOf("\n", at) + 1 || text.length;

/** Inserts whole lines at the start of one, or at the end of the text. */
function insertLines(text: string, at: number, lines: string): string {
  const unfinished = at > 0 && text[at - 1] !== "\n";
  return (
    text.slice(0, at) +
    `${unfinished ? "\n" : ""}${lines}`.replace(/\r?\n/g, newlineOf(text)) +
    text.slice(at)
  );
}

const withoutPair = (text: string, pair: AST.TOMLKeyValue) =>
  text.slice(0, lineStart(text, pair.range[0])) + text.slice(nextLine(text, pair.range[1]));

const pairText = (key: string, value: Value) =>
  `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${laidOut(value)}\n`;

const tableText = (heading: string, table: Table) =>
  `${heading}\n${Object.entries(table)
    .map(([key, value]) => (value === undefined ? "" : pairText(key, value)))
    .join("")}`;

/** Throws where the text is not TOML. */
export function readToml(text: string): Record<string, unknown> {
  return getStaticTOMLValue(parse(text));
}

/** Gives headings to sections that were written as inline tables or dotted keys. */
function withHeadings(text: string): string {
  const inline = layout(text).top.filter((pair) => SECTIONS.includes(keyOf(pair) ?? ""));
  if (inline.length === 0) return text;
  const all = readToml(text);
  let result = inline.reduceRight(withoutPair, text);
  for (const name of SECTIONS.filter((each) => inline.some((pair) => keyOf(pair) === each))) {
    for (const table of [all[name]].flat() as Table[]) {
      result = insertLines(
        result,
        result.length,
        `\n${tableText(name === "pass" ? "[[pass]]" : `[${name}]`, table)}`,
      );
    }
  }
  return result;
}

/** A table's lines, with the comment directly above its heading. */
function span(text: string, table: AST.TOMLTable): [number, number] {
  let start = lineStart(text, table.range[0]);
  while (start > 0 && /^[ \t]*#/.test(text.slice(lineStart(text, start - 1), start)))
    start = lineStart(text, start - 1);
  return [start, nextLine(text, table.range[1])];
}

/** With no `value`, the key is removed. */
export function setKey(original: string, place: Place, key: string, value?: Value): string {
  const text = withHeadings(original);
  const { top, tables, passes } = layout(text);
  const table =
    typeof place === "number" ? passes[place] : tables.find((each) => each.resolvedKey.join() === place);
  const pairs = place === "top" ? top : (table?.body ?? []);
  const pair = pairs.find((each) => keyOf(each) === key);
  if (value === undefined) return pair ? withoutPair(text, pair) : text;
  if (pair) return withValue(text, pair.value, value);
  const last = pairs.at(-1) ?? table;
  if (last) return insertLines(text, nextLine(text, last.range[1]), pairText(key, value));
  if (place === "top") return insertLines(text, 0, pairText(key, value));
  const section = tableText(`[${place}]`, { [key]: value });
  if (tables[0]) return insertLines(text, span(text, tables[0])[0], `${section}\n`);
  return insertLines(text, text.length, `\n${section}`);
}

function insertBlock(text: string, index: number, block: string): string {
  const { passes } = layout(text);
  const before = passes[index - 1];
  if (before) return insertLines(text, span(text, before)[1], `\n${block}`);
  if (passes[0]) return insertLines(text, span(text, passes[0])[0], `${block}\n`);
  return insertLines(text, text.length, `\n${block}`);
}

/** The text without a pass, and the pass's own lines. */
function cutPass(original: string, index: number): [string, string] {
  const text = withHeadings(original);
  const pass = layout(text).passes[index];
  if (!pass) return [text, ""];
  const [start, end] = span(text, pass);
  const rest = text.slice(0, start).replace(/\n\r?\n$/, "\n") + text.slice(end);
  return [rest, text.slice(start, end).replace(/\n?$/, "\n")];
}

export const insertPass = (text: string, index: number, pass: Table) =>
  insertBlock(withHeadings(text), index, tableText("[[pass]]", pass));

export const deletePass = (text: string, index: number) => cutPass(text, index)[0];

export function movePass(text: string, from: number, to: number): string {
  const [rest, block] = cutPass(text, from);
  return insertBlock(rest, to, block);
}

/** For each pass, the comment directly above it, and any that stands apart above that. */
export function passComments(text: string): { note: string; heading: string }[] {
  const prose = (lines: string) =>
    (lines.match(/^[ \t]*#.*/gm) ?? []).map((line) => line.replace(/^[\s#]+/, "")).join(" ");
  const { top, tables, passes } = layout(text);
  return passes.map((pass) => {
    const [start] = span(text, pass);
    const previous = tables[tables.indexOf(pass) - 1] ?? top.at(-1);
    return {
      note: prose(text.slice(start, pass.range[0])),
      heading: previous ? prose(text.slice(nextLine(text, previous.range[1]), start)) : "",
    };
  });
}
