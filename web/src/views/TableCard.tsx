// The coloured table. It is one stop for the Tab key, and the arrows move within it.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Analysis, AnalysisState } from "../solver/analysis";
import type { Cell, Opening, Panel, TableView } from "../solver/protocol";
import { useWords } from "../text/words";
import { Card, FailureNotice, TableHead } from "./parts";

interface Props {
  analysis: Analysis;
  shown: AnalysisState;
  chosen?: Opening;
  onChoose(opening: Opening): void;
}

export function TableCard({ analysis, shown, chosen, onChoose }: Props): JSX.Element | null {
  const words = useWords();
  const { solution, table, tableFailure, activity } = shown;
  const view = table?.view[words.language];
  const cells = useMemo(() => view?.panels.flatMap(({ rows }) => rows.flatMap((row) => row.cells)) ?? [], [view]);
  const opening = JSON.stringify(chosen);
  const panels = useMemo(() => {
    const chosenCell = opening ? cells.find((cell) => JSON.stringify(cell?.opening) === opening) : undefined;
    return view && <Panels view={view} chosen={chosenCell?.index} />;
  }, [view, cells, opening]);
  const problem =
    tableFailure && "problem" in tableFailure && !tableFailure.problem.isLimit ? tableFailure.problem : undefined;
  const click = ({ target }: MouseEvent): void => {
    const index = Number((target as Element).closest<HTMLElement>("[data-cell]")?.dataset.cell);
    const cell = cells.find((it) => it?.index === index);
    if (cell) onChoose(cell.opening);
  };
  return (
    <Card name="table" title={words.table} files={view && ["table.svg", "table.csv"]} source={analysis}>
      {view && (
        <>
          <ul class="legend">
            {view.legend.map(({ winner, mark, meaning }) => (
              <li key={mark}>
                <span class={`mark ${winner}`}>{mark}</span> {meaning}
              </li>
            ))}
          </ul>
          <fieldset onClick={click} onKeyDown={moveFocus} aria-label={words.table}>
            {panels}
          </fieldset>
          <p class="faint screen">{words.tableHint}</p>
          {[...view.notes, ...(view.isWhole ? [] : [words.tableCut])].map((note) => (
            <p class="faint" key={note}>
              {note}
            </p>
          ))}
        </>
      )}
      {activity?.kind === "table" && <p class="faint">{words.tabulating}</p>}
      {problem &&
        (problem.place ? (
          <FailureNotice failure={{ problem }} />
        ) : (
          <p class="faint">{problem.message[words.language]}</p>
        ))}
      {!activity && !solution?.isOutOfTime && (!table || table.isStopped) && (
        <p class="row">
          {!problem && words.tableUnfinished}
          {!problem && (
            <button type="button" onClick={() => analysis.finishTable()}>
              {words.finishTable}
            </button>
          )}
          {!table && (
            <button type="button" onClick={() => onChoose({ nth: 0 })}>
              {words.firstStart}
            </button>
          )}
        </p>
      )}
    </Card>
  );
}

function Panels({ view, chosen }: { view: TableView; chosen?: number }): JSX.Element {
  const stop = chosen ?? view.panels[0]?.rows[0]?.cells.find((cell) => cell)?.index;
  const button = (cell: Cell, label?: string): JSX.Element => (
    <button
      type="button"
      class="cell"
      key={cell.index}
      data-cell={cell.index}
      tabIndex={cell.index === stop ? 0 : -1}
      aria-label={label === undefined ? `${cell.start}: ${cell.mark}` : undefined}
      aria-pressed={cell.index === chosen}
      title={`${cell.start}: ${view.meanings[cell.mark]}`}
    >
      {label !== undefined && <span class="label">{label} </span>}
      <span class={`mark ${cell.winner}`}>{cell.mark}</span>
    </button>
  );
  const strip = ({ corner, columns, rows }: Panel): JSX.Element => {
    const letters = Math.max(
      ...columns.map((it, column) => Math.max(it.length, rows[0]?.cells[column]?.mark.length ?? 0)),
    );
    return (
      <>
        <p class="axis">{corner} →</p>
        <div class="strip" style={{ "--letters": letters }}>
          {rows[0]?.cells.map((cell, column) => cell && button(cell, columns[column]))}
        </div>
      </>
    );
  };
  const grid = ({ corner, columns, rows }: Panel): JSX.Element => (
    <div class="scroller">
      <table class="grid" style={{ "--columns": columns.length }}>
        <TableHead heads={[corner, ...columns]} />
        <tbody>
          {rows.map(({ label, cells }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {cells.map((cell, column) => (
                <td key={columns[column]}>{cell && button(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  return (
    <>
      {view.panels.map((panel) => (
        <div key={panel.title}>
          {panel.title && <h3>{panel.title}</h3>}
          {panel.isStrip ? strip(panel) : grid(panel)}
        </div>
      ))}
    </>
  );
}

/** The nearest cell in the next line that is drawn, where `cells` lead away from `from`. */
function acrossLines(from: HTMLElement, cells: HTMLElement[]): HTMLElement | undefined {
  const here = from.getBoundingClientRect();
  let best: { cell: HTMLElement; top: number; distance: number } | undefined;
  for (const cell of cells) {
    const { top, left } = cell.getBoundingClientRect();
    if (top === here.top) continue;
    if (best && top !== best.top) break;
    const distance = Math.abs(left - here.left);
    if (!best || distance < best.distance) best = { cell, top, distance };
  }
  return best?.cell;
}

function moveFocus(event: KeyboardEvent): void {
  const cells = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("[data-cell]")];
  const from = event.target as HTMLElement;
  const place = cells.indexOf(from);
  const ways: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => cells[place - 1],
    ArrowRight: () => cells[place + 1],
    ArrowUp: () => acrossLines(from, cells.slice(0, place).reverse()),
    ArrowDown: () => acrossLines(from, cells.slice(place + 1)),
    Home: () => cells[0],
    End: () => cells.at(-1),
  };
  const to = place < 0 || event.altKey ? undefined : ways[event.key]?.();
  if (!to) return;
  event.preventDefault();
  for (const cell of cells) cell.tabIndex = cell === to ? 0 : -1;
  to.focus();
}
