// A game against the solver.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameView, Square } from "../solver/protocol";
import { useWords } from "../text/words";
import { Diagram } from "./Diagram";
import { Prose, StepText } from "./parts";

interface Props {
  view: GameView;
  remarks: string[];
  isBusy: boolean;
  onSay(line: string): void;
}

/** By the second click of a double click, another move's button stands in the same place. */
function dropSecondClick(click: MouseEvent): void {
  if (click.detail > 1 && !(click.target as Element).closest("form")) click.stopPropagation();
}

export function Game({ view, remarks, isBusy, onSay }: Props): JSX.Element {
  const words = useWords();
  const [typed, setTyped] = useState("");
  const status = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<string[]>([]);
  const makeMove = (place: number): void => onSay(`#${place + 1}`);

  const movesThrough = (cells: string[]): number[] =>
    view.cellsOfMoves.flatMap((own, place) => (cells.every((cell) => own.includes(cell)) ? [place] : []));
  const offered = movesThrough(chosen);
  const open = new Set(offered.flatMap((place) => view.cellsOfMoves[place] ?? []));
  // Where several moves change the chosen cells, the buttons below are left to tell them apart.
  const onClick = (cell: string): void => {
    const cells = chosen.includes(cell) ? chosen.filter((other) => other !== cell) : [...chosen, cell];
    const [only, ...others] = movesThrough(cells);
    const isWhole = only !== undefined && others.length === 0 && view.cellsOfMoves[only]?.length === cells.length;
    setChosen(isWhole ? [] : cells);
    if (isWhole) makeMove(only);
  };

  // The button that made the move is gone, and the keyboard should go on from the new position.
  useLayoutEffect(() => {
    setTyped("");
    setChosen([]);
    if (document.activeElement === document.body) status.current?.focus({ preventScroll: true });
  }, [view.played.length]);

  return (
    <div class="game" aria-busy={isBusy} onClickCapture={dropSecondClick}>
      <div role="status" tabIndex={-1} ref={status}>
        {words.youAre(view.user)} {words.position}: <b class="position">{view.position}</b>
        {view.ending && <p class="conclusion">{view.ending}</p>}
      </div>
      {view.board && <Board squares={view.board} onMove={makeMove} />}
      {view.diagram && <Diagram boards={view.diagram} choice={{ chosen, open, onClick }} />}
      {open.size > 0 && <p class="faint">{words.clickCells}</p>}
      {!view.ending && view.isUsersTurn && (
        <fieldset class="row moves" aria-label={words.yourMove}>
          {words.yourMove}:
          {view.moves.map(({ command, position }, place) => (
            <button
              type="button"
              key={`${command} ${position}`}
              hidden={!offered.includes(place)}
              onClick={() => makeMove(place)}
            >
              <span class="command">{command}</span> → <b>{position}</b>
            </button>
          ))}
          {!view.listsAllMoves && words.moreMoves}
        </fieldset>
      )}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          onSay(typed);
        }}
      >
        {!view.ending && (
          <>
            <input
              type="text"
              aria-label={words.typedMove}
              placeholder={words.typedMove}
              autocapitalize="off"
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            <button type="submit">{words.makeMove}</button>
            <button type="button" onClick={() => onSay("hint")}>
              {words.hint}
            </button>
          </>
        )}
        <button type="button" disabled={!view.canUndo} onClick={() => onSay("undo")}>
          {words.undo}
        </button>
      </form>
      <div class="remarks" role="status">
        {[...(view.doubt ? [view.doubt] : []), ...remarks].map((line) => (
          <p class="notice" key={line}>
            <Prose text={line} />
          </p>
        ))}
      </div>
      <ol class="history" aria-label={words.history}>
        <li class="node">
          <b>{view.start}</b>
        </li>
        {view.played.map((step) => (
          <li class={`node ${step.side}`} key={step}>
            <StepText step={step} />
          </li>
        ))}
      </ol>
    </div>
  );
}

function Board({ squares, onMove }: { squares: Square[]; onMove(place: number): void }): JSX.Element {
  const words = useWords();
  return (
    <>
      <fieldset class="board" aria-label={words.board}>
        {squares.map(({ position, state, move }) => (
          <button
            type="button"
            key={position}
            class={`square ${state}`}
            aria-label={`${position}: ${words.squares[state]}`}
            disabled={move === null}
            onClick={() => move !== null && onMove(move)}
          >
            {position}
          </button>
        ))}
      </fieldset>
      <ul class="legend row" aria-hidden>
        {Object.entries(words.squares).map(([state, meaning]) => (
          <li key={state}>
            <span class={`square ${state}`}>n</span> {meaning}
          </li>
        ))}
      </ul>
    </>
  );
}
