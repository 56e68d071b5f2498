// What the page and its workers say to each other.

export interface Start {
  module: WebAssembly.Module;
  /** The script that loads the module, which each of its threads runs too. */
  script: Blob;
  threads: number;
}

export interface Question {
  route: string;
  body: string | Blob;
  query: Record<string, string>;
  /** The address of a blob, which is revoked to cancel the job. A busy worker hears no message, but can try that. */
  lifeline: string;
}

/** An answer is any number of `bytes`, and then one of the others. After a `crash` the worker is of no use. */
export type Answer =
  | { bytes: Uint8Array }
  | { end: true }
  | { status: number; message: string }
  | { crash: string };
