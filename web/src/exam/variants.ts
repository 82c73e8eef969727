// Which numbers of a task may vary, and whether a pupil's answer is right.

import type { Language, PracticeQuestion } from "../solver/protocol";
import { type Exam, wholeNumber } from "./fields";
import { templateOf } from "./rules";

export interface Constant {
  name: string;
  /** The field of the form that it stands for. */
  field?: "goal" | "firstHeap";
  /** The range that is offered. Empty ends leave the constant as it is. */
  from: string;
  to: string;
}

export interface Template {
  rules: string;
  constants: Constant[];
}

/** About half of the goals leave some question without an answer, and 30 must remain. */
const wideRange = (value: bigint): Pick<Constant, "from" | "to"> => ({ from: `${value}`, to: `${2n * value + 120n}` });

export function templateOfExam(exam: Exam, language: Language): Template {
  const [goal = 0n, first = 0n] = [exam.goal, exam.firstHeap].map(wholeNumber);
  const constants: Constant[] = [{ name: "N", field: "goal", ...wideRange(goal) }];
  if (exam.hasTwoHeaps) constants.push({ name: "A", field: "firstHeap", from: `${first}`, to: `${first + 5n}` });
  return { rules: templateOf(exam, language), constants };
}

/** The first constant that is a plain number varies, and the others may. */
export function templateOfRules(rules: string): Template {
  const lines = [...rules.matchAll(/^\s*(?:let|пусть)\s+([\p{L}_][\p{L}\p{N}_]*)\s*=\s*(\d+)\s*(?:#.*)?$/gimu)];
  const constants = lines.map(([, name = "", value = "0"], place) => ({
    name,
    ...(place === 0 ? wideRange(BigInt(value)) : { from: "", to: "" }),
  }));
  return { rules, constants };
}

/** As `--vary` takes it. Null if the constant stays, and undefined if its ends are no range. */
export function rangeOf({ name, from, to }: Constant): string | null | undefined {
  if (from.trim() === "" && to.trim() === "") return null;
  const [least, greatest] = [from, to].map(wholeNumber);
  return least === undefined || greatest === undefined || least > greatest
    ? undefined
    : `${name} in ${least}..${greatest}`;
}

/** Numbers may come in any order, unless they make pairs, or with nothing between them, as on an exam's answer sheet. */
export function isRight(typed: string, { answer, numbers }: Pick<PracticeQuestion, "answer" | "numbers">): boolean {
  const pieces = (text: string): string[] => text.toLowerCase().match(/-?\d+|\p{L}+/gu) ?? [];
  const [given, right] = [pieces(typed), pieces(answer)];
  if (given.length === 1 && numbers.length > 1 && given[0] === right.join("")) return true;
  const inOrder = (list: string[]): string => (answer.includes("(") ? list : [...list].sort()).join(" ");
  return inOrder(given) === inOrder(right);
}
