// Colours the rules. The words come from the library.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Vocabulary } from "../solver/protocol";

const STYLE = HighlightStyle.define([
  { tag: tags.heading, class: "token-statement" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.atom, class: "token-name" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.string, class: "token-word" },
  { tag: tags.comment, class: "token-comment" },
]);

function anyOf(phrases: string[]): RegExp {
  const longestFirst = [...phrases].sort((a, b) => b.length - a.length);
  // The Latin names `c` and `b` stay names: only the very spelling counts.
  return new RegExp(`^(?:${longestFirst.join("|")})(?![\\p{L}\\p{N}_])`, "iu");
}

export function highlighting(vocabulary: Vocabulary): Extension {
  const [statement, keyword, name] = [
    anyOf(vocabulary.statements),
    anyOf(vocabulary.keywords),
    anyOf(vocabulary.names),
  ];
  const token = (stream: StringStream): string | null => {
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("[^"]*"|'[^']*'|«[^»]*»|[“„”][^“”"]*[“”"]|‘[^’]*’)/)) return "string";
    if (stream.pos === stream.string.search(/\S/) && stream.match(statement)) return "heading";
    if (stream.match(keyword)) return "keyword";
    if (stream.match(name)) return "atom";
    if (stream.match(/^\d[\d_]*(\.\d+|e\d+)?/)) return "number";
    if (!stream.match(/^[\p{L}_][\p{L}\p{N}_'’]*/u)) stream.next();
    return null;
  };
  const language = StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } });
  return [language, syntaxHighlighting(STYLE)];
}
