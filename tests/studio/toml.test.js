import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { load } from "./client.js";
import { ROOT } from "./server.js";

const { deletePass, insertPass, movePass, readToml, setKey } = await load("recipe/toml.ts");

const TEXT =
  'format = 1\n\n# Hills.\n[[pass]]\nkind = "noise" # why\nrelief = 5 # metres\n\n[[pass]]\nkind = "flow"';
const kinds = (text) => readToml(text).pass.map((pass) => pass.kind);

describe("edits to a recipe's text", () => {
  it("change one value and keep the comments", () => {
    assert.equal(setKey(TEXT, 0, "relief", 7.5), TEXT.replace("= 5", "= 7.5"));
    assert.equal(setKey(TEXT, 1, "enabled", false), `${TEXT}\nenabled = false\n`);
    assert.equal(setKey(TEXT, 0, "relief"), TEXT.replace("relief = 5 # metres\n", ""));
  });

  it("move a pass with its comment", () => {
    assert.match(movePass(TEXT, 0, 1), /"flow"\n\n# Hills.\n\[\[pass\]\]\nkind = "noise"/);
    assert.deepEqual(kinds(deletePass(TEXT, 0)), ["flow"]);
    assert.deepEqual(kinds(insertPass(TEXT, 1, { kind: "fill" })), ["noise", "fill", "flow"]);
  });

  it("keep Windows line ends", () => {
    const edited = insertPass(setKey(TEXT.replaceAll("\n", "\r\n"), "terrain", "size", 64), 2, {
      kind: "fill",
    });
    assert.doesNotMatch(edited, /[^\r]\n/);
    assert.equal(readToml(edited).terrain.size, 64);
  });

  it("work on inline tables and dotted keys", () => {
    const inline = 'terrain.size = 64\npass = [{ kind = "noise" }, { kind = "flow" }]\n';
    const read = readToml(setKey(setKey(inline, 1, "id", "x"), "terrain", "extent", 9));
    assert.deepEqual(read, {
      terrain: { size: 64, extent: 9 },
      pass: [{ kind: "noise" }, { kind: "flow", id: "x" }],
    });
  });

  it("write any file name so that it reads back", () => {
    const name = 'a "b"\\ #ü\n.png';
    assert.equal(readToml(setKey(TEXT, "terrain", "file", name)).terrain.file, name);
  });

  it("lose nothing of a built-in recipe", () => {
    for (const file of readdirSync(`${ROOT}recipes`)) {
      const text = readFileSync(`${ROOT}recipes/${file}`, "utf8");
      const last = readToml(text).pass.length - 1;
      const back = movePass(movePass(text, 0, last), last, 0);
      assert.deepEqual(readToml(back), readToml(text), file);
      assert.deepEqual(back.match(/#.*/g)?.sort(), text.match(/#.*/g)?.sort(), file);
    }
  });
});
