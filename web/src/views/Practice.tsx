// One variant for a pupil: his answers are checked, and the solution is there when he wants it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isRight } from "../exam/variants";
import type { PracticeQuestion, VariantView } from "../solver/protocol";
import { useWords } from "../text/words";
import { Markup, Scroller } from "./parts";

export function Practice({ variant }: { variant: VariantView }): JSX.Element {
  const words = useWords();
  return (
    <div class="practice">
      <Markup html={variant.html} />
      {variant.questions.map((question) => (
        <Question key={question.label} question={question} />
      ))}
      <Hidden title={words.table} html={variant.tableHtml} />
    </div>
  );
}

function Question({ question }: { question: PracticeQuestion }): JSX.Element {
  const words = useWords();
  const [typed, setTyped] = useState("");
  const [verdict, setVerdict] = useState<"right" | "wrong">();
  const check = (event: Event): void => {
    event.preventDefault();
    setVerdict(isRight(typed, question) ? "right" : "wrong");
  };
  return (
    <>
      <h3>{question.heading}</h3>
      <Markup html={question.html} />
      <form class="row" onSubmit={check}>
        <input
          type="text"
          autocomplete="off"
          aria-label={words.yourAnswer(question.label)}
          placeholder={words.answer}
          value={typed}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setVerdict(undefined);
          }}
        />
        <button type="submit">{words.check}</button>
        <b class={`verdict ${verdict ?? ""}`} role="status">
          {verdict && words[verdict]}
        </b>
      </form>
      <Hidden title={words.solution} html={question.solutionHtml} />
    </>
  );
}

function Hidden({ title, html }: { title: string; html: string | null }): JSX.Element | null {
  return html === null ? null : (
    <details>
      <summary>{title}</summary>
      <Scroller label={title}>
        <Markup html={html} />
      </Scroller>
    </details>
  );
}
