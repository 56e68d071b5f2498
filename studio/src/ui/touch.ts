/**
 * The `touchmove` handler of whatever a finger drags. Chromium takes a quick drag for a fling even under
 * `touch-action: none`, and then spends the next tap on stopping it (Chromium issue 40727033).
 */
export function preventFling(event: TouchEvent): void {
  if (event.cancelable) event.preventDefault();
}
