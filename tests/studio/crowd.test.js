// Many requests at once, some of them dropped. `scripts/check-extra races` runs this under the thread sanitizer.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "./client.js";
import { startStudio } from "./server.js";

const { httpEngine } = await load("engine/http.ts");
const ROUNDS = Number(process.env.CROWD_ROUNDS ?? 2);

const hills = (seed) => ({
  name: "hills",
  text: `seed = ${seed}\nterrain.size = [300, 70]\noutput.rivers = true\npass = [{kind = "noise"}, {kind = "droplets", count = 900}, {kind = "flow"}]`,
});

describe("a crowd of requests", () => {
  let studio;
  let engine;
  before(async () => {
    studio = await startStudio();
    engine = httpEngine(studio.address);
  });
  after(() => studio.close());

  const dropped = (milliseconds, ask) => {
    const request = new AbortController();
    pause(milliseconds).then(() => request.abort());
    return ask({ signal: request.signal }).catch((error) => assert.equal(error.name, "AbortError"));
  };

  async function exported(run, watch) {
    const pieces = [];
    await engine.export(run, "geotiff", (_, bytes) => pieces.push(bytes), watch);
    return Buffer.concat(pieces);
  }

  async function upload(name, fill) {
    const [path] = await engine.upload([Object.assign(new Blob([fill.repeat(32)]), { name })]);
    const kept = await engine.keep(path);
    assert.equal(await (await engine.read(kept)).text(), fill.repeat(32));
    await engine.land({ name, text: `terrain.file = "${kept}"` });
  }

  it("each get what they would have got alone", async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const run = hills(round);
      const plot = await engine.openPlot(hills(1000), false);
      const shower = () => engine.shower(plot, { count: 40 }, "relief");
      const [first, second, tiff, ...showers] = await Promise.all([
        engine.land(run),
        engine.land(run),
        exported(run),
        shower(),
        shower(),
        shower(),
        ...[
          engine.land({ ...run, preview: true }),
          engine.layer({ ...run, preview: true }, "flow"),
          engine.keepPlot(plot),
          engine.schema(),
          engine.list(),
          upload("a.r16", "a"),
          upload("a.r16", "b"),
          ...[1, 2].map((seed) => engine.save({ name: "a.toml", text: `seed = ${seed}` }, { replace: true })),
          ...[0, 5, 30, 200].flatMap((wait) => [
            dropped(wait + round, (watch) => engine.land(hills(2000 + round), watch)),
            dropped(wait + round, (watch) => engine.export(run, "unity", () => {}, watch)),
            dropped(wait + round, (watch) => engine.thumbnail("rain", watch)),
          ]),
        ].map((other) => other.then(() => null)),
      ]);
      studio.write("alone.toml", run.text);
      studio.command("run", "alone.toml", "-o", "alone", "--threads", "1");
      assert.equal(Buffer.compare(tiff, studio.bytes("alone/height.tif")), 0);
      assert.deepEqual(first.land.height, second.land.height);
      assert.deepEqual(new Set(showers.filter(Boolean).map((each) => each.drops)), new Set([40, 80, 120]));
      assert.match(studio.read("a.toml"), /^seed = [12]$/);
    }
  });
});
