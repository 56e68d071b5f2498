// Prints the Khronos validator's findings on a .glb as JSON. usage: node validate.js FILE
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const bytes = new Uint8Array(readFileSync(process.argv[2]));
const report = await validator.validateBytes(bytes, { maxIssues: 20 });
console.log(JSON.stringify(report.issues));
