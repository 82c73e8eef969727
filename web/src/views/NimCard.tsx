// One heap's nim values, as far as the user wants them.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { wholeNumber } from "../exam/fields";
import { useRequest } from "../solver/request";
import { useWords } from "../text/words";
import { Card, FailureNotice, NumberField, Scroller } from "./parts";

const MAX_HEAP = 1_000_000n;
/** Values that nobody asked for get less time. */
const SECONDS = { unasked: 3, asked: 20 };

interface Props {
  rules: string;
  /** How far the values go unless the user says, or a period needs more. */
  lastHeap: number;
  /** What is shown if the game has no nim values. */
  otherwise: ComponentChildren;
}

export function NimCard({ rules, lastHeap, otherwise }: Props): ComponentChildren {
  const words = useWords();
  const [typed, setTyped] = useState("");
  const number = wholeNumber(typed);
  const isFaulty = typed.trim() !== "" && (number === undefined || number > MAX_HEAP);
  const isAsked = number !== undefined && !isFaulty;
  const work = isAsked
    ? { upto: Number(number), seconds: SECONDS.asked }
    : { upto: lastHeap, seconds: SECONDS.unasked };
  const [{ value: nim, failure, activity }, request] = useRequest("nim", { rules, ...work, seeksPeriod: !isAsked });
  useEffect(() => setTyped(""), [rules]);
  if (!nim && typed === "") return failure && otherwise;
  return (
    <Card name="nim" title={words.nimValues} files={nim && ["nim-values.svg", "nim-values.csv"]} source={request}>
      <div class="row screen">
        <NumberField
          label={words.heapsUpTo}
          value={typed}
          placeholder={`${nim?.lastHeap ?? lastHeap}`}
          isFaulty={isFaulty}
          onChange={setTyped}
        />
        <span role="status">{isFaulty ? words.numberUpTo(`${MAX_HEAP}`) : activity && words.solving}</span>
      </div>
      {failure && <FailureNotice failure={failure} />}
      {nim && (
        <>
          <p class="facts">{nim.facts[words.language].join(". ")}.</p>
          <p class="faint">
            {words.nimHint} {nim.values.includes(null) && words.outsideNumbers}{" "}
            {nim.values.length <= nim.lastHeap && words.nimCut(nim.values.length - 1)}
          </p>
          <dl class="strip">
            {nim.values.map((value, heap) => (
              <div key={heap}>
                <dt class="label">{heap}</dt>
                <dd class={`mark ${value === null ? "over" : value === 0 ? "second" : "first"}`}>{value ?? "–"}</dd>
              </div>
            ))}
          </dl>
          <Scroller label={words.nimPlot}>
            <img alt={words.nimPlot} src={`data:image/svg+xml,${encodeURIComponent(nim.plot[words.language])}`} />
          </Scroller>
        </>
      )}
    </Card>
  );
}
