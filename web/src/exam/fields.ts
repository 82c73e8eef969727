// The form's fields, and what they say as people fill them in.

export const PICKS = ["min", "max", "all", "twoMin", "count"] as const;
export const CLAIMS = ["slip", "second1", "first2", "second2"] as const;
export const LABELS = ["19", "20", "21"] as const;
export const FIELDS = ["firstHeap", "from", "to", "moves", "goal"] as const;
export const ENDLESS = "∞";

export type Field = (typeof FIELDS)[number];
export type Fault = "notWhole" | "noMoves" | "joinedMoves" | "emptyRange" | "overAtStart";

export interface Question {
  pick: (typeof PICKS)[number];
  claim: (typeof CLAIMS)[number];
}

export interface Exam extends Record<Field, string> {
  hasTwoHeaps: boolean;
  comparison: ">=" | "<=";
  questions: Record<(typeof LABELS)[number], Question>;
}

/** From the demonstration paper of 2022. */
export const USUAL_EXAM: Exam = {
  hasTwoHeaps: false,
  firstHeap: "7",
  from: "",
  to: "",
  moves: "+1, *2",
  comparison: ">=",
  goal: "29",
  questions: {
    19: { pick: "min", claim: "second1" },
    20: { pick: "all", claim: "first2" },
    21: { pick: "min", claim: "second2" },
  },
};

/** The least and the greatest S. Null is no greatest. */
export type Range = [from: bigint, to: bigint | null];

/** Reads `77`, `77.` at the end of a sentence, `1 000`, `1e6` and `10^6`. */
export function wholeNumber(typed: string): bigint | undefined {
  const text = typed.trim().replace(/\.$/, "");
  if (/^(\d+|\d{1,3}(\s\d{3})+)$/.test(text)) return BigInt(text.replace(/\s/g, ""));
  const [, base = "", sign, power = ""] = /^(\d+) ?(e|\^|\*\*) ?(\d\d?)$/i.exec(text) ?? [];
  if (sign === undefined) return undefined;
  return /e/i.test(sign) ? BigInt(base) * 10n ** BigInt(power) : BigInt(base) ** BigInt(power);
}

/** The range that such tasks print: up to the goal, or down to it. */
export function usualRange(exam: Exam): Range | undefined {
  const [goal, other] = [wholeNumber(exam.goal), exam.hasTwoHeaps ? wholeNumber(exam.firstHeap) : 0n];
  if (goal === undefined || other === undefined) return undefined;
  const rest = goal - other;
  return exam.comparison === ">=" ? [1n, rest - 1n] : [rest < 0n ? 1n : rest + 1n, null];
}

/** An empty end is the usual one, and an end that is no number is undefined. */
export function typedRange(exam: Exam): Partial<Range> {
  const [from, to] = usualRange(exam) ?? [1n, null];
  const isEndless = /^\+?(∞|inf(inity)?|oo|бесконечност[ьи])$/i.test(exam.to.trim());
  return [
    exam.from.trim() === "" ? from : wholeNumber(exam.from),
    isEndless ? null : exam.to.trim() === "" ? to : wholeNumber(exam.to),
  ];
}

/** The same task with the usual range's starts too, if its own range leaves any out. */
export function widened(exam: Exam): Exam | undefined {
  const [[from, to], usual] = [typedRange(exam), usualRange(exam)];
  if (from === undefined || to === undefined || !usual) return undefined;
  const [cutsBelow, cutsAbove] = [from > usual[0], to !== null && (usual[1] === null || to < usual[1])];
  if (!cutsBelow && !cutsAbove) return undefined;
  return { ...exam, from: cutsBelow ? "" : exam.from, to: cutsAbove ? "" : exam.to };
}

/** `+1*2` and `*2+1`, which the rules language reads as one move each. */
const JOINED_MOVES = /(^|[,;\s])[-+*/:xх×÷·]+\d+([-+*:xх×÷·]|\/\/?)\d/i;

export function faultsOf(exam: Exam): Partial<Record<Field, Fault>> {
  const faults: Partial<Record<Field, Fault>> = {};
  const [[from, to], usual] = [typedRange(exam), usualRange(exam)];
  if (exam.hasTwoHeaps && wholeNumber(exam.firstHeap) === undefined) faults.firstHeap = "notWhole";
  if (from === undefined) faults.from = "notWhole";
  if (to === undefined) faults.to = "notWhole";
  if (exam.moves.trim() === "") faults.moves = "noMoves";
  if (JOINED_MOVES.test(exam.moves) && !/->|\(/.test(exam.moves)) faults.moves = "joinedMoves";
  if (wholeNumber(exam.goal) === undefined) faults.goal = "notWhole";
  if (usual && usual[1] !== null && usual[1] < 1n) faults.goal = "overAtStart";
  else if (from !== undefined && typeof to === "bigint" && from > to) {
    faults[exam.to.trim() === "" ? "from" : "to"] = "emptyRange";
  }
  return faults;
}
