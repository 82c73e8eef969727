// What the user has typed and chosen: kept in the browser, and carried by links.

import { CLAIMS, type Exam, LABELS, PICKS, rulesOf, USUAL_EXAM } from "./exam";
import type { Language } from "./solver/protocol";

const KEY = "lastmove.draft";
const VERSION = 1;
const LINK_MARK = "#rules=";

export interface Draft {
  rules: string;
  /** Whether the rules were typed here, and so may exist nowhere else. */
  isTyped: boolean;
  /** The last typed rules that something replaced. */
  replaced: string;
  exam: Exam;
  /** Null until the user chooses. */
  language: Language | null;
}

export function languageOf(draft: Pick<Draft, "language">): Language {
  const known = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code === "ru" || code === "en");
  return draft.language ?? known ?? "en";
}

/** Other rules in the editor. Typed ones can be brought back. */
export function replace(draft: Draft, text: string): Draft {
  const rules = text.replace(/\r\n?/g, "\n");
  if (rules === draft.rules) return draft;
  const isWorthKeeping = draft.isTyped && draft.rules.trim() !== "";
  return { ...draft, rules, isTyped: false, replaced: isWorthKeeping ? draft.rules : draft.replaced };
}

function isExam(stored: Exam | undefined): stored is Exam {
  const hasFields = Object.entries(USUAL_EXAM).every(([key, it]) => typeof stored?.[key as keyof Exam] === typeof it);
  const questions = LABELS.map((label) => stored?.questions?.[label]);
  return hasFields && questions.every((it) => it && PICKS.includes(it.pick) && CLAIMS.includes(it.claim));
}

export function loadDraft(): Draft {
  let stored: Partial<Draft> = {};
  try {
    const parsed = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (parsed.version === VERSION) stored = parsed;
  } catch {
    // Storage is switched off or holds rubbish: begin afresh.
  }
  const language = stored.language === "en" || stored.language === "ru" ? stored.language : null;
  const exam = isExam(stored.exam) ? stored.exam : USUAL_EXAM;
  const rules = typeof stored.rules === "string" ? stored.rules : rulesOf(exam, languageOf({ language }));
  const replaced = typeof stored.replaced === "string" ? stored.replaced : "";
  return { rules, isTyped: stored.isTyped === true, replaced, exam, language };
}

/** Says whether the browser took it. */
export function saveDraft(draft: Draft): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...draft }));
    return true;
  } catch {
    return false;
  }
}

export function linkTo(rules: string): string {
  // Messengers leave a closing bracket or a full stop out of a link, and read `*` as emphasis.
  const escaped = (letter: string): string => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = encodeURIComponent(rules.replace(/\p{Surrogate}/gu, "\ufffd")).replace(/[!'()*~]|\.$/g, escaped);
  return `${location.href.split("#")[0]}${LINK_MARK}${encoded}`;
}

/** The rules in the page's address: undefined if there are none, null if they are damaged. */
export function linkedRules(): string | null | undefined {
  if (!location.hash.startsWith(LINK_MARK)) return undefined;
  try {
    return decodeURIComponent(location.hash.slice(LINK_MARK.length)).replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}

/** An address with other rules than the editor's would replace them at the next reload. */
export function dropStaleLink(rules: string): void {
  const linked = linkedRules();
  if (typeof linked === "string" && linked !== rules) history.replaceState(null, "", location.href.split("#")[0]);
}
