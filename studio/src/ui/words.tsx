/** A number to about three digits, as people write it. */
export function figure(value: number, digits = 3): string {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  const whole = Math.abs(value) >= 10 ** digits;
  return value
    .toLocaleString("en", whole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits })
    .replace("-", "−");
}

export function amount(value: number, unit: string, digits = 3): string {
  if (unit === "m²" && value >= 1e6) return `${figure(value / 1e6)} km²`;
  if (unit === "m³" && value >= 1e9) return `${figure(value / 1e9)} km³`;
  if (unit === "m³" && value >= 1e6) return `${figure(value / 1e6)} million m³`;
  return `${figure(value, digits)}${unit === "°" ? "" : " "}${unit}`.trim();
}

export const distance = (metres: number) =>
  metres >= 2000 ? amount(metres / 1000, "km") : amount(metres, "m");

export const title = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** The engine's prose, with its `names` set as code. */
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, n) => (n % 2 ? <code key={n}>{part}</code> : part))}</>;
}
