// Files for the user. A result's file says in its name and its content which game it shows.

import type { Words } from "./text/words";

const TYPES: Record<string, string> = { svg: "image/svg+xml", csv: "text/csv", json: "application/json" };
const KEPT_MILLISECONDS = 60_000;
const MAX_STEM = 50;
const MAX_QUOTED_LINES = 20;
const MAX_QUOTED_COLUMNS = 120;
const BYTE_ORDER_MARK = "\ufeff";

export interface Game {
  rules: string;
  /** The file or the example that the rules came from. */
  name?: string;
}

export function download(name: string, text: string): void {
  // Some browsers add `.txt` to the name of plain text.
  const type = TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MILLISECONDS);
}

/** The lines that say what the game is: no comments and no questions. */
export function statements(rules: string): string[] {
  const lines = rules.split("\n").map((line) =>
    line
      .replace(/(^|\s)#.*/, "")
      .replace(/\p{Cc}/gu, " ")
      .trim(),
  );
  return lines.filter((line) => line !== "" && !/^(ask|вопрос)[\s:]/i.test(line));
}

function slug(text: string): string {
  const signs = text.replaceAll("*", "x").replace(/\/+/g, "÷").replace(/>=/g, "≥").replace(/<=/g, "≤");
  return (signs.match(/[-+÷≥≤\p{L}\p{N}]+/gu) ?? []).join("_");
}

/** What the game's files are called, without an extension. */
export function stemOf({ rules, name }: Game, words: Words): string {
  if (name) return name.replace(/\.[^.]*$/, "");
  // `7, S for S in 1..69` is too long, and its range seldom tells games apart.
  const values = statements(rules).map((line) => line.replace(/^[^:]*:|\s(for|для)\s.*/g, ""));
  return [...slug([words.game, ...values].join(" "))].slice(0, MAX_STEM).join("").replace(/_$/, "");
}

/** `part` tells the file from the game's others of its kind. */
export function downloadResult(file: string, text: string, game: Game, words: Words, part = ""): void {
  const [kind = "", extension = ""] = file.split(".");
  const name = [stemOf(game, words), words.files[kind] ?? kind, slug(part).slice(0, MAX_STEM)].filter(Boolean);
  const label = { svg: labelledSvg, csv: labelledCsv, json: labelledJson }[extension];
  download(`${name.join("_")}.${extension}`, label?.(text, game.rules, words) ?? text);
}

function quoted(rules: string): string[] {
  const lines = statements(rules).map((line) => [...line]);
  const shown = lines.map((line) => line.slice(0, MAX_QUOTED_COLUMNS).join("") + (line[MAX_QUOTED_COLUMNS] ? "…" : ""));
  return shown.length > MAX_QUOTED_LINES ? [...shown.slice(0, MAX_QUOTED_LINES), "…"] : shown;
}

/** The rules go below the picture. */
function labelledSvg(text: string, rules: string): string {
  const [margin, lineHeight, letterWidth] = [20, 17, 7.3];
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const [width = 0, height = 0] = (svg.getAttribute("viewBox") ?? "").split(" ").slice(2).map(Number);
  const element = (name: string, attributes: Record<string, string | number>): Element => {
    const made = svg.ownerDocument.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, `${value}`);
    return made;
  };
  const lines = quoted(rules);
  for (const [place, line] of lines.entries()) {
    const look = { "font-family": "monospace", "font-size": 12, fill: "#444" };
    svg.appendChild(element("text", { x: margin, y: height + (place + 0.5) * lineHeight, ...look })).textContent = line;
  }
  const size = {
    width: Math.ceil(Math.max(width, ...lines.map((line) => line.length * letterWidth + 2 * margin))),
    height: height + lines.length * lineHeight + margin / 2,
  };
  svg.querySelector("title")?.after(element("rect", { ...size, fill: "#fff" }));
  for (const [key, value] of Object.entries({ ...size, viewBox: `0 0 ${size.width} ${size.height}` })) {
    svg.setAttribute(key, `${value}`);
  }
  return new XMLSerializer().serializeToString(svg);
}

/** The headings are translated, and the rules head a last, empty column. No cell has a line break. */
function labelledCsv(text: string, rules: string, words: Words): string {
  const [header = "", ...rows] = text.replace(BYTE_ORDER_MARK, "").trimEnd().split(/\r?\n/);
  const separator = header.includes(";") ? ";" : ",";
  const translated = (name: string): string =>
    name.replace(/^[a-z_]+/, (word) => (Object.hasOwn(words.columns, word) && words.columns[word]) || word);
  const label = `"${words.rules}: ${quoted(rules).join(" | ").replaceAll('"', '""')}"`;
  const headings = [...header.split(separator).map(translated), label].join(separator);
  const sheet = `${[headings, ...rows.map((row) => row + separator)].join("\n")}\n`;
  // Excel needs the mark to read anything but ASCII.
  return /[^\p{ASCII}]/u.test(sheet) ? BYTE_ORDER_MARK + sheet : sheet;
}

/** Parsing it would round large numbers. */
function labelledJson(text: string, rules: string): string {
  return text.replace("{", () => `{"rules":${JSON.stringify(rules)},`);
}
