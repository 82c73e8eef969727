// The licences of all that a build holds, which must travel with it: node notices.mjs PACKAGE TARGET

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function cargo(...words) {
  return execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 26 });
}

function crates(root, target) {
  const selection = [`--package=${root}`, `--target=${target}`, "--edges=normal,no-proc-macro"];
  const tree = cargo("tree", ...selection, "--prefix=none").split("\n");
  const linked = new Set(tree.map((line) => line.split(" ", 2).join(" ")));
  const { packages, workspace_root } = JSON.parse(cargo("metadata", "--format-version=1", `--filter-platform=${target}`));
  return packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: crate.source ? dirname(crate.manifest_path) : workspace_root }));
}

function npmPackages(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"))), folder }));
}

/** Some packages keep them in a folder `LICENSES`. */
function licenceFiles(folder) {
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|copyright)/i.test(name));
  const within = (name) => readdirSync(join(folder, name)).map((file) => join(name, file));
  return names.flatMap((name) => (statSync(join(folder, name)).isDirectory() ? within(name) : [name]));
}

/** Each licence text once, under the packages that have it. Where MIT is a choice, Apache's long text is left out. */
export function notices(root, target, bundledFiles = []) {
  const holders = new Map();
  for (const { name, license, folder } of [...crates(root, target), ...npmPackages(bundledFiles)]) {
    const files = licenceFiles(folder);
    const hasMit = files.some((file) => /mit/i.test(file));
    const chosen = files.filter((file) => !(hasMit && /apache/i.test(file)));
    const text = chosen.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n");
    holders.set(text, [...(holders.get(text) ?? []), `${name} (${license})`]);
  }
  return [...holders].map(([text, names]) => `== ${names.join(", ")}\n\n${text}`).join("\n\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(notices(...process.argv.slice(2)));
