// Answers first, then the rules in words, the table, the chosen start and the nim values.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Analysis, AnalysisState } from "../solver/analysis";
import type { Paragraph, SolutionView, Value } from "../solver/protocol";
import type { Study, StudyState } from "../solver/study";
import { useWords } from "../text/words";
import { Card, type Exporter, FailureNotice, Prose, Scroller } from "./parts";
import { StrategyCard } from "./StrategyCard";
import { TableCard } from "./TableCard";
import { ValuesCard } from "./ValuesCard";

interface Props {
  analysis: Analysis;
  shown: AnalysisState;
  study: Study;
  studied: StudyState;
  /** The editor has moved on from these results. */
  isStale: boolean;
}

export function Results({ analysis, shown, study, studied, isStale }: Props): JSX.Element {
  const words = useWords();
  const { rules, restatement, solution, nim, values, failure, activity } = shown;
  const view = solution?.view[words.language];
  const isPreview = solution?.isOutOfTime === true;
  const isFaulty = failure !== undefined && "problem" in failure && !failure.problem.isLimit;

  const isLoneStart = solution?.startCount === 1 && !solution.view.en.stop;
  useEffect(() => {
    if (isLoneStart && rules === analysis.state.rules) void study.open({ rules, opening: { nth: 0 } });
  }, [isLoneStart, rules, analysis, study]);

  const choose = async (cell?: number): Promise<void> => {
    const opening = cell === undefined ? { value: { nth: 0 } } : await analysis.opening(cell);
    if ("value" in opening) await study.open({ rules, opening: opening.value, cell });
  };

  return (
    <section class="results" aria-label={words.results} aria-busy={isStale || activity !== undefined} inert={isStale}>
      <Card
        name="answers"
        title={view?.answers.length === 0 ? words.answer : words.answers}
        files={view && !isPreview && !failure ? ["answers.json"] : []}
        source={analysis}
      >
        <div aria-live="polite">
          {view && <Answers view={view} isPreview={isPreview} />}
          {!view && !failure && <p class="faint">{activity || isStale ? words.solving : words.empty}</p>}
        </div>
        {failure && <FailureNotice failure={failure} isEcho={isFaulty} />}
        {failure && !isFaulty && (
          <button type="button" onClick={() => analysis.solve(rules)}>
            {words.solveAgain}
          </button>
        )}
      </Card>
      {restatement && <Restatement paragraphs={restatement[words.language]} title={view?.title} />}
      {solution && activity?.kind !== "solve" && (
        <TableCard analysis={analysis} shown={shown} chosen={studied.subject?.cell} onChoose={choose} />
      )}
      {view && studied.subject?.rules === rules && (
        <StrategyCard study={study} studied={studied} players={view.players} />
      )}
      {nim && <NimValues nim={nim} source={analysis} />}
      {values && <ValuesCard values={values} source={analysis} />}
    </section>
  );
}

function Answers({ view, isPreview }: { view: SolutionView; isPreview: boolean }): JSX.Element {
  const words = useWords();
  return (
    <>
      {view.title && <p class="title">{view.title}</p>}
      {view.warnings.map((warning) => (
        <p class="notice" key={warning}>
          <b>{words.warning}: </b>
          <Prose text={warning} />
        </p>
      ))}
      <dl>
        {view.answers.map(({ label, text, question, takenFrom }) => (
          <div key={label} class={text.length > 16 ? "answer long" : "answer"}>
            <dt>{label}</dt>
            <dd class="value">{text}</dd>
            <dd class="faint">{question}</dd>
            {takenFrom && <dd class="faint">{takenFrom}</dd>}
          </div>
        ))}
      </dl>
      <div class={view.answers.length === 0 ? "winners leading" : "winners"}>
        {view.winners.map((line) => (
          <Winners key={line} line={line} />
        ))}
      </div>
      {view.stop && <p class="notice">{isPreview ? words.soFar : words.unfinished(view.stop)}</p>}
      <p class="faint">{view.footer.join(" ")}</p>
    </>
  );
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

function Restatement({ paragraphs, title }: { paragraphs: Paragraph[]; title?: string | null }): JSX.Element {
  const words = useWords();
  return (
    <details class="card restated" open>
      <summary>
        <h2>{words.restated}</h2>
      </summary>
      {paragraphs
        .filter(([sentence]) => sentence !== title)
        .map(([sentence, items]) => (
          <div key={sentence}>
            <Prose text={sentence} />{" "}
            {items.length > 0 && (
              <ul>
                {items.map((item) => (
                  <li key={item}>
                    <Prose text={item} />
                  </li>
                ))}
              </ul>
            )}
          </div>
        ))}
    </details>
  );
}

function NimValues({ nim, source }: { nim: NonNullable<Value<"nim">>; source: Exporter }): JSX.Element {
  const words = useWords();
  return (
    <Card name="nim" title={words.nimValues} files={["nim-values.svg", "nim-values.csv"]} source={source}>
      <p class="faint">{words.nimHint}</p>
      <dl class="strip">
        {nim.values.map((value, heap) => (
          <div key={heap}>
            <dt class="label">{heap}</dt>
            <dd class={value === 0 ? "mark second" : "mark first"}>{value}</dd>
          </div>
        ))}
      </dl>
      <Scroller label={words.nimPlot}>
        <img alt={words.nimPlot} src={`data:image/svg+xml,${encodeURIComponent(nim.plot[words.language])}`} />
      </Scroller>
    </Card>
  );
}
