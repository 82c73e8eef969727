// The bar at the foot of the window: progress and Stop, or on a phone the answers in brief.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Field } from "../exam/fields";
import type { AnalysisState } from "../solver/analysis";
import type { Activity } from "../solver/store";
import { useWords, type Words } from "../text/words";
import { describe, headline } from "./parts";

/** Work that is done sooner needs no bar. */
const QUIET_MILLISECONDS = 200;

interface Props {
  activity?: Activity;
  shown?: AnalysisState;
  formError?: Field;
  onStop(): void;
}

function brief({ solution, failure }: AnalysisState, words: Words): string[] {
  if (failure) return [[headline(failure, words), describe(failure, words)].filter(Boolean).join(": ")];
  const view = solution?.view[words.language];
  const answers = view?.answers.map(({ label, text }) => `${label}: ${text}`) ?? [];
  return answers.length > 0 ? answers : (view?.winners.slice(0, 1) ?? []);
}

export function StatusBar({ activity, shown, formError, onStop }: Props): JSX.Element | null {
  const words = useWords();
  const [now, setNow] = useState(0);
  const [areResultsInSight, setResultsInSight] = useState(true);
  const isWorking = activity !== undefined;

  useEffect(() => {
    const timer = isWorking ? setInterval(() => setNow(performance.now()), QUIET_MILLISECONDS) : undefined;
    return () => clearInterval(timer);
  }, [isWorking]);
  useEffect(() => {
    const hear: IntersectionObserverCallback = (entries) => setResultsInSight(entries.at(-1)?.isIntersecting ?? true);
    const observer = new IntersectionObserver(hear, { rootMargin: "100% 0px -25% 0px" });
    observer.observe(document.querySelector(".results") ?? document.body);
    return () => observer.disconnect();
  }, []);

  if (activity && now - activity.since >= QUIET_MILLISECONDS) {
    const { kind, since } = activity;
    const solution = kind === "solve" ? shown?.solution : undefined;
    const isCounted = solution !== undefined && solution.startCount > 1;
    const progress = isCounted ? { done: solution.settledCount, total: solution.startCount } : activity.progress;
    const doing = kind === "table" ? words.tabulating : words.solving;
    return (
      <div class="bar">
        <span role="status">{doing}</span>
        {progress?.total && progress.done ? (
          <progress key="known" aria-label={doing} max={progress.total} value={progress.done} />
        ) : (
          <progress key="unknown" aria-label={doing} />
        )}
        {isCounted && <span class="count">{words.countOf(solution.settledCount, solution.startCount)}</span>}
        <span class="elapsed">{words.seconds(Math.floor((now - since) / 1000))}</span>
        <button type="button" class="primary" onClick={onStop}>
          {words.stop}
        </button>
      </div>
    );
  }
  const items = formError ? [words.correctField(words[formError])] : shown && brief(shown, words);
  return items?.length && !areResultsInSight ? (
    <button
      type="button"
      class="bar brief"
      title={words.toResults}
      onClick={() => document.querySelector(".results")?.scrollIntoView()}
    >
      <span class="items">
        {items.map((item) => (
          <span key={item}>{item}</span>
        ))}
      </span>
      ↓
    </button>
  ) : null;
}
