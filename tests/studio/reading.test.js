// The page reads a recipe as the engine does, however it is spelt, and says what is wrong in its own terms.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import {
  commandHeights,
  dropFiles,
  exported,
  restartServer,
  sketch,
  stopServer,
  withHills,
} from "./actions.js";
import { launch } from "./browser.js";
import { load } from "./client.js";
import { eventually, HILLS, Tab } from "./page.js";
import { startStudio } from "./server.js";
import { SITE } from "./site.js";

const { httpEngine } = await load("engine/http.ts");
const { recipeFrom, readRecipe, valueIn } = await load("recipe/model.ts");
const { hunksBetween, sameEdit } = await load("recipe/lines.ts");
const { withoutMistake } = await load("recipe/mend.ts");
const { setKey } = await load("recipe/toml.ts");
const { inStudioWords } = await load("state/wording.ts");

const LOOSE = `Seed = 77 # mine

[Terrain]
Size = 64
extent\u00A0=\u20091000,5

# The first shape.
[[Pass]]
Kind = “Noise”
  gain = .4   # rough
base = \u22122.
basis = 'PERLIN'
Enabled = TRUE

[[pass]]
kind = "thermal"
angle = 12,25
`;

describe("the engine's reading", () => {
  let studio;
  let engine;
  let schema;
  before(async () => {
    studio = await startStudio();
    engine = httpEngine(studio.address);
    schema = await engine.schema();
  });
  after(() => studio.close());

  const shown = ({ seed, terrain, inputs, passes }) => ({
    seed,
    terrain,
    inputs: Object.entries(inputs),
    passes: passes.map(({ id, runs, note, kind, values }) => [
      id,
      runs,
      note,
      kind.parameters.map((each) => valueIn(values, each)),
    ]),
  });

  it("leaves each built-in recipe as it is, and gives the values that the gallery takes it to have", async () => {
    for (const { name, text } of schema.recipes) {
      const reading = await engine.parse(text);
      assert.equal(reading.strict, text, name);
      assert.deepEqual(
        shown(recipeFrom(reading, schema.passes)),
        shown(readRecipe(text, schema.passes)),
        name,
      );
    }
  });

  it("lets one line of any spelling be edited, and no other change", async () => {
    for (const typed of [
      LOOSE,
      `\uFEFF${LOOSE.replaceAll("\n", "\r\n")}`,
      LOOSE.replace("mine", "mi\u0007ne"),
    ]) {
      const reading = await engine.parse(typed);
      const { seed, terrain, passes, editable } = recipeFrom(reading, schema.passes);
      assert.deepEqual([seed, terrain, editable], [77, { size: 64, extent: 1000.5 }, true]);
      assert.deepEqual(
        [passes[0].values.gain, passes[0].values.base, passes[0].values.basis],
        [0.4, -2, "perlin"],
      );
      const edited = sameEdit(reading.strict, setKey(reading.strict, 0, "gain", 0.6), typed);
      assert.equal(edited, typed.replace(".4", "0.6"));
    }
  });

  it("names the line of a mistake, and quotes where they are missing", async () => {
    for (const line of [
      "kind = noise",
      'kind = "noise',
      'kind = noise"',
      "kind = ‘noise’",
      "file = 2020.tif",
      "colour = #aabbcc",
      "layers = [wear, flow]",
      "kind = thermal",
    ]) {
      const { error, recipe } = await engine.parse(`seed = 1\n[[pass]]\n${line}\nid = "a"\n`);
      assert.deepEqual([error.line, recipe], [3, undefined], line);
      assert.match(error.message, /quote/, line);
    }
    for (const line of ["gain 0.3", "gain = 0.3.1", "[[pass]"])
      assert.doesNotMatch((await engine.parse(`[[pass]]\n${line}\n`)).error.message, /quote/, line);
  });

  it("lets a mistake be taken back alone", async () => {
    const judge = async (text) => (await engine.parse(text)).error;
    const good = HILLS.replace("250", "300").replace("200", "7");
    for (const [bad, wanted] of [
      [good.replace("angle", "angel"), good],
      [good.replace("= 12", "= 1200"), good],
      [good.replace("angle", "slope = 3\nangle"), good],
      [`${good}\n[[pass]]\nkind = "fil"\nid = "x"\n`, good],
      [`${good}\n[[pass]]\nkind = "fill"\nspeed = 2\n`, `${good}\n[[pass]]\nkind = "fill"\n`],
      [good.replace("seed", "sed").replace("angle", "angel"), good.replace("angle", "angel")],
    ])
      assert.equal(await withoutMistake(HILLS, bad, await judge(bad), judge), wanted);
  });

  it("finds hunks that turn any lines into any others", () => {
    const lists = Array.from({ length: 121 }, (_, n) => [...n.toString(3)].slice(n % 2));
    for (const older of lists) {
      for (const newer of lists) {
        const made = [...older];
        for (const { from, to, lines } of hunksBetween(older, newer).reverse())
          made.splice(from, to - from, ...lines);
        assert.deepEqual(made, newer);
      }
    }
  });

  it("is put in the words of the studio's fields", () => {
    for (const [said, meant] of [
      ["10 m is assumed; set it with --cell", "10 m is assumed; set it with Cell under Terrain"],
      [
        "give its size with --raw-size WxH, or --encoding uint8 if it is",
        "give its size with Raw size under Terrain, or Encoding uint8 if it is",
      ],
      [
        "x needs the input 'map'; give it with -i map=FILE",
        "x needs the input 'map'; give it as Map under Terrain",
      ],
      ["none is given; add -i terrain=FILE", "none is given; choose a Heightmap under Terrain"],
      ["for a map, use `hogback run painted -i FILE`", "for a map, use the Paint tab"],
      ["to stop it, use `--set valleys.youth=0`", "to stop it, use Youth = 0 under Valleys"],
      ["to match, or set terrain.extent=1500", "to match, or set Extent = 1500 under Terrain"],
      ["my --cell.png: unknown key '--size'", "my --cell.png: unknown key '--size'"],
    ])
      assert.equal(inStudioWords(said), meant);
  });
});

