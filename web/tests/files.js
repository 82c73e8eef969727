// The built page and the examples.

import { readFileSync } from "node:fs";

export const ROOT = new URL("../../", import.meta.url);
export const PAGE = new URL("web/dist/lastmove.html", ROOT).href;

export const example = (name) => readFileSync(new URL(`examples/${name}.game`, ROOT), "utf8");
export const link = (rules) => `${PAGE}#rules=${encodeURIComponent(rules)}`;
