// The form's fields, and the rules that they stand for.

import type { Language } from "./solver/protocol";

export const PICKS = ["min", "max", "all", "twoMin", "count"] as const;
export const CLAIMS = ["slip", "second1", "first2", "second2"] as const;
export const LABELS = ["19", "20", "21"] as const;

export interface Question {
  pick: (typeof PICKS)[number];
  claim: (typeof CLAIMS)[number];
}

export interface Exam {
  hasTwoHeaps: boolean;
  firstHeap: string;
  from: string;
  to: string;
  moves: string;
  comparison: ">=" | "<=";
  goal: string;
  questions: Record<(typeof LABELS)[number], Question>;
}

export const USUAL_EXAM: Exam = {
  hasTwoHeaps: true,
  firstHeap: "7",
  from: "",
  to: "",
  moves: "+1, *2",
  comparison: ">=",
  goal: "77",
  questions: {
    19: { pick: "min", claim: "slip" },
    20: { pick: "all", claim: "first2" },
    21: { pick: "min", claim: "second2" },
  },
};

const KEYWORDS = {
  en: {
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

/** What an empty end of S's range stands for: the range that such tasks print, up to the goal or down to it. */
export function usualRange(exam: Exam): [from: string, to: string] {
  const [goal, other] = [exam.goal.trim(), exam.hasTwoHeaps ? exam.firstHeap.trim() : "0"];
  if (![goal, other].every((text) => /^\d+$/.test(text))) return ["1", ""];
  const rest = BigInt(goal) - BigInt(other);
  return exam.comparison === ">=" ? ["1", `${rest - 1n}`] : [`${rest < 0n ? 1n : rest + 1n}`, ""];
}

export function rulesOf(exam: Exam, language: Language): string {
  const words = KEYWORDS[language];
  const [from, to] = usualRange(exam);
  const heaps = exam.hasTwoHeaps ? `${exam.firstHeap.trim()}, S` : "S";
  const question = (label: (typeof LABELS)[number]): string => {
    const { pick, claim } = exam.questions[label];
    return `${words.ask} ${label}: ${words[pick]} ${words.where} ${words[claim]}`;
  };
  return [
    `${words.start}: ${heaps} ${words.forS} ${exam.from.trim() || from}..${exam.to.trim() || to}`,
    `${words.moves}: ${exam.moves.trim()}`,
    `${words.win}: ${exam.hasTwoHeaps ? words.total : words.heap} ${exam.comparison} ${exam.goal.trim()}`,
    ...LABELS.map(question),
    "",
  ].join("\n");
}
