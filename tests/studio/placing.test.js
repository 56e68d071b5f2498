// What the tools on the land write into a recipe, with no browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { load } from "./client.js";
import { passesIn } from "./land.js";
import { startStudio } from "./server.js";

const { readToml, setKey } = await load("recipe/toml.ts");
const { readRecipe } = await load("recipe/model.ts");
const { featuresOf } = await load("place/features.ts");
const { rounded, simplified } = await load("place/geometry.ts");
const { masksAfter, withMaskBefore } = await load("place/order.ts");
const { withStroke } = await load("place/strokes.ts");
const { withFeature } = await load("place/tools.ts");
const { httpEngine } = await load("engine/http.ts");

const studio = await startStudio();
const schema = await httpEngine(studio.address).schema().finally(studio.close);

const read = (text) => readRecipe(text, schema.passes);
const ids = (text) => Object.keys(passesIn(text)).join(" ");
const recipeOf = (kinds) => kinds.replace(/\w+ ?/g, (kind) => `[[pass]]\nkind = "${kind.trim()}"\n\n`);
/** "1,2 3,4" is [[1, 2], [3, 4]]. */
const line = (words) => words.split(" ").map((point) => point.split(",").map(Number));

const RAMP = { extent: 8000, heightAt: ([east]) => east / 10 };
const place = (text, tool, points = line("100,100 900,100 500,700")) =>
  withFeature(text, read(text), tool, { points }, RAMP).text;

const RAISE = { tool: "raise", radius: 100, strength: 0.5, layer: "mask" };
const stroke = (text, brush, track = "0,0 500,0") =>
  withStroke(text, read(text), { ...RAISE, ...brush }, line(track)).text;

describe("a list of points in the text", () => {
  const TEXT =
    '[[pass]]\nkind = "road"\npoints = [\n  [1.0, 2], # the town\n  [3, 4],\n  [5, 6] # the pass\n]\n';
  const set = (words, text = TEXT) => setKey(text, 0, "points", line(words));

  it("changes only the line of a point that is moved, added or removed", () => {
    assert.equal(set("1,2 7,8,9 5,6"), TEXT.replace("[3, 4]", "[7, 8, 9]"));
    assert.equal(set("1,2 0,0 3,4 5,6"), TEXT.replace("  [3, 4]", "  [0, 0],\n  [3, 4]"));
    assert.equal(set("0,0 1,2 3,4 5,6"), TEXT.replace("  [1.0", "  [0, 0],\n  [1.0"));
    assert.equal(set("1,2 3,4 5,6 7,8"), TEXT.replace("6] # the pass", "6], # the pass\n  [7, 8],"));
    assert.equal(set("1,2 5,6"), TEXT.replace("  [3, 4],\n", ""));
  });

  it("reads back, whatever its layout", () => {
    const lists = [
      "[[1, 2], [3, 4],\n [5, 6]]",
      "[ # all\r\n[1, 2], [3, 4], # a, b\r\n[5, 6],\r\n]",
      "[[1, 2]\n, [3, 4]\n, [5, 6]\n,]",
      "[[1, 2] # a, b\n, [3, 4]\n # c\n, [5, 6]]",
    ];
    const edits = [
      "3,4 5,6",
      "1,2 5,6",
      "1,2 3,4",
      "0,0 1,2 3,4 5,6",
      "1,2 0,0 3,4 5,6",
      "1,2 3,4 5,6 0,0",
      "9,9",
    ];
    for (const list of lists) {
      for (const words of edits)
        assert.deepEqual(
          readToml(set(words, `[[pass]]\npoints = ${list}\n`)).pass[0].points,
          line(words),
          list,
        );
    }
  });

  it("takes a line for each point once it is long", () => {
    const written = (count) => set(Array(count).fill("1000,2000").join(" "), "[[pass]]\npoints = []\n");
    assert.equal(written(2), "[[pass]]\npoints = [[1000, 2000], [1000, 2000]]\n");
    assert.equal(written(9), `[[pass]]\npoints = [\n${"  [1000, 2000],\n".repeat(9)}]\n`);
  });

  it("is rounded to suit the map", () => {
    assert.deepEqual(
      [100_000, 8000, 256].map((extent) => rounded(123.456, extent)),
      [123, 123, 123.5],
    );
  });

  it("keeps the corners of a freehand line, and the changes in its pressure", () => {
    assert.deepEqual(simplified(line("0,0 50,1 100,0 101,50 100,100"), 5), line("0,0 100,0 100,100"));
    assert.deepEqual(simplified(line("0,0,0 25,0,0.5 50,0,1 100,0,0"), 5, 100), line("0,0,0 50,0,1 100,0,0"));
  });
});

describe("a new feature", () => {
  const BASE = recipeOf("noise refine breach flow vegetation ground");

  it("goes after what shapes the land, with water and roads last, in whatever order they are made", () => {
    const text = ["road", "river", "peak", "lake", "town", "region", "peak"].reduce(
      (each, tool) => place(each, tool),
      BASE,
    );
    assert.equal(
      ids(text),
      "noise refine breach region peak town peak_2 lake river road flow vegetation ground",
    );
  });

  it("stays on the final grid, though a river was laid before it", () => {
    assert.equal(ids(place(recipeOf("noise river refine flow"), "peak")), "noise river refine peak flow");
  });

  it("takes its first values from the land", () => {
    const { peak } = passesIn(place(BASE, "peak", line("3000,500")));
    assert.deepEqual(peak, { kind: "peak", at: line("3000,500"), height: 700, radius: 1000 });
    for (const drawn of ["100,0 900,0", "900,0 100,0"])
      assert.deepEqual(passesIn(place(BASE, "river", line(drawn))).river.points, line("900,0 100,0"));
  });

  it("has handles unless it is switched off or malformed", () => {
    const forms = (text) => featuresOf(read(text)).map(({ form }) => form);
    const text = place(place(recipeOf("noise"), "lake"), "road");
    assert.deepEqual(forms(text), ["outline", "line"]);
    assert.deepEqual(forms(setKey(text, 1, "enabled", false)), ["line"]);
    assert.deepEqual(forms(setKey(text, 2, "points", [[1], "x"])), ["outline"]);
  });

  it("is moved up, if it is a mask, for an earlier pass to read", () => {
    const text = stroke(place(BASE, "region"), { tool: "paint", layer: "region" });
    const { passes } = read(text);
    assert.deepEqual(masksAfter(passes, 0), ["region"]);
    assert.equal(
      ids(withMaskBefore(text, passes, 0, "region")),
      "region paint noise refine breach flow vegetation ground",
    );
  });
});

describe("a stroke", () => {
  const BASE = recipeOf("noise lake vegetation ground");

  it("is one more line in the last brush, if that has the same settings", () => {
    const first = stroke(BASE, {});
    assert.equal(stroke(first, {}, "5,5"), first.replace("0]],\n", "0]],\n  [[5, 5]],\n"));
  });

  it("starts a new pass otherwise, so that strokes act in their order", () => {
    const text = [{}, { tool: "smooth" }, {}, { radius: 50 }].reduce(
      (each, brush) => stroke(each, brush),
      BASE,
    );
    assert.equal(ids(text), "noise raise smooth raise_2 raise_3 lake vegetation ground");
  });

  it("paints a layer after the pass that writes it", () => {
    const text = stroke(BASE, { tool: "erase", layer: "vegetation" });
    assert.equal(ids(text), "noise lake vegetation erase ground");
    const { tool, into, level } = passesIn(text).erase;
    assert.deepEqual([tool, into, level], ["paint", "vegetation", 0]);
  });
});
