// A rule for every position, or the verdict on the user's own. Nothing is worked out until the card is opened.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useRequest } from "../solver/request";
import { useWords } from "../text/words";
import { describe, Prose, Scroller } from "./parts";

const SECONDS = 30;

export function FormulaCard({ rules }: { rules: string }): JSX.Element {
  const words = useWords();
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="card formula screen" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>{words.formula}</h2>
      </summary>
      {isOpen && <Finding rules={rules} key={rules} />}
    </details>
  );
}

function Finding({ rules }: { rules: string }): JSX.Element {
  const words = useWords();
  const [typed, setTyped] = useState("");
  const [claim, setClaim] = useState("");
  const [{ value, failure, activity }] = useRequest("formula", { rules, claim, seconds: SECONDS });
  const formula = activity ? undefined : value?.[words.language];
  const judge = (event: Event): void => {
    event.preventDefault();
    setClaim(typed.trim());
  };
  const codes = Object.entries({ Python: formula?.python, "C++": formula?.cpp }).filter(([, code]) => code);
  return (
    <>
      <form class="row" onSubmit={judge}>
        <label class="row">
          {words.claim}
          <input
            type="text"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit">{words.judgeClaim}</button>
      </form>
      <div role="status">
        {activity && words.solving}
        {failure && <Prose text={describe(failure, words)} />}
        {formula && <pre>{formula.text}</pre>}
        {formula?.stop && words.unfinished(formula.stop)}
      </div>
      {formula?.svg && (
        <Scroller label={words.automaton}>
          <img alt={words.automaton} src={`data:image/svg+xml,${encodeURIComponent(formula.svg)}`} />
        </Scroller>
      )}
      {codes.map(([language, code]) => (
        <details key={language}>
          <summary>{language}</summary>
          <Scroller label={language}>
            <pre>{code}</pre>
          </Scroller>
        </details>
      ))}
    </>
  );
}
