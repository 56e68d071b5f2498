import { CircleAlert, Info, Unplug, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { storageFailed } from "../state/drafts";
import { lost, restarted, toast } from "../state/trouble";
import { inStudioWords } from "../state/wording";
import { Button, set } from "./controls";
import { Prose } from "./words";

const TOAST_MS = 4000;

export function Problem({ text, children }: { text: string | null; children?: ComponentChildren }) {
  if (!text) return null;
  return (
    <div class="notice bad glass" role="alert">
      <CircleAlert size={16} aria-hidden="true" />
      <p>
        <Prose text={inStudioWords(text)} />
      </p>
      {children}
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  const [dismissed, dismiss] = useState("");
  if (notes.length === 0 || notes.join() === dismissed) return null;
  return (
    <div class="notice glass" role="note">
      <Info size={16} aria-hidden="true" />
      <div>
        {notes.map((note) => (
          <p key={note}>
            <Prose text={inStudioWords(note)} />
          </p>
        ))}
      </div>
      <Button bare label="Dismiss" icon={X} onClick={() => dismiss(notes.join())} />
    </div>
  );
}

export function Toast() {
  const shown = toast.value;
  useEffect(() => {
    const timer = shown && !shown.bad ? setTimeout(() => set(toast)(null), TOAST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  return (
    <div class={`notice toast glass ${shown.bad ? "bad" : ""}`} role={shown.bad ? "alert" : "status"}>
      <p>
        <Prose text={inStudioWords(shown.text)} />
      </p>
      <Button bare label="Dismiss" icon={X} onClick={() => set(toast)(null)} />
    </div>
  );
}

export function LostBanner() {
  if (!lost.value) return null;
  return (
    <div class="lost" role="alert">
      <Unplug size={16} aria-hidden="true" />
      {restarted.value ? (
        <p>
          <b>The studio has started again, at a new address.</b> Open the address that it printed, in any tab,
          and this one reconnects with your edits.
        </p>
      ) : (
        <p>
          <b>The studio's server has stopped.</b> You can go on editing and painting. Run{" "}
          <code>hogback studio</code> again in the same folder and open its address, and this tab reconnects.
        </p>
      )}
    </div>
  );
}

export function StorageBanner() {
  if (!storageFailed.value) return null;
  return (
    <div class="lost" role="alert">
      <CircleAlert size={16} aria-hidden="true" />
      <p>
        <b>This browser's storage is full or switched off.</b> Your edits are not kept until you save them.
      </p>
    </div>
  );
}
