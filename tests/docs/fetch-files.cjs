// Lets an example that is written for a page run in Node: `fetch` reads from the working folder.
const { readFileSync } = require("node:fs");

globalThis.fetch = async (path) => new Response(readFileSync(path));
