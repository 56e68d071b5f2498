import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { startStudio } from "./server.js";

const SECRET = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n";

describe("the server's guard", () => {
  let studio;
  let secret;
  before(async () => {
    studio = await startStudio({ files: { "own.asc": SECRET } });
    secret = join(studio.outside, "secret.asc");
    writeFileSync(secret, SECRET);
    symlinkSync(secret, studio.path("link.asc"));
    symlinkSync(studio.outside, studio.path("door"));
    symlinkSync(join(studio.outside, "new.toml"), studio.path("dangling.toml"));
  });
  after(() => studio.close());

  function ask(route, { method = "POST", body = {}, headers = {}, query = {}, token = studio.token } = {}) {
    const bytes = method === "GET" ? "" : typeof body === "string" ? body : JSON.stringify(body);
    const path = `${route}?${new URLSearchParams(token === null ? query : { token, ...query })}`;
    const length = headers["Transfer-Encoding"] ? {} : { "Content-Length": Buffer.byteLength(bytes) };
    return new Promise((resolve, reject) => {
      const options = {
        host: "127.0.0.1",
        port: studio.port,
        agent: false,
        method,
        path,
        headers: { ...length, ...headers },
      };
      const call = request(options, async (reply) => {
        let text = "";
        for await (const piece of reply) text += piece;
        call.destroy();
        resolve({ status: reply.statusCode, headers: reply.headers, text });
      });
      call.on("error", reject).end(bytes);
    });
  }
  const status = async (...words) => (await ask(...words)).status;
  const run = async (text) =>
    (await ask("/api/land", { body: { name: "r", text: `format = 1\n${text}` } })).text;
  const upload = (query, more) =>
    ask("/api/upload", { method: "PUT", body: "x", query: { batch: "ab", ...query }, ...more });

  it("listens on loopback only", () => {
    const port = studio.port.toString(16).toUpperCase().padStart(4, "0");
    const tables = ["/proc/net/tcp", "/proc/net/tcp6"]
      .filter(existsSync)
      .map((file) => readFileSync(file, "utf8"));
    const listening = [...tables.join("").matchAll(new RegExp(`(\\w+):${port} 0+:0000 0A`, "g"))];
    assert.deepEqual(
      listening.map((match) => match[1]),
      ["0100007F"],
    );
  });

  it("answers its own page, which may load nothing from elsewhere", async () => {
    const page = await ask("/", { method: "GET" });
    assert.equal(page.status, 200);
    assert.match(page.headers["content-security-policy"], /default-src 'self'/);
    for (const host of [`127.0.0.1:${studio.port}`, `localhost:${studio.port}`])
      assert.equal(await status("/api/ping", { headers: { Host: host, Origin: `http://${host}` } }), 200);
  });

  it("refuses a wrong Host", async () => {
    for (const Host of [
      `other.invalid:${studio.port}`,
      `127.0.0.1.other.invalid:${studio.port}`,
      "127.0.0.1:1",
      "localhost",
    ]) {
      assert.equal(await status("/api/ping", { headers: { Host } }), 403, Host);
      assert.equal(await status("/", { method: "GET", headers: { Host } }), 403, Host);
    }
  });

  it("refuses a foreign Origin, and does nothing for it", async () => {
    for (const Origin of [
      "http://other.invalid",
      "null",
      "http://127.0.0.1:1",
      `https://127.0.0.1:${studio.port}`,
    ])
      assert.equal(
        await status("/api/save", { headers: { Origin }, body: { name: "a.toml", text: "" } }),
        403,
        Origin,
      );
    assert.ok(!existsSync(studio.path("a.toml")));
  });

  it("refuses a missing or wrong token, and does not give the right one away", async () => {
    for (const token of [null, "", "0".repeat(32), studio.token.slice(1), `${studio.token}0`]) {
      for (const [route, method] of [
        ["/", "GET"],
        ["/main.js", "GET"],
        ["/api/schema", "POST"],
        ["/api/upload", "PUT"],
      ]) {
        const reply = await ask(route, { method, token });
        assert.equal(reply.status, 401, `${route} with ${token}`);
        assert.ok(!reply.text.includes(studio.token));
      }
    }
  });

  it("reads no file outside the workspace", async () => {
    assert.equal((await ask("/api/read", { body: { file: "own.asc" } })).text, SECRET);
    assert.match(await run('[terrain]\nfile = "own.asc"'), /"type":"land"/);
    for (const file of ["../secret.asc", secret, "link.asc", "door/secret.asc", "none/../door/secret.asc"]) {
      assert.equal(await status("/api/read", { body: { file } }), 403, file);
      assert.match(await run(`[terrain]\nfile = "${file}"`), /outside the workspace/, file);
      assert.match(
        await run(`[inputs]\na = "${file}"\n[[pass]]\nkind = "import"\ninto = "x"\nfile = "a"`),
        /outside the workspace/,
        file,
      );
      assert.match(
        await run(`[[pass]]\nkind = "import"\ninto = "x"\nfile = "${file}"`),
        /outside the workspace/,
        file,
      );
    }
  });

  it("writes no file outside the workspace", async () => {
    for (const name of ["../new.toml", join(studio.outside, "new.toml"), "door/new.toml"]) {
      assert.equal(await status("/api/save", { body: { name, text: "", replace: true } }), 403, name);
      assert.equal((await upload({ name })).status, 403, name);
    }
    assert.equal(
      await status("/api/save", { body: { name: "dangling.toml", text: "", replace: true } }),
      403,
    );
    assert.equal((await upload({ name: "new.toml", batch: "../../.." })).status, 403);
    assert.deepEqual(readdirSync(studio.outside).sort(), ["secret.asc", "workspace"]);
  });

  it("saves over nothing but a recipe", async () => {
    assert.equal(await status("/api/save", { body: { name: "own.asc", text: "", replace: true } }), 400);
    assert.equal(studio.read("own.asc"), SECRET);
  });

  it("saves over a recipe that has a byte-order mark, unless it has changed", async () => {
    writeFileSync(studio.path("marked.toml"), Buffer.from("\uFEFFseed = 1\r\n", "utf16le"));
    const save = (known) => status("/api/save", { body: { name: "marked.toml", text: "seed = 3", known } });
    assert.equal(await save("seed = 2\r\n"), 409);
    assert.equal(await save("seed = 1\r\n"), 200);
    assert.equal(studio.read("marked.toml"), "seed = 3");
  });

  it("refuses an oversized upload from its header alone, and names the limit", async () => {
    assert.equal((await upload({ name: "small.png" })).status, 200);
    const reply = await upload({ name: "big.png" }, { body: "", headers: { "Content-Length": 1e9 + 1 } });
    assert.equal(reply.status, 413);
    assert.match(reply.text, /1 GB/);
    assert.equal(
      (await upload({ name: "big.png" }, { headers: { "Transfer-Encoding": "chunked" } })).status,
      411,
    );
    assert.equal(await status("/api/land", { body: "", headers: { "Content-Length": 6e6 } }), 413);
    assert.match(await run("#".repeat(1e6)), /limit of 1 MB/);
    assert.deepEqual(readdirSync(studio.path(".hogback/1/ab")), ["small.png"]);
  });

  it("answers a request that makes no sense with an error, and lives on", async () => {
    const routes = [
      "parse",
      "save",
      "read",
      "keep",
      "land",
      "layer",
      "points",
      "close-up",
      "card",
      "export",
      "rain/open",
      "rain/shower",
      "rain/keep",
    ];
    const bodies = [
      "",
      "{",
      "[]",
      "null",
      "[".repeat(1e5),
      '{"name":1,"text":[],"file":null,"plot":{}}',
      '{"name":"\\u0000"}',
    ];
    for (const route of routes) {
      for (const body of bodies) {
        const reply = await ask(`/api/${route}`, { body });
        assert.ok(
          reply.status === 400 || reply.text.includes('"status":400'),
          `${route} ${body.slice(0, 40)}: ${reply.text}`,
        );
      }
    }
    assert.match(await run("[terrain]\nsize = 40000"), /32,?769/);
    assert.equal(await status("/api/ping"), 200);
  });

  it("says so when its port is taken", () => {
    assert.throws(
      () => studio.command("studio", "--no-open", "--port", studio.port),
      (error) => error.status === 2 && /in use/.test(error.stderr),
    );
  });
});
