// The answers, who wins which starts, and printing.

import type { ComponentChildren, JSX } from "preact";
import type { Field } from "../exam/fields";
import type { Analysis, AnalysisState } from "../solver/analysis";
import type { AnswerView, Opening, SolutionView } from "../solver/protocol";
import { useWords } from "../text/words";
import { Card, FailureNotice, Prose } from "./parts";

/** A longer answer has a row to itself. */
const SHORT_ANSWER = 16;

type Choose = (opening: Opening, slip?: number) => void;

interface Props {
  analysis: Analysis;
  shown: AnalysisState;
  isStale: boolean;
  formError?: Field;
  doubt?: ComponentChildren;
  onChoose: Choose;
}

function print(hasAnswers: boolean): void {
  const { classList } = document.documentElement;
  classList.toggle("without-answers", !hasAnswers);
  document.querySelector(".restated")?.setAttribute("open", "");
  // A phone prints after `print` has returned.
  addEventListener("afterprint", () => classList.remove("without-answers"), { once: true });
  window.print();
}

export function AnswersCard({ analysis, shown, isStale, formError, doubt, onChoose }: Props): JSX.Element {
  const words = useWords();
  const { solution, failure, activity } = shown;
  const view = solution?.view[words.language];
  const isUnfinished = solution?.isOutOfTime === true;
  const isFaulty = failure !== undefined && "problem" in failure && !failure.problem.isLimit;
  const printing = [true, false].map((hasAnswers) => (
    <button type="button" class="quiet" key={hasAnswers} onClick={() => print(hasAnswers)}>
      {hasAnswers ? words.print : words.printTask}
    </button>
  ));
  return (
    <Card
      name="answers"
      title={view?.answers.length === 0 ? words.answer : words.answers}
      files={view && ["answers.json"]}
      source={analysis}
      action={view && printing}
    >
      <div aria-live="polite">
        {view?.title && <p class="title screen">{view.title}</p>}
        {doubt}
        {view && <Answers view={view} onChoose={onChoose} />}
        {solution && view?.stop && (
          <p class="notice">
            {isUnfinished ? words.soFar(solution.settledCount, solution.startCount) : words.unfinished(view.stop)}
          </p>
        )}
        {view && !isUnfinished && <p class="faint screen">{view.footer.join(" ")}</p>}
        {!view && !failure && <p class="faint">{activity || isStale ? words.solving : words.empty}</p>}
      </div>
      {failure && formError && <p class="notice error">{words.correctField(words[formError])}</p>}
      {failure && !formError && <FailureNotice failure={failure} isEcho={isFaulty} />}
      {failure && !isFaulty && (
        <button type="button" onClick={() => analysis.resume()}>
          {isUnfinished ? words.goOn : words.solveAgain}
        </button>
      )}
    </Card>
  );
}

function Answers({ view, onChoose }: { view: SolutionView; onChoose: Choose }): JSX.Element {
  const words = useWords();
  return (
    <>
      {view.warnings.map((warning) => (
        <p class="notice" key={warning}>
          <b>{words.warning}: </b>
          <Prose text={warning} />
        </p>
      ))}
      <dl>
        {view.answers.map((answer) => (
          <div key={answer.label} class={answer.text.length > SHORT_ANSWER ? "answer long" : "answer"}>
            <dt>{answer.label}</dt>
            <dd class="value">
              <Values answer={answer} onChoose={onChoose} />
            </dd>
            <dd class="faint screen">{answer.question}</dd>
            {answer.takenFrom && <dd class="faint">{answer.takenFrom}</dd>}
          </div>
        ))}
      </dl>
      <div class={view.answers.length === 0 ? "winners leading" : "winners"}>
        {view.winners.map((line) => (
          <Winners key={line} line={line} />
        ))}
      </div>
    </>
  );
}

/** A number that stands for a start opens its strategy. */
function Values({ answer, onChoose }: { answer: AnswerView; onChoose: Choose }): JSX.Element {
  const words = useWords();
  const piece = (text: string): JSX.Element | string => {
    const start = answer.starts.find((it) => it.text === text);
    if (!start) return text;
    const open = (): void => onChoose({ nth: start.nth }, start.slip ?? undefined);
    return (
      <button type="button" class="link" key={text} title={words.showStrategy} onClick={open}>
        {text}
      </button>
    );
  };
  return <>{answer.text.split(/(-?\d+)/).map(piece)}</>;
}

/** Who wins, and after a colon from which starts. */
function Winners({ line }: { line: string }): JSX.Element {
  const colon = line.includes(": ") ? line.lastIndexOf(": ") + 1 : line.length;
  return (
    <p>
      <b>{line.slice(0, colon)}</b>
      {line.slice(colon)}
    </p>
  );
}