describe("a recipe that the command line names", () => {
  it("opens with its typo shown, to be mended and saved", async (test) => {
    const typo = HILLS.replace('"thermal"', "thermal");
    const studio = await startStudio({ files: { "hills.toml": typo }, words: ["hills.toml"] });
    test.after(studio.close);
    const browser = await launch("none");
    test.after(() => browser.close());
    const tab = await Tab.open(browser, studio);
    const alerts = tab.page.getByRole("alert").filter({ hasNotText: "WebGPU" });
    assert.match(await alerts.textContent(), /hills.toml:14: .* quotes/);
    assert.equal(await tab.recipeText(), typo);
    await tab.setRecipe(HILLS);
    await alerts.waitFor({ state: "detached" });
    await tab.keys.press("Control+s");
    await eventually(() => assert.equal(studio.read("hills.toml"), HILLS));
    await tab.close();
    assert.throws(() => studio.command("studio", "missing.toml", "--no-open"), /missing.toml/);
  });
});

describe("a recipe as people type it", () => {
  let studio;
  let tab;
  withHills((...given) => {
    [studio, tab] = given;
  });
  const passes = () => tab.field("Passes").locator(".row-name span").allTextContents();
  const alerts = () => tab.page.getByRole("alert").filter({ hasNotText: "WebGPU" });

  it("has the engine's values in its controls, its export and its edits, with or without the server", async () => {
    await tab.setRecipe(LOOSE);
    assert.deepEqual(await passes(), ["Noise", "Thermal"]);
    assert.equal(await tab.field("Seed").inputValue(), "77");
    assert.ok((await exported(tab, "GeoTIFF")).file("height.tif").equals(commandHeights(studio, LOOSE)));
    await tab.click("New seed");
    const seed = await tab.field("Seed").inputValue();
    const reseeded = LOOSE.replace("Seed = 77", `seed = ${seed}`);
    assert.equal(await tab.recipeText(), reseeded);

    if (SITE) return; // it has no server
    await stopServer(studio, tab);
    await tab.click("Noise");
    assert.equal(await tab.field("Gain value").inputValue(), "0.4");
    await tab.type("Gain value", "0,35");
    const offline = reseeded.replace(".4", "0.35");
    assert.equal(await tab.recipeText(), offline);
    // Only the engine can read this line, so the controls must not guess.
    await tab.setRecipe(offline.replace(`seed = ${seed}`, "SEED = 5"));
    assert.ok(await tab.button("New seed").isDisabled());
    assert.deepEqual(await passes(), ["Noise", "Thermal"]);
    await (await restartServer(studio, tab)).close();
    assert.equal(await tab.field("Seed").inputValue(), "5");
  });

  it("loses only its typo to Undo the change, and then its red notice", async () => {
    const good = HILLS.replace("250", "300").replace("200", "7");
    await tab.setRecipe(good.replace('"thermal"', "thermal"));
    assert.match(await alerts().textContent(), /hills.toml:14: .* quotes/);
    assert.deepEqual(await passes(), ["Noise", "Thermal", "Flow"]);
    await tab.button("Undo the change").click();
    await alerts().waitFor({ state: "detached" });
    assert.equal(await tab.recipeText(), good);

    await dropFiles(tab, { "a.png": sketch(), "b.png": sketch() });
    assert.match(await alerts().textContent(), /one heightmap at a time/);
    await tab.click("New seed");
    assert.equal(await alerts().count(), 0);
  });

  it("is saved by Ctrl+S in Edit as text", async () => {
    await tab.button("Edit as text").click();
    await tab.field("Recipe text").fill(LOOSE);
    await tab.keys.press("Control+s");
    await tab.keys.press("Control+s");
    await tab.page.locator("dialog").getByText("Saved hills.toml").waitFor();
    assert.equal(studio.read("hills.toml"), LOOSE);
    assert.equal(await tab.field("Recipe text").inputValue(), LOOSE);
  });

  it("is offered the pass that Materials needs", async () => {
    await tab.button("Add a pass").click();
    await tab.click("Materials");
    assert.match(await alerts().textContent(), /shape writes concavity/);
    await tab.click("Add Shape");
    assert.deepEqual(await passes(), ["Noise", "Thermal", "Flow", "Shape", "Materials"]);
    assert.equal(await alerts().count(), 0);
  });

  it("is told of a sketch's scale by its fields, and takes its width in metres", async () => {
    await tab.drop("sketch.png", sketch());
    const notes = await tab.page.getByRole("note").filter({ hasText: "sketch.png" }).textContent();
    assert.match(notes, /Cell under Terrain.*Range under Terrain/);
    assert.doesNotMatch(notes, /--/);
    await tab.type("Size value", 101);
    await tab.type("Width", 1500);
    await eventually(async () => assert.match(await tab.text("Status"), /^101 × 81 · 1,500 m/));
    assert.equal(await tab.field("Cell value").inputValue(), "30");
  });
});
