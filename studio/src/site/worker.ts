// A worker of the static site. It follows the script that loads the engine of apps/web, and answers one
// question at a time.

import type { Answer, Question, Start } from "./messages";
import { type FileSystem, WORKSPACE, Workspace } from "./workspace";

interface Channel {
  write(bytes: Uint8Array): void;
  isOpen(): boolean;
  refuse(status: number, message: string): void;
}

interface Session {
  answer(route: string, body: string, channel: Channel): void;
  upload(batch: string, name: string, channel: Channel): void;
}

declare function loadEngine(settings: object): Promise<{
  FS: FileSystem;
  Session: new (workspace: string, threads: number) => Session;
}>;

const WITHOUT_FILES = ["schema", "ping", "parse", "card", "rain/shower"];
const WRITING = ["save", "keep", "upload", "rain/keep"];
const PAGE_BYTES = 65536;

/** A phone may refuse even to set aside the addresses for 4 GB. */
function largestMemory(maximum = 65536): { wasmMemory: WebAssembly.Memory; mostBytes: number } {
  try {
    const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum, shared: true });
    return { wasmMemory, mostBytes: (maximum - 1) * PAGE_BYTES };
  } catch (error) {
    if (maximum <= 4096) throw error;
    return largestMemory(maximum / 2);
  }
}

async function start({ module, script, threads }: Start) {
  const engine = await loadEngine({
    ...largestMemory(),
    threads,
    mainScriptUrlOrBlob: script,
    instantiateWasm: (imports: WebAssembly.Imports, take: (...made: unknown[]) => void) =>
      void WebAssembly.instantiate(module, imports).then((instance) => take(instance, module)),
  });
  const workspace = new Workspace(engine.FS);
  await workspace.tidy();
  return { workspace, session: new engine.Session(WORKSPACE, threads) };
}

function isAlive(lifeline: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lifeline, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

const say = (answer: Answer) =>
  postMessage(answer, { transfer: "bytes" in answer ? [answer.bytes.buffer] : [] });

let started: ReturnType<typeof start>;

async function answer({ route, body, query, lifeline }: Question): Promise<void> {
  const { session, workspace } = await started;
  if (!WITHOUT_FILES.includes(route)) await workspace.refresh(String(body));
  // A request that writes is answered only once its files are safe.
  const held: Answer[] = [];
  let ending: Answer = { end: true };
  const channel: Channel = {
    write: (view) =>
      WRITING.includes(route) ? held.push({ bytes: view.slice() }) : say({ bytes: view.slice() }),
    isOpen: () => isAlive(lifeline),
    refuse(status, message) {
      ending = { status, message };
    },
  };
  if (typeof body === "string") session.answer(route, body, channel);
  else session.upload(query.batch ?? "", query.name ?? "", channel);
  try {
    if (WRITING.includes(route)) await workspace.commit(typeof body === "string" ? undefined : body);
    held.forEach(say);
  } catch {
    channel.refuse(500, "this browser's storage is full or switched off, so the file cannot be kept");
  }
  say(ending);
}

self.onmessage = ({ data }: MessageEvent<Start | Question>) => {
  if ("module" in data) started = start(data);
  else
    answer(data).catch((error) =>
      say({ crash: `the engine has stopped, most likely for want of memory (${error}); use a smaller size` }),
    );
};
