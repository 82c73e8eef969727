// The TextMate grammar, run by the tokeniser of Visual Studio Code.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { ROOT } from "./files.js";

const read = (path) => readFileSync(new URL(path, ROOT));

await oniguruma.loadWASM(read("web/node_modules/vscode-oniguruma/release/onig.wasm"));
const loadGrammar = async () => JSON.parse(read("editors/vscode/lastmove.tmLanguage.json"));
const grammar = await new textmate.Registry({ onigLib: oniguruma, loadGrammar }).loadGrammar("source.lastmove");

/** Each coloured part of a line, after the first word of its scope. */
function coloured(line) {
  const tokens = grammar.tokenizeLine(line).tokens.filter(({ scopes }) => scopes.length > 1);
  return tokens.map((it) => `${it.scopes.at(-1).split(".")[0]} ${line.slice(it.startIndex, it.endIndex)}`).join(", ");
}

test("the grammar colours rules in both languages", () => {
  assert.equal(
    coloured("moves: -k2 for k2 in 1..heap # any"),
    "storage moves, keyword for, keyword in, constant 1, support heap, comment # any",
  );
  assert.equal(
    coloured('Ходы: заменить ".#" на «##»'),
    'storage Ходы, keyword заменить, string ".#", keyword на, string «##»',
  );
  assert.equal(
    coloured("forbid: opponent's last move # it's"),
    "storage forbid, keyword opponent's last move, comment # it's",
  );
  assert.equal(coloured("let format = 0b101"), "storage let, constant 0b101");
});
