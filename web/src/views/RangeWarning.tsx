// Says when the range of S that was typed into the form cuts an answer off.

import type { JSX } from "preact";
import { ENDLESS, type Exam, typedRange, widened } from "../exam/fields";
import { rulesOf } from "../exam/rules";
import type { AnalysisState } from "../solver/analysis";
import { useRequest } from "../solver/request";
import { useWords } from "../text/words";

const SECONDS = 10;

interface Props {
  exam: Exam;
  shown: AnalysisState;
  onChange(exam: Exam): void;
}

export function RangeWarning({ exam, shown, onChange }: Props): JSX.Element | null {
  const words = useWords();
  const wider = shown.solution && widened(exam);
  const [{ value }] = useRequest("solve", wider && { rules: rulesOf(wider, "en"), seconds: SECONDS });
  const [narrow, wide] = [shown.solution, value].map((solution) => solution?.view[words.language]);
  if (!wider || !narrow || !wide || narrow.stop || wide.stop) return null;
  const changed = wide.answers.filter(({ text }, place) => text !== narrow.answers[place]?.text);
  const [from, to] = typedRange(wider);
  return changed.length === 0 ? null : (
    <p class="notice range row" role="status">
      <span>
        <b>{words.warning}: </b>
        {words.rangeCuts(
          `${from}`,
          `${to ?? ENDLESS}`,
          changed.map(({ label, text }) => `${label}: ${text}`).join("; "),
        )}
      </span>
      <button type="button" onClick={() => onChange(wider)}>
        {words.widenRange}
      </button>
    </p>
  );
}
