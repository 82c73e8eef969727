// Strips and grids, on which a move can be made by clicking its cells.

import type { JSX } from "preact";
import type { DrawnBoard } from "../solver/protocol";
import { useWords } from "../text/words";

export interface Choice {
  /** The names of the cells that are chosen so far, and of those that can be next. */
  chosen: string[];
  open: Set<string>;
  onClick(name: string): void;
}

export function Diagram({ boards, choice }: { boards: DrawnBoard[]; choice?: Choice }): JSX.Element {
  const words = useWords();
  return (
    <div class="diagram">
      {boards.map(({ columns, rows }) => (
        <table key={columns[0]} aria-label={words.board}>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th scope="col" key={column}>
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                <th scope="row">{row + 1}</th>
                {cells.map(({ letter, name, isChanged }) => (
                  <td key={name} class={isChanged ? "place changed" : "place"}>
                    {choice ? <CellButton letter={letter} name={name} choice={choice} /> : shown(letter)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

function shown(letter: string): string {
  return letter === "." ? "" : letter;
}

function CellButton({ letter, name, choice }: { letter: string; name: string; choice: Choice }): JSX.Element {
  return (
    <button
      type="button"
      aria-label={`${name}: ${letter}`}
      aria-pressed={choice.chosen.includes(name)}
      disabled={!choice.open.has(name)}
      onClick={() => choice.onClick(name)}
    >
      {shown(letter)}
    </button>
  );
}
