// Carries requests to the engine in WebAssembly. A worker does one thing at a time, so there are three.

import { EngineError } from "../engine/engine";
import type { Transport } from "../engine/requests";
import type { Answer, Question, Start } from "./messages";

/** These must not wait for land to be made. */
const CLERICAL = ["schema", "ping", "parse", "list", "read", "save", "keep", "upload"];
const MOST_THREADS = 16;

class Lane {
  private worker?: Worker;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly address: string,
    private readonly start: Start,
  ) {}

  /** It takes a moment, which is best spent before the first request. */
  prepare(): Worker {
    if (!this.worker) {
      this.worker = new Worker(this.address);
      this.worker.postMessage(this.start);
    }
    return this.worker;
  }

  /** Resolves at the first bytes of the answer. */
  ask(question: Omit<Question, "lifeline">, signal?: AbortSignal | null): Promise<Response> {
    return new Promise((resolve, reject) => {
      let stream: ReadableStreamDefaultController<Uint8Array>;
      const body = new ReadableStream({
        start(controller) {
          stream = controller;
        },
      });
      const lifeline = URL.createObjectURL(new Blob());
      let open = true;
      const close = (error?: unknown) => {
        URL.revokeObjectURL(lifeline);
        signal?.removeEventListener("abort", abort);
        if (error) reject(error);
        if (open) error ? stream.error(error) : stream.close();
        open = false;
      };
      const abort = () => close(signal?.reason);
      signal?.addEventListener("abort", abort);
      if (signal?.aborted) abort();
      let response: Response | undefined;
      const hear = (answer: Answer) => {
        if ("crash" in answer) return close(new EngineError(answer.crash));
        response ??= "status" in answer ? new Response(answer.message, answer) : new Response(body);
        resolve(response);
        if (!("bytes" in answer)) close();
        else if (open) stream.enqueue(answer.bytes);
      };
      this.last = this.last.then(() => (open ? this.converse({ ...question, lifeline }, hear) : undefined));
    });
  }

  private converse(question: Question, hear: (answer: Answer) => void): Promise<void> {
    const worker = this.prepare();
    return new Promise((done) => {
      const take = (answer: Answer) => {
        if ("crash" in answer) {
          worker.terminate();
          this.worker = undefined;
        }
        hear(answer);
        if (!("bytes" in answer)) done();
      };
      worker.onmessage = ({ data }) => take(data);
      worker.onerror = ({ message }) => take({ crash: `the engine has failed (${message}); try again` });
      worker.postMessage(question);
    });
  }
}

/** The page's own address has the version of the site's files, so that a cache cannot mix two. */
async function fetchOwn(name: string): Promise<Blob> {
  const response = await fetch(new URL(name + new URL(import.meta.url).search, import.meta.url));
  if (!response.ok) throw new Error(`its server has no ${name}`);
  return response.blob();
}

/** It fetches all that it will ever need. */
export async function startWorkers(): Promise<Transport> {
  const [glue, own, module] = await Promise.all([
    fetchOwn("engine.js"),
    fetchOwn("worker.js"),
    fetchOwn("engine.wasm").then(async (blob) => WebAssembly.compile(await blob.arrayBuffer())),
  ]);
  const script = new Blob([glue], { type: "text/javascript" });
  const address = URL.createObjectURL(new Blob([script, "\n", own], script));
  const lane = (threads: number) => new Lane(address, { module, script, threads });
  const cores = Math.min(navigator.hardwareConcurrency, MOST_THREADS);
  const [clerk, runs, cards] = [lane(1), lane(crossOriginIsolated ? cores : 1), lane(1)];
  runs.prepare();
  return (route, { body, signal }, query) =>
    (CLERICAL.includes(route) ? clerk : route === "card" ? cards : runs).ask(
      { route, body: body as Question["body"], query },
      signal,
    );
}
