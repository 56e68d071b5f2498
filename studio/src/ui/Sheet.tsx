import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sheet } from "../state/session";
import { Button } from "./controls";

export function closeSheet(): void {
  sheet.value = null;
}

/** A modal dialog, which Escape closes. */
export function Sheet({
  name,
  wide,
  children,
}: {
  name: string;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);
  return (
    <dialog ref={dialog} class={wide ? "wide" : ""} aria-label={name} onCancel={closeSheet}>
      <h2>{name}</h2>
      {children}
      <Button bare label="Close" icon={X} onClick={closeSheet} />
    </dialog>
  );
}
