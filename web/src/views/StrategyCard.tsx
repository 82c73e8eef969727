// The chosen start: who wins and why, the strategy tree, and a game from it.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Branch, StrategyView } from "../solver/protocol";
import type { Study, StudyState } from "../solver/study";
import { useWords } from "../text/words";
import { Diagram } from "./Diagram";
import { Game } from "./Game";
import { Card, FailureNotice, Scroller, StepText, TableHead } from "./parts";

/** So many moves fit side by side. */
const SHALLOW_MOVES = 4;

interface Props {
  study: Study;
  studied: StudyState;
  players: [string, string];
}

export function StrategyCard({ study, studied, players }: Props): JSX.Element {
  const words = useWords();
  const { subject, strategy, game, remarks, failure, activity } = studied;
  const view = strategy?.[words.language];
  const reasons = useMemo(() => view && <Reasons view={view} />, [view]);

  const isReady = subject?.cell !== undefined && strategy !== undefined;
  useEffect(() => {
    if (isReady) document.querySelector(".strategy")?.scrollIntoView({ block: "nearest" });
  }, [isReady, subject]);

  const close = (
    <button type="button" class="quiet" onClick={() => study.close()}>
      {words.close}
    </button>
  );
  return (
    <Card
      name="strategy"
      title={words.strategy}
      files={view && ["strategy.svg", "strategy.csv"]}
      source={study}
      action={close}
    >
      <p class="conclusion" aria-live="polite">
        {view?.conclusion ?? (activity?.kind === "explain" && words.solving)}
      </p>
      {failure && <FailureNotice failure={failure} />}
      <p class="row screen">
        {words.play}:
        {[true, false].map((isFirst) => (
          <button type="button" key={isFirst} onClick={() => study.play(isFirst, words.language)}>
            {words.playAs(players[isFirst ? 0 : 1], isFirst)}
          </button>
        ))}
      </p>
      {game && (
        <Game
          view={game[words.language]}
          remarks={remarks?.language === words.language ? remarks.lines : []}
          isBusy={activity !== undefined}
          onSay={(line) => study.say(line, words.language)}
        />
      )}
      {reasons}
    </Card>
  );
}

function depth({ branches }: Branch): number {
  return branches.reduce((most, each) => Math.max(most, 1 + depth(each)), 0);
}

function Reasons({ view }: { view: StrategyView }): JSX.Element {
  const words = useWords();
  return (
    <>
      {view.reasoning.map((block) => (
        <Block key={block} block={block} />
      ))}
      {view.trees.length > 0 && (
        <Scroller label={words.tree}>
          {view.trees.map((tree) => (
            <ul class={depth(tree) <= SHALLOW_MOVES ? "tree shallow" : "tree"} key={tree.label}>
              <Node branch={tree} isRoot />
            </ul>
          ))}
        </Scroller>
      )}
      {view.closing && <p class="faint">{view.closing}</p>}
    </>
  );
}

function Block({ block }: { block: StrategyView["reasoning"][number] }): JSX.Element {
  if (typeof block === "string") return <p>{block}</p>;
  if (Array.isArray(block)) return <Working rows={block} />;
  if ("boards" in block) return <Diagram boards={block.boards} />;
  return (
    <ul class="row pairs">
      {block.items.map((item) => (
        <li class="node" key={item}>
          {item}
        </li>
      ))}
    </ul>
  );
}

function Working({ rows: [heads, ...rows] }: { rows: string[][] }): JSX.Element {
  return (
    <table class="working">
      <TableHead heads={heads ?? []} />
      <tbody>
        {rows.map((row) => (
          <tr key={row}>
            {row.map((text, column) => (
              <td key={heads?.[column]}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Node({ branch, isRoot }: { branch: Branch; isRoot?: boolean }): JSX.Element {
  return (
    <li>
      <span class={`node ${isRoot ? "" : branch.side} ${branch.isEnd ? "end" : ""}`}>
        {branch.label && `${branch.label} `}
        {isRoot ? <b>{branch.position}</b> : <StepText step={branch} />}
        {branch.remark && <i> {branch.remark}</i>}
      </span>
      {branch.branches.length > 0 && (
        <ul>
          {branch.branches.map((each) => (
            <Node key={each} branch={each} />
          ))}
        </ul>
      )}
    </li>
  );
}
