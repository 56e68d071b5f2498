import { useEffect, useRef, useState } from "preact/hooks";
import { preventFling } from "./touch";

/** A thumbstick for walking by touch. `onPush` gets how far it is pushed to the right and ahead, from -1 to 1. */
export function Stick({ onPush }: { onPush: (right: number, ahead: number) => void }) {
  const finger = useRef<number | null>(null);
  const [[right, ahead], setPush] = useState([0, 0]);
  useEffect(() => () => onPush(0, 0), []);
  const push = (x: number, y: number) => {
    setPush([x, y]);
    onPush(x, y);
  };
  const onMove = ({ pointerId, currentTarget, clientX, clientY }: PointerEvent) => {
    if (pointerId !== finger.current) return;
    const box = (currentTarget as Element).getBoundingClientRect();
    const x = (2 * (clientX - box.left)) / box.width - 1;
    const y = 1 - (2 * (clientY - box.top)) / box.height;
    const beyond = Math.max(Math.hypot(x, y), 1);
    push(x / beyond, y / beyond);
  };
  const onDown = (event: PointerEvent) => {
    if (finger.current !== null) return;
    finger.current = event.pointerId;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    onMove(event);
  };
  const onUp = ({ pointerId }: PointerEvent) => {
    if (pointerId !== finger.current) return;
    finger.current = null;
    push(0, 0);
  };
  return (
    <div
      class="stick glass"
      role="application"
      aria-label="Push to walk"
      style={{ "--right": right, "--ahead": ahead }}
      onPointerDown={onDown}
      onPointerMove={onMove}
      onPointerUp={onUp}
      onPointerCancel={onUp}
      onTouchMove={preventFling}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
