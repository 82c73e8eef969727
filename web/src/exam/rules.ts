// The rules that the form stands for, and the form that rules stand for.

import type { Language } from "../solver/protocol";
import {
  CLAIMS,
  ENDLESS,
  type Exam,
  type Field,
  faultsOf,
  LABELS,
  PICKS,
  type Question,
  typedRange,
  USUAL_EXAM,
  usualRange,
  wholeNumber,
} from "./fields";

const KEYWORDS = {
  en: {
    let: "let",
    start: "start",
    forS: "for S in",
    moves: "moves",
    win: "win",
    total: "total",
    heap: "heap",
    ask: "ask",
    where: "where",
    min: "min S",
    max: "max S",
    all: "all S",
    twoMin: "min 2 of S",
    count: "count",
    slip: "Vanya wins in 1 after a slip",
    second1: "Vanya wins in 1",
    first2: "Petya wins in 2",
    second2: "Vanya wins in 2",
  },
  ru: {
    let: "пусть",
    start: "старт",
    forS: "для S из",
    moves: "ходы",
    win: "победа",
    total: "всего",
    heap: "куча",
    ask: "вопрос",
    where: "где",
    min: "мин S",
    max: "макс S",
    all: "все S",
    twoMin: "мин 2 из S",
    count: "количество",
    slip: "Ваня выигрывает за 1 после ошибки",
    second1: "Ваня выигрывает за 1",
    first2: "Петя выигрывает за 2",
    second2: "Ваня выигрывает за 2",
  },
} satisfies Record<Language, Record<string, string>>;

const LANGUAGES = Object.keys(KEYWORDS) as Language[];

/** The field that is to blame for an error in each line of the rules. */
export const FIELD_OF_LINE: Record<number, Field> = { 1: "to", 2: "moves", 3: "goal" };

function askLine(label: string, { pick, claim }: Question, language: Language): string {
  const words = KEYWORDS[language];
  return `${words.ask} ${label}: ${words[pick]} ${words.where} ${words[claim]}`;
}

/** `firstHeap` counts only with two heaps. */
function written(exam: Exam, texts: Record<Field, string>, language: Language): string {
  const words = KEYWORDS[language];
  const [heaps, measure] = exam.hasTwoHeaps ? [`${texts.firstHeap}, S`, words.total] : ["S", words.heap];
  return [
    `${words.start}: ${heaps} ${words.forS} ${texts.from}..${texts.to}`,
    `${words.moves}: ${texts.moves}`,
    `${words.win}: ${measure} ${exam.comparison} ${texts.goal}`,
    ...LABELS.map((label) => askLine(label, exam.questions[label], language)),
    "",
  ].join("\n");
}

/** A faulty field is written as `(?)`, so that the rules are never solved as another game. */
function textsOf(exam: Exam): Record<Field, string> {
  const [faults, [from, to]] = [faultsOf(exam), typedRange(exam)];
  const text = (field: Field, value?: bigint | string | null): string => (faults[field] ? "(?)" : `${value ?? ""}`);
  return {
    firstHeap: text("firstHeap", wholeNumber(exam.firstHeap)),
    from: text("from", from),
    to: text("to", to),
    moves: text("moves", exam.moves.trim()),
    goal: text("goal", wholeNumber(exam.goal)),
  };
}

export function rulesOf(exam: Exam, language: Language): string {
  return written(exam, textsOf(exam), language);
}

/** The same with the constants N for the goal and A for the first heap. The range of S is the usual one for them. */
export function templateOf(exam: Exam, language: Language): string {
  const [texts, rest] = [textsOf(exam), exam.hasTwoHeaps ? "N - A" : "N"];
  const constants = [`N = ${texts.goal}`, ...(exam.hasTwoHeaps ? [`A = ${texts.firstHeap}`] : [])];
  const [from, to] = exam.comparison === ">=" ? ["1", `${rest} - 1`] : [`${rest} + 1`, ""];
  const lets = constants.map((constant) => `${KEYWORDS[language].let} ${constant}\n`).join("");
  return lets + written(exam, { ...texts, firstHeap: "A", from, to, goal: "N" }, language);
}

/** Whether the text is the form's own, letter for letter. */
export function isWrittenBy(exam: Exam, rules: string): boolean {
  return LANGUAGES.some((language) => rules === rulesOf(exam, language));
}

/** The form that writes these rules, but for their spaces and comments. */
export function examOf(rules: string): Exam | undefined {
  const lines = rules.split("\n").map((line) => line.replace(/#.*/, "").replace(/\s+/g, " ").trim());
  const statements = lines.filter((line) => line !== "");
  if (statements.length !== 3 + LABELS.length) return undefined;
  return LANGUAGES.map((language) => read(statements, language)).find((exam) => exam);
}

function read([start = "", moves = "", win = "", ...asks]: string[], language: Language): Exam | undefined {
  const words = KEYWORDS[language];
  const heaps = new RegExp(`^${words.start} ?: ?(?:(\\d+) ?, ?)?S ${words.forS} (\\d+) ?\\.\\. ?(\\d*)$`).exec(start);
  const commands = new RegExp(`^${words.moves} ?: ?(.+)$`).exec(moves)?.[1];
  const [, firstHeap, from = "", to = ""] = heaps ?? [];
  const measure = firstHeap === undefined ? words.heap : words.total;
  const [, comparison, goal] = new RegExp(`^${words.win} ?: ?${measure} ?([<>]=) ?(\\d+)$`).exec(win) ?? [];
  const candidates = PICKS.flatMap((pick) => CLAIMS.map((claim) => ({ pick, claim })));
  const questions = LABELS.map((label, place) => [
    label,
    candidates.find((question) => askLine(label, question, language) === asks[place]),
  ]);
  if (!heaps || !commands || !goal || questions.some(([, question]) => !question)) return undefined;
  const exam: Exam = {
    hasTwoHeaps: firstHeap !== undefined,
    firstHeap: firstHeap ?? USUAL_EXAM.firstHeap,
    from,
    to: to || ENDLESS,
    moves: commands,
    comparison: comparison as Exam["comparison"],
    goal,
    questions: Object.fromEntries(questions),
  };
  // An end that is left empty follows the goal.
  const usual = usualRange(exam);
  if (from === `${usual?.[0]}`) exam.from = "";
  if (to === `${usual?.[1] ?? ""}`) exam.to = "";
  return Object.keys(faultsOf(exam)).length === 0 ? exam : undefined;
}
