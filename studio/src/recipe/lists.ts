// Lists of points and of strokes as text. An edit touches only the items that differ, so that the comments
// and the layout of a list survive.

import { type AST, getStaticTOMLValue } from "toml-eslint-parser";
import type { Value } from "../engine/engine";
import { newlineOf } from "./lines";

/** A list that is longer than this takes a line for each item. */
const MOST_COLUMNS = 90;
const INDENT = "  ";

/** On one line. */
export function valueText(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

const isNested = (value: Value | undefined): value is Value[] =>
  Array.isArray(value) && Array.isArray(value[0]);

/** Strokes always take a line each, and points do where they are many. */
export function laidOut(value: Value): string {
  const line = valueText(value);
  if (!isNested(value) || (line.length <= MOST_COLUMNS && !isNested(value[0]))) return line;
  return `[\n${value.map((item) => `${INDENT}${valueText(item)},\n`).join("")}]`;
}

const spliced = (text: string, from: number, to: number, put = "") =>
  text.slice(0, from) + put.replaceAll("\n", newlineOf(text)) + text.slice(to);

/** What follows an item: its comma, and the rest of its line if that holds no other item. */
function tailOf(text: string, item: AST.TOMLNode) {
  const pattern = /([ \t]*,)?[ \t]*((?:#.*)?\r?\n)?/y;
  pattern.lastIndex = item.range[1];
  const [, comma, lineEnd] = pattern.exec(text) ?? [];
  return { comma: comma !== undefined, endsLine: lineEnd !== undefined, end: pattern.lastIndex };
}

/** Whether an item's comma is on a later line. */
function hasStrayComma(text: string, item: AST.TOMLNode): boolean {
  const pattern = /(?:[ \t]*(?:#.*)?\r?\n)+[ \t]*,/y;
  pattern.lastIndex = item.range[1];
  return pattern.test(text);
}

/** The blanks before an item, if it is the first on its line. */
function indentOf(text: string, item: AST.TOMLNode): string | undefined {
  const before = text.slice(text.lastIndexOf("\n", item.range[0]) + 1, item.range[0]);
  return before.trim() === "" ? before : undefined;
}

function withoutItem(text: string, item: AST.TOMLNode): string {
  const { endsLine, end, comma } = tailOf(text, item);
  const indent = indentOf(text, item);
  if (endsLine && indent !== undefined) return spliced(text, item.range[0] - indent.length, end);
  if (!endsLine) return spliced(text, item.range[0], end);
  return spliced(text, item.range[0], comma ? text.indexOf(",", item.range[1]) + 1 : item.range[1]);
}

function withItemAfter(text: string, item: AST.TOMLNode, added: string): string {
  const { endsLine, end, comma } = tailOf(text, item);
  if (!endsLine) return spliced(text, item.range[1], item.range[1], `, ${added}`);
  const longer = spliced(text, end, end, `${indentOf(text, item) ?? INDENT}${added},\n`);
  return comma ? longer : spliced(longer, item.range[1], item.range[1], ",");
}

function withItemBefore(text: string, item: AST.TOMLNode, added: string): string {
  const indent = indentOf(text, item);
  return spliced(
    text,
    item.range[0],
    item.range[0],
    `${added},${indent === undefined ? " " : `\n${indent}`}`,
  );
}

/** Nothing where the lists differ in length by more than one item, or a comma stands apart from its item. */
function withItems(text: string, items: AST.TOMLContentNode[], value: Value[]): string | undefined {
  const were = items.map((item) => valueText(getStaticTOMLValue(item) as Value));
  const now = value.map(valueText);
  if (were.length === now.length) {
    const changed = (each: string, { range }: AST.TOMLNode, n: number) =>
      were[n] === now[n] ? each : spliced(each, ...range, now[n]);
    return items.reduceRight(changed, text);
  }
  if (items.some((item) => hasStrayComma(text, item))) return undefined;
  const [short, long] = were.length < now.length ? [were, now] : [now, were];
  const at = long.findIndex((item, n) => item !== short[n]);
  if (long.length > short.length + 1 || short.some((item, n) => n >= at && item !== long[n + 1]))
    return undefined;
  const [item, previous, added = ""] = [items[at], items[at - 1], now[at]];
  if (long === were) return item && withoutItem(text, item);
  return previous ? withItemAfter(text, previous, added) : item && withItemBefore(text, item, added);
}

/** The text with `value` in the place of `node`. */
export function withValue(text: string, node: AST.TOMLContentNode, value: Value): string {
  const hasLayout = node.type === "TOMLArray" && node.loc.start.line < node.loc.end.line;
  const edited = hasLayout && isNested(value) ? withItems(text, node.elements, value) : undefined;
  return edited ?? spliced(text, ...node.range, laidOut(value));
}
