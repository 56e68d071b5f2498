import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "./client.js";
import { startStudio } from "./server.js";

const { httpEngine } = await load("engine/http.ts");

const EARLIER = "seed = 1\n";
const LATER = { name: "a.toml", text: `seed = 2\n${"#".repeat(900_000)}` };
const AS_USER = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] : [];

async function withStudio(context, wrapper = []) {
  const studio = await startStudio({ files: { "a.toml": EARLIER }, wrapper });
  context.after(() => studio.close());
  return [studio, httpEngine(studio.address)];
}

describe("the studio's files", () => {
  it("stay as they were on a full disk", async (context) => {
    const [studio, engine] = await withStudio(context, ["prlimit", "--fsize=5000"]);
    await assert.rejects(engine.save(LATER, { known: EARLIER }), /cannot write a.toml/);
    const large = Object.assign(new Blob(["x".repeat(9000)]), { name: "a.r16" });
    await assert.rejects(engine.upload([large]), /cannot write a.r16/);
    assert.equal(await studio.interrupt(), 0);
    assert.equal(studio.read("a.toml"), EARLIER);
    assert.deepEqual(readdirSync(studio.folder), ["a.toml"]);
  });

  it("stay as they were in a read-only folder, where land can still be made", async (context) => {
    const [studio, engine] = await withStudio(context, AS_USER);
    chmodSync(studio.folder, 0o555);
    await assert.rejects(engine.save(LATER, { known: EARLIER }), /Permission denied/);
    assert.equal((await engine.land({ name: "a", text: "terrain.size = 8" })).land.columns, 8);
    chmodSync(studio.folder, 0o755);
    assert.equal(studio.read("a.toml"), EARLIER);
  });

  it("are whole whenever it is killed", async (context) => {
    const [studio] = await withStudio(context);
    for (const wait of [0, 3, 11, 29]) {
      const engine = httpEngine(studio.address);
      const saving = async () => {
        for (;;)
          for (const text of [LATER.text, EARLIER]) await engine.save({ ...LATER, text }, { replace: true });
      };
      await Promise.all([assert.rejects(saving), pause(wait).then(() => studio.interrupt("SIGKILL"))]);
      assert.ok([EARLIER, LATER.text].includes(studio.read("a.toml")));
      await studio.start();
    }
  });

  it("keep nothing of an upload that stalls until Ctrl+C", async (context) => {
    const [studio] = await withStudio(context);
    const line = connect(studio.port, "127.0.0.1").on("error", () => {});
    await once(line, "connect");
    line.write(
      `PUT /api/upload?token=${studio.token}&batch=ab&name=a.r16 HTTP/1.1\r\nHost: 127.0.0.1:${studio.port}\r\nContent-Length: 99\r\n\r\nhalf`,
    );
    const stored = () =>
      existsSync(studio.path(".hogback/1")) ? readdirSync(studio.path(".hogback/1")) : [];
    while (stored().length === 0) await pause(5);
    assert.equal(await studio.interrupt(), 0);
    assert.deepEqual(stored(), []);
    line.destroy();
  });
});
