// The server through the page's own client, with no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "./client.js";
import { builtInNames, startStudio } from "./server.js";

const { httpEngine } = await load("engine/http.ts");
const { setKey } = await load("recipe/toml.ts");

const hills = (size, count) => ({
  name: "hills",
  text: `format = 1\n[terrain]\nsize = ${size}\n[[pass]]\nkind = "noise"\n[[pass]]\nkind = "droplets"\ncount = ${count}\n[[pass]]\nkind = "flow"\n`,
});

describe("the engine behind the page", () => {
  let studio;
  let engine;
  let schema;
  before(async () => {
    studio = await startStudio();
    engine = httpEngine(studio.address);
    schema = await engine.schema();
  });
  after(() => studio.close());

  async function exported(run, target) {
    const files = {};
    await engine.export(run, target, (name, bytes) => {
      files[name] = Buffer.concat([files[name] ?? Buffer.alloc(0), bytes]);
    });
    return files;
  }

  it("offers every built-in recipe and pass that the command has", () => {
    assert.deepEqual(schema.recipes.map(({ name }) => name).sort(), builtInNames());
    const kinds = (passes) => passes.map(({ kind, parameters }) => [kind, parameters]);
    assert.deepEqual(kinds(schema.passes), kinds(JSON.parse(studio.command("passes", "--json"))));
  });

  it("reruns only from the pass that changed", async () => {
    const reused = async (run) => (await engine.land(run)).passes.map((pass) => pass.reused);
    assert.deepEqual(await reused(hills(64, 100)), [false, false, false]);
    assert.deepEqual(await reused(hills(64, 200)), [true, false, false]);
    assert.deepEqual(await reused(hills(64, 100)), [true, true, true]);
  });

  it("exports the valley with the command's bytes, after previews and edits", async () => {
    const valley = schema.recipes.find(({ name }) => name === "valley");
    let text = setKey(setKey(valley.text, "terrain", "size", 384), "output", "view", false);
    await engine.land({ name: "valley", text, preview: true });
    await engine.land({ name: "valley", text });
    text = setKey(text, 11, "steps", 9);
    await engine.land({ name: "valley", text, preview: true });
    await engine.save({ name: "mine.toml", text }, {});
    studio.command("run", "mine.toml", "-o", "out", "--layers", "none");
    const files = await exported({ name: "valley", text }, "geotiff");
    assert.ok(files["height.tif"].equals(readFileSync(studio.path("out/height.tif"))));
  });

  it("sends every export with the files that the command writes", async () => {
    const run = hills(65, 500);
    writeFileSync(studio.path("hills.toml"), run.text);
    const targets = ["unreal", "unity", "godot", "gltf", "gis", "map"];
    studio.command("run", "hills.toml", "-o", "all", ...targets.flatMap((target) => ["--export", target]));
    const offered = schema.targets.map(({ name }) => name);
    assert.deepEqual(
      targets.filter((target) => !offered.includes(target)),
      [],
    );
    for (const target of offered) {
      const files = await exported(run, target);
      assert.ok(
        Object.values(files).some((bytes) => bytes.length > 4000),
        target,
      );
      if (!targets.includes(target)) continue;
      for (const name of JSON.parse(studio.read(`all/${target}/import.json`)).files)
        assert.ok(
          files[name]?.equals(readFileSync(studio.path(`all/${target}/${name}`))),
          `${target}/${name}`,
        );
    }
    assert.deepEqual(readdirSync(studio.path(".hogback/1")), []);
  });

  it("stops work that nobody waits for", async () => {
    const request = new AbortController();
    const progress = (stage) => stage === "droplets" && request.abort();
    await assert.rejects(engine.land(hills(256, 1e9), { signal: request.signal, progress }), {
      name: "AbortError",
    });
    // Results take turns, so this one would wait for hours behind the other.
    assert.equal((await engine.land(hills(64, 300))).land.columns, 64);
  });

  it("does not grow with hundreds of quick edits from two clients", async () => {
    let count = 1000;
    async function drag(client) {
      for (let move = 0; move < 50; move++) {
        const run = hills(400, ++count);
        await client.land({ ...run, preview: true });
        const stale = new AbortController();
        const full = client.land(run, stale).catch((error) => assert.equal(error.name, "AbortError"));
        if (move % 10 > 0) await pause(move % 10).then(() => stale.abort());
        await full;
      }
    }
    const round = async () => {
      await Promise.all([drag(engine), drag(httpEngine(studio.address))]);
      return studio.megabytes();
    };
    const first = await round();
    await round();
    const last = await round();
    // Keeping what 200 moves make would take over 100 MB.
    assert.ok(last - first < 30, `from ${first} MB to ${last} MB`);
  });

  it("keeps only a few rain plots", async () => {
    const plots = [];
    for (let n = 0; n < 10; n++) plots.push(await engine.openPlot(hills(64, 100), false));
    assert.equal((await engine.shower(plots[9], { count: 50 }, "relief")).drops, 50);
    await assert.rejects(engine.shower(plots[0], { count: 50 }, "relief"), /no longer holds/);
  });

  it("ends at Ctrl+C in the middle of a run", async () => {
    let ended;
    const progress = () => {
      ended ??= studio.interrupt();
    };
    await assert.rejects(engine.land(hills(256, 1e9), { progress }));
    assert.equal(await ended, 0);
  });
});
