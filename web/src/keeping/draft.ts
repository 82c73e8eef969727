// What the user has typed and chosen. A tab keeps its own, and a new tab begins with the latest of any.

import { CLAIMS, type Exam, LABELS, PICKS, USUAL_EXAM } from "../exam/fields";
import { examOf, isWrittenBy, rulesOf } from "../exam/rules";
import type { Language } from "../solver/protocol";
import { newEntryId, remember } from "./history";
import { load, store } from "./storage";

const VERSION = 2;

/** Where rules came from. An example's name does not outlast an edit, as a file's does. */
export interface Origin {
  name: string;
  isFile: boolean;
}

export interface Draft {
  rules: string;
  origin: Origin | null;
  /** The entry of the history that follows these rules, once they are edited here. */
  entry: string | null;
  exam: Exam;
  /** Null until the user chooses. */
  language: Language | null;
}

/** Version 1 had no history, but kept the last typed rules that something had replaced. */
interface Stored extends Draft {
  isTyped: boolean;
  replaced: string;
}

export function languageOf(draft: Pick<Draft, "language">): Language {
  const known = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code === "ru" || code === "en");
  return draft.language ?? known ?? "en";
}

/** The form follows any rules that it could have written. */
function withRules(draft: Draft, rules: string): Draft {
  return { ...draft, rules, exam: isWrittenBy(draft.exam, rules) ? draft.exam : (examOf(rules) ?? draft.exam) };
}

/** Rules from elsewhere. */
export function replace(draft: Draft, text: string, origin: Origin | null = null): Draft {
  return { ...withRules(draft, text.replace(/\r\n?/g, "\n")), origin, entry: null };
}

function keepsMostOf(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return 2 * (head + tail) >= before.length;
}

/** Rules that were typed. Typing over the old ones begins other rules. */
export function edit(draft: Draft, rules: string): Draft {
  const isSame = keepsMostOf(draft.rules, rules);
  const origin = isSame && draft.origin?.isFile ? draft.origin : null;
  return { ...withRules(draft, rules), origin, entry: (isSame && draft.entry) || newEntryId() };
}

/** The rules of a changed form. */
export function fill(draft: Draft, exam: Exam): Draft {
  const entry = (isWrittenBy(draft.exam, draft.rules) && draft.entry) || newEntryId();
  return { ...draft, rules: rulesOf(exam, languageOf(draft)), origin: null, entry, exam };
}

function isExam(stored: Exam | undefined): stored is Exam {
  const hasFields = Object.entries(USUAL_EXAM).every(([key, it]) => typeof stored?.[key as keyof Exam] === typeof it);
  const questions = LABELS.map((label) => stored?.questions?.[label]);
  return hasFields && questions.every((it) => it && PICKS.includes(it.pick) && CLAIMS.includes(it.claim));
}

export function loadDraft(): Draft {
  const read = (area: "localStorage" | "sessionStorage"): Partial<Stored> | undefined =>
    load<Stored>(area, "draft", [1, VERSION]);
  const stored = read("sessionStorage") ?? read("localStorage") ?? {};
  const language = stored.language === "en" || stored.language === "ru" ? stored.language : null;
  const exam = isExam(stored.exam) ? stored.exam : USUAL_EXAM;
  const rules = typeof stored.rules === "string" ? stored.rules : rulesOf(exam, languageOf({ language }));
  for (const text of [stored.replaced, stored.isTyped && rules]) {
    if (typeof text === "string") remember(newEntryId(), text);
  }
  const origin = typeof stored.origin?.name === "string" ? stored.origin : null;
  // Another tab may be editing the same rules, so this one takes a new entry.
  return { rules, origin, entry: null, exam, language };
}

/** Says whether the browser took it. */
export function saveDraft({ entry, ...draft }: Draft): boolean {
  if (entry) remember(entry, draft.rules);
  store("sessionStorage", "draft", VERSION, draft);
  return store("localStorage", "draft", VERSION, draft);
}
