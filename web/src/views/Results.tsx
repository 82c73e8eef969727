// Answers first, then the rules in words, the table, the chosen start and the nim values.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Field } from "../exam/fields";
import type { Template } from "../exam/variants";
import { keepGame, keptGame, meaningOf } from "../keeping/game";
import type { Analysis, AnalysisState } from "../solver/analysis";
import type { Match, MatchState } from "../solver/match";
import type { Opening, Paragraph } from "../solver/protocol";
import { useRequest } from "../solver/request";
import type { Study, StudyState } from "../solver/study";
import { useWords } from "../text/words";
import { AnswersCard } from "./AnswersCard";
import { FormulaCard } from "./FormulaCard";
import { NimCard } from "./NimCard";
import { Markup, Prose } from "./parts";
import { StrategyCard } from "./StrategyCard";
import { TableCard } from "./TableCard";
import { ValuesCard } from "./ValuesCard";
import { VariantsCard } from "./VariantsCard";

const STATEMENT_SECONDS = 3;

interface Props {
  analysis: Analysis;
  shown: AnalysisState;
  study: Study;
  studied: StudyState;
  match: Match;
  played: MatchState;
  /** The editor has moved on from these results. */
  isStale: boolean;
  /** The field of the form that keeps the rules from being solved. */
  formError?: Field;
  /** The rules with their numbers as constants. */
  template: Template;
  /** What stands above the answers and puts them in doubt. */
  doubt?: ComponentChildren;
}

/** Keeps the open start and its game, and opens them again when the same game comes back. A lone start opens itself. */
function useKeptGame({ analysis, shown, study, studied, match, played }: Props): void {
  const { language } = useWords();
  const { rules, restatement, solution } = shown;
  const title = solution?.view.en.title;
  const meaning = useMemo(() => restatement && meaningOf(restatement.en, title), [restatement, title]) ?? rules;
  const isSolved = solution !== undefined;
  const isLoneStart = solution?.startCount === 1 && !solution.view.en.stop;

  useEffect(() => {
    if (!isSolved || rules !== analysis.state.rules || study.state.subject) return;
    const kept = keptGame(rules, meaning);
    if (kept || isLoneStart) void study.open({ rules, opening: kept?.opening ?? { nth: 0 }, slip: kept?.slip });
    if (!kept?.match) return;
    void match.begin(
      { rules, opening: kept.opening, userMovesFirst: kept.match.userMovesFirst },
      language,
      kept.match.played,
    );
  }, [rules, isSolved, isLoneStart]);

  const [{ subject }, { setup, game }] = [studied, played];
  useLayoutEffect(() => {
    if (subject?.rules !== rules || !(game || (subject.isChosen && !setup))) return;
    const match = setup && game && { userMovesFirst: setup.userMovesFirst, played: game.en.played };
    keepGame({ rules, meaning, opening: subject.opening, slip: subject.slip, match });
  }, [rules, meaning, subject, setup, game]);
}

export function Results(props: Props): JSX.Element {
  const { analysis, shown, study, studied, match, played, isStale, formError, doubt, template } = props;
  const words = useWords();
  const { rules, restatement, solution, table, activity } = shown;
  const view = solution?.view[words.language];
  const { subject } = studied;
  const isFinished = solution !== undefined && !view?.stop;
  const hasQuestions = isFinished && solution.view.en.answers.length > 0;
  // Beside a task's answers they would only distract.
  const values = solution?.hasFewStarts && !hasQuestions && <ValuesCard rules={rules} />;
  useKeptGame(props);

  const isOpen = (opening: Opening): boolean => JSON.stringify(opening) === JSON.stringify(subject?.opening);
  const choose = (opening: Opening, slip?: number): void => {
    if (!isOpen(opening)) match.close();
    void study.open({ rules, opening, slip, isChosen: true });
  };
  /** The answer to a question about a slip is about the slip, wherever it is chosen. */
  const slipAt = (opening: Opening): number | undefined => {
    const named = view?.answers
      .flatMap(({ starts }) => starts)
      .filter(({ nth }) => "nth" in opening && nth === opening.nth);
    return named?.every(({ slip }) => slip !== null) ? (named[0]?.slip ?? undefined) : undefined;
  };
  const close = (): void => {
    document.querySelector<HTMLElement>('.cell[aria-pressed="true"]')?.focus();
    keepGame({});
    study.close();
    match.close();
  };

  return (
    <section class="results" aria-label={words.results} aria-busy={isStale || activity !== undefined} inert={isStale}>
      <AnswersCard {...{ analysis, shown, isStale, formError, doubt }} onChoose={choose} />
      {hasQuestions && <Statement rules={rules} title={view?.title} />}
      {restatement && <Restatement paragraphs={restatement[words.language]} title={view?.title} />}
      {solution && (table || activity?.kind !== "solve") && (
        <TableCard
          analysis={analysis}
          shown={shown}
          chosen={subject?.opening}
          onChoose={(it) => choose(it, slipAt(it))}
        />
      )}
      {view && subject?.rules === rules && (
        <StrategyCard
          {...{ study, studied, match, played }}
          players={view.players}
          onBestPlay={() => choose(subject.opening)}
          onClose={close}
        />
      )}
      {isFinished &&
        (solution.lastHeap ? <NimCard rules={rules} lastHeap={solution.lastHeap} otherwise={values} /> : values)}
      <VariantsCard template={hasQuestions ? template : undefined} />
      {solution && <FormulaCard rules={rules} />}
    </section>
  );
}

/** On paper it takes the restatement's place, if the rules can be put as an exam puts them. */
function Statement({ rules, title }: { rules: string; title?: string | null }): JSX.Element | null {
  const words = useWords();
  const [{ value }] = useRequest("variants", { rules, seconds: STATEMENT_SECONDS });
  const task = value?.view[words.language].variants[0];
  return task?.html ? (
    <section class="card statement paper">
      <h2>{title ?? words.task}</h2>
      <Markup html={task.html} />
      {task.questions.map(({ heading, html }) => (
        <div key={heading}>
          <h3>{heading}</h3>
          <Markup html={html} />
        </div>
      ))}
    </section>
  ) : null;
}

function Restatement({ paragraphs, title }: { paragraphs: Paragraph[]; title?: string | null }): JSX.Element {
  const words = useWords();
  return (
    <details class="card restated" open>
      <summary>
        <h2 class="screen">{words.restated}</h2>
        <h2 class="paper">{title ?? words.task}</h2>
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
