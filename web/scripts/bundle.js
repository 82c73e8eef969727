// Puts the script, the styles and the WebAssembly module into one HTML file: node bundle.js MODULE OUTPUT

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { notices } from "../../scripts/notices.mjs";

const [modulePath, outputPath] = process.argv.slice(2);

async function bundle(entry, define = {}) {
  const options = { bundle: true, minify: true, write: false, metafile: true, charset: "utf8", legalComments: "none" };
  const target = ["chrome109", "firefox115", "safari16.4"];
  const { outputFiles, metafile } = await build({ ...options, target, define, entryPoints: [entry] });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

const worker = await bundle("src/solver/worker.ts");
const script = await bundle("src/main.tsx", { WORKER_SOURCE: JSON.stringify(worker.text) });
const styles = await bundle("src/styles/index.css");
if (/<\/script|<!--/i.test(script.text)) throw new Error("the script would end its own element");

const parts = {
  scriptHash: createHash("sha256").update(script.text).digest("base64"),
  script: script.text,
  styles: styles.text,
  module: gzipSync(readFileSync(modulePath), { level: 9 }).toString("base64"),
  notices: notices("lastmove-page", "wasm32-unknown-unknown", script.inputs)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;"),
};
const page = readFileSync("src/page.template", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync(dirname(outputPath), { recursive: true });
writeFileSync(outputPath, page);
console.log(`web/${outputPath}: ${Buffer.byteLength(page)} bytes`);
