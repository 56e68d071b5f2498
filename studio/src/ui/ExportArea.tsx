// The part of the export sheet that chooses between the whole map and a rectangle of it.

import { batch, computed, signal } from "@preact/signals";
import { SquareDashed } from "lucide-preact";
import type { Area } from "../engine/engine";
import { area, chooseTool } from "../state/placing";
import { galleryOpen, mode, sheet, walking } from "../state/session";
import { Button, Entry, Field } from "./controls";
import { amount, distance } from "./words";

const MOST_SAMPLES = 32769;

const typedSide = signal("1025");
const side = computed(() => {
  const samples = Number(typedSide.value.replaceAll(",", ""));
  return Number.isInteger(samples) && samples >= 2 && samples <= MOST_SAMPLES ? samples : undefined;
});
const BAD_SIDE = `the samples along the longer side must be a whole number from 2 to ${MOST_SAMPLES}`;

/** Nothing for the whole map. It throws where what was typed is no size. */
export function chosenArea(): Area | undefined {
  if (!area.value || mode.value !== "recipe") return undefined;
  if (!side.value) throw new Error(BAD_SIDE);
  const [[west, north], [east, south]] = area.value;
  return { corners: [west, north, east, south], side: side.value };
}

function startDrag(): void {
  batch(() => {
    sheet.value = null;
    walking.value = galleryOpen.value = false;
    chooseTool("area");
  });
}

export function ExportArea() {
  if (mode.value !== "recipe") return null;
  const drag = (
    <Button
      label={area.value ? "Drag it again" : "Only a part…"}
      hint="Drag a rectangle on the land"
      icon={SquareDashed}
      onClick={startDrag}
    />
  );
  if (!area.value) return <div class="export-area">{drag}</div>;
  const [[west, north], [east, south]] = area.value;
  const [width, length] = [east - west, south - north];
  const cells = side.value
    ? `in cells of ${amount(Math.max(width, length) / (side.value - 1), "m")}`
    : `but ${BAD_SIDE}`;
  return (
    <div class="export-area">
      <output aria-label="The part to export">{`Only ${distance(width)} × ${distance(length)}, ${cells}`}</output>
      <Field label="Samples along its longer side">
        <Entry
          label="Samples along its longer side"
          value={typedSide.value}
          onCommit={(text) => {
            typedSide.value = text;
          }}
        />
      </Field>
      {drag}
      <Button
        look="quiet"
        label="The whole map"
        onClick={() => {
          area.value = undefined;
        }}
      />
    </div>
  );
}
