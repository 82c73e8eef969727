// The chosen start: who wins and why, the strategy tree, and a game from it.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Match, MatchState } from "../solver/match";
import type { StrategyView } from "../solver/protocol";
import type { Study, StudyState } from "../solver/study";
import { useWords } from "../text/words";
import { Diagram } from "./Diagram";
import { Game } from "./Game";
import { Card, FailureNotice, Scroller, TableHead } from "./parts";
import { Tree } from "./Tree";

interface Props {
  study: Study;
  studied: StudyState;
  match: Match;
  played: MatchState;
  players: [string, string];
  onBestPlay(): void;
  onClose(): void;
}

export function StrategyCard({ study, studied, match, played, players, onBestPlay, onClose }: Props): JSX.Element {
  const words = useWords();
  const { subject, strategy, failure, activity } = studied;
  const { game, remarks } = played;
  const view = strategy?.[words.language];
  const reasons = useMemo(() => view && <Reasons view={view} />, [view]);

  const isReady = strategy !== undefined;
  useEffect(() => {
    if (subject?.isChosen && !match.state.setup)
      document.querySelector(".strategy")?.scrollIntoView({ block: "nearest" });
  }, [isReady, subject]);

  const play = (userMovesFirst: boolean): void => {
    if (subject) void match.begin({ rules: subject.rules, opening: subject.opening, userMovesFirst }, words.language);
  };
  const close = (
    <button type="button" class="quiet" onClick={onClose}>
      {words.close}
    </button>
  );
  return (
    <Card
      name="strategy"
      title={words.strategy}
      files={view && ["strategy.svg", "strategy.csv"]}
      source={study}
      part={view?.start}
      action={close}
    >
      <p class="conclusion" aria-live="polite">
        {view?.conclusion ?? (activity && words.solving)}
      </p>
      {failure && <FailureNotice failure={failure} />}
      <p class="row screen">
        {words.play}:
        {[true, false].map((isFirst) => (
          <button type="button" key={isFirst} onClick={() => play(isFirst)}>
            {words.playAs(players[isFirst ? 0 : 1], isFirst)}
          </button>
        ))}
        {subject?.slip !== undefined && (
          <button type="button" class="quiet" onClick={onBestPlay}>
            {words.bestPlay}
          </button>
        )}
      </p>
      {played.failure && <FailureNotice failure={played.failure} />}
      {game && (
        <Game
          view={game[words.language]}
          remarks={remarks?.language === words.language ? remarks.lines : []}
          isBusy={played.activity !== undefined}
          onSay={(line) => match.say(line, words.language)}
        />
      )}
      {reasons}
    </Card>
  );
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
            <Tree key={tree.label} root={tree} />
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
