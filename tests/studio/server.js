// Starts `hogback studio` in a new folder. HOGBACK names the command, which is the release build by default.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { mirrorOf, SITE, serveSite } from "./site.js";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const COMMAND = resolve(ROOT, process.env.HOGBACK ?? "build/release/bin/hogback");

export const builtInNames = () =>
  readdirSync(`${ROOT}recipes`)
    .map((file) => file.replace(".toml", ""))
    .sort();

async function freePort() {
  const socket = createServer().listen(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  await new Promise((done) => socket.close(done));
  return port;
}

/**
 * `files` are written into the workspace, which lies one level down in a folder of its own.
 * `wrapper` is a command that runs the studio in its own place, such as `prlimit`.
 */
export async function startStudio({ files = {}, words = [], wrapper = [] } = {}) {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "hogback-studio-")));
  const folder = join(outside, "workspace");
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const port = await freePort();
  const site = SITE && (await serveSite(resolve(ROOT, SITE), { others: mirrorOf(folder) }));
  const link = words.length > 0 ? `#${words[0]}` : "";
  let child;
  const studio = {
    page: () => (site ? site.address + link : studio.address),
    outside,
    folder,
    port,
    address: "",
    token: "",
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    bytes: (name) => readFileSync(join(folder, name)),
    write: (name, content) => writeFileSync(join(folder, name), content),
    command: (...given) => execFileSync(COMMAND, given, { cwd: folder, stdio: "pipe" }).toString(),
    megabytes: () =>
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024,
    cpuSeconds() {
      const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(" ");
      return (Number(fields[13]) + Number(fields[14])) / 100;
    },
    async start() {
      const [program, ...all] = [...wrapper, COMMAND, "studio", ...words, "--no-open", "--port", port];
      child = spawn(program, all, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
      for await (const line of createInterface(child.stdout)) {
        studio.address = /http:\S+/.exec(line)[0];
        studio.token = new URL(studio.address).searchParams.get("token");
        return;
      }
      throw new Error("the studio ended without printing its address");
    },
    /** As Ctrl+C does. Returns the exit status. */
    async interrupt(signal = "SIGINT") {
      if (child.exitCode === null && child.signalCode === null) {
        child.kill(signal);
        await once(child, "exit");
      }
      return child.exitCode;
    },
    async close() {
      site?.close();
      const status = await studio.interrupt();
      rmSync(outside, { recursive: true });
      if (status !== 0) throw new Error(`the studio ended with the status ${status}`);
    },
  };
  await studio.start();
  return studio;
}
