// The 3D view's canvas, and what lies under the cursor.

import { signal } from "@preact/signals";
import { Camera, Footprints, Scan, Sun } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { naming } from "../state/naming";
import { cursor, editableOnLand, lens, tool } from "../state/placing";
import { layer } from "../state/runner";
import * as session from "../state/session";
import { Viewer } from "../view/viewer";
import { Button, Choices, Field, Select, Slider, set, Toggle } from "./controls";
import { drive, in3d } from "./drive";
import { Handles } from "./Handles";
import { Problem } from "./Notices";
import { hovered, sharePointers } from "./pointers";
import { preventFling } from "./touch";
import { Stick } from "./ViewStick";
import { sendKeysTo } from "./viewKeys";
import { amount, title } from "./words";

const POINT_BUDGETS = [4000, 20_000, 100_000, 400_000];

const backend = signal("");
const probe = signal<ReturnType<Viewer["probe"]>>(null);

function Readout() {
  if (!probe.value) return null;
  const { height, slope, depth, across, down, before } = probe.value;
  const shown =
    session.mode.value === "recipe" && !before && !["height", "slope"].includes(layer.value?.name ?? "")
      ? layer.value
      : null;
  const value =
    shown?.values[
      Math.round(down * (shown.rows - 1)) * shown.columns + Math.round(across * (shown.columns - 1))
    ];
  const place = cursor.value && lens.value?.snapped(cursor.value);
  const facts = [
    place && ["East", amount(place[0], "m", 4)],
    place && ["South", amount(place[1], "m", 4)],
    ["Height", amount(height, "m", 4)],
    ["Slope", amount(Math.round(slope), "°")],
    depth > 0.01 && ["Depth", amount(depth, "m")],
    shown && [title(shown.name), amount(value || 0, shown.unit)],
  ];
  return (
    <output class="readout glass" aria-label="Under the cursor" aria-live="off">
      {facts.map(
        (fact) =>
          fact && (
            <span key={fact[0]}>
              {fact[0]} <b>{fact[1]}</b>{" "}
            </span>
          ),
      )}
    </output>
  );
}

export function View() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<Viewer>();
  const [failure, setFailure] = useState<string | null>(null);
  useEffect(() => {
    if (!canvas.current) return;
    Viewer.create(canvas.current).then(
      (made) => {
        made.onLost = () =>
          setFailure("The graphics card has stopped drawing. Reload the page; your edits are kept.");
        backend.value = made.backend;
        drive(made);
        sendKeysTo(made);
        if (frame.current) sharePointers(made, frame.current);
        setViewer(made);
      },
      () =>
        setFailure(
          "This browser offers neither WebGPU nor WebGL2, so there is no 3D view. Editing and export still work.",
        ),
    );
  }, []);
  return (
    <div ref={frame} class="view" hidden={!in3d.value} aria-busy={!viewer && !failure}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The land in 3D"
        data-backend={backend.value}
        data-cursor={editableOnLand.value && tool.value !== "move" ? "tool" : hovered.value}
        onPointerMove={(event) =>
          set(probe)(event.buttons === 0 ? (viewer?.probe(event.clientX, event.clientY) ?? null) : null)
        }
        // A finger cannot hover, so a tap shows the figures and leaves them on view.
        onPointerDown={(event) => set(probe)(viewer?.probe(event.clientX, event.clientY) ?? null)}
        onPointerLeave={(event) => event.pointerType === "touch" || set(probe)(null)}
        // After a tap has opened the field for a name, this event of the same tap would take the focus from it.
        onMouseDown={(event) => naming.value && event.preventDefault()}
        onTouchMove={preventFling}
      />
      <Handles />
      <Readout />
      {viewer && session.walking.value && <Stick onPush={(right, ahead) => viewer.push(right, ahead)} />}
      <div class="no-view">
        <Problem text={failure} />
      </div>
    </div>
  );
}

function Settings() {
  const { sunBearing, sunElevation, haze, exaggeration, surface, meshSide, pointBudget } = session;
  return (
    <section class="settings glass" aria-label="Light and view">
      <Slider
        label="Sun bearing"
        unit="°"
        range={[0, 360]}
        step={1}
        value={sunBearing.value}
        onInput={set(sunBearing)}
      />
      <Slider
        label="Sun height"
        unit="°"
        range={[2, 85]}
        step={1}
        value={sunElevation.value}
        onInput={set(sunElevation)}
      />
      <Slider label="Haze" range={[0, 2]} step={0.05} value={haze.value} onInput={set(haze)} />
      <Slider
        label="Stretch heights"
        unit="×"
        range={[1, 8]}
        step={0.5}
        value={exaggeration.value}
        onInput={set(exaggeration)}
      />
      <Choices
        label="Surface"
        options={[
          ["tiles", "Material tiles"],
          ["baked", "Baked colour"],
        ]}
        value={surface.value}
        onChange={set(surface)}
      />
      <Field label="Trees and rocks">
        <Select
          label="Trees and rocks"
          options={[
            ["0", "Hidden"],
            ...POINT_BUDGETS.map((most): [string, string] => [
              String(most),
              `Up to ${most.toLocaleString("en")}`,
            ]),
          ]}
          value={String(pointBudget.value)}
          onChange={(most) => set(pointBudget)(Number(most))}
        />
      </Field>
      <Choices
        label="Ground"
        options={[
          [true, "Finer when near"],
          [false, "As it is"],
        ]}
        value={session.closeUpsWanted.value}
        onChange={set(session.closeUpsWanted)}
      />
      <Field label={`Mesh, on ${backend.value}`}>
        <Select
          label="Mesh"
          options={["256", "512", "1024", "2048"].map((side) => [side, `${side}²`])}
          value={String(meshSide.value)}
          onChange={(side) => set(meshSide)(Number(side))}
        />
      </Field>
    </section>
  );
}

/** The dock's buttons for any land in 3D. */
export function ViewTools() {
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!open) return;
    const closeAtEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || session.sheet.value) return;
      event.stopPropagation(); // or it would also end the walk
      if (document.activeElement?.closest(".settings"))
        document.querySelector<HTMLElement>(".dock [aria-label=Light]")?.focus();
      setOpen(false);
    };
    addEventListener("keydown", closeAtEscape, true);
    return () => removeEventListener("keydown", closeAtEscape, true);
  }, [open]);
  return (
    <>
      <Toggle
        look="quiet"
        label="Walk"
        hint="Walk at eye height (V)"
        icon={Footprints}
        state={session.walking}
      />
      <Button
        look="quiet"
        label="Light"
        hint="Sun, haze and surface"
        icon={Sun}
        pressed={open}
        onClick={() => setOpen(!open)}
      />
      <Button
        bare
        label="Frame the land"
        hint="Frame the land (F)"
        icon={Scan}
        disabled={session.walking.value}
        onClick={() => session.framings.value++}
      />
      <Button
        bare
        label="Picture"
        hint="Save a picture of this view"
        icon={Camera}
        onClick={() => set(session.sheet)("picture")}
      />
      {open && <Settings />}
      {!open && session.walking.value && (
        <p class="hint glass">
          <span class="by-keys">W A S D to walk, Shift to run, drag to look, Esc to leave</span>
          <span class="by-touch">Push the stick to walk, drag to look</span>
        </p>
      )}
    </>
  );
}
