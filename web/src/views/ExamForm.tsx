// The plain exam task as a form, which writes the rules.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Exam, LABELS, type Question, usualRange } from "../exam";
import { useWords } from "../text/words";

interface Props {
  exam: Exam;
  /** Whether the editor holds this form's rules. */
  isInUse: boolean;
  onChange(exam: Exam): void;
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: Record<T, string>;
  onChange(value: T): void;
}

function Choice<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
      {Object.entries<string>(options).map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function ExamForm({ exam, isInUse, onChange }: Props): JSX.Element {
  const words = useWords();
  const card = useRef<HTMLDetailsElement>(null);
  // Other rules fold the form away, but not from under a caret in the editor below it.
  useLayoutEffect(() => {
    if (card.current && !document.activeElement?.closest(".editor")) card.current.open = isInUse;
  }, [isInUse]);

  const [from, to] = usualRange(exam);
  const field = (name: "firstHeap" | "from" | "to" | "moves" | "goal", placeholder = ""): JSX.Element => (
    <label class={`field field-${name}`}>
      <span>{words[name]}</span>
      <input
        type="text"
        inputMode={name === "moves" ? "text" : "numeric"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={exam[name]}
        placeholder={placeholder}
        onInput={(event) => onChange({ ...exam, [name]: event.currentTarget.value })}
      />
    </label>
  );
  const ask = (label: (typeof LABELS)[number], changes: Partial<Question>): void =>
    onChange({ ...exam, questions: { ...exam.questions, [label]: { ...exam.questions[label], ...changes } } });
  const goalLabel = exam.hasTwoHeaps ? words.goalOfTwo : words.goalOfOne;

  return (
    <details class="card exam" ref={card}>
      <summary>
        <h2>{words.exam}</h2>
      </summary>
      <div class="fields">
        <div class="field">
          <span>{words.heaps}</span>
          <Choice
            label={words.heaps}
            value={exam.hasTwoHeaps ? "two" : "one"}
            options={{ one: words.oneHeap, two: words.twoHeaps }}
            onChange={(count) => onChange({ ...exam, hasTwoHeaps: count === "two" })}
          />
        </div>
        {exam.hasTwoHeaps && field("firstHeap")}
        {field("from", from)}
        {field("to", to || "∞")}
      </div>
      <div class="fields">{field("moves", "+1, *2")}</div>
      <div class="fields">
        <div class="field field-comparison">
          <span>{goalLabel}</span>
          <Choice
            label={goalLabel}
            value={exam.comparison}
            options={{ ">=": words.atLeast, "<=": words.atMost }}
            onChange={(comparison) => onChange({ ...exam, comparison })}
          />
        </div>
        {field("goal")}
      </div>
      {LABELS.map((label) => (
        <div class="question" key={label}>
          <b>{label}</b>
          <Choice
            label={words.pickFor(label)}
            value={exam.questions[label].pick}
            options={words.picks}
            onChange={(pick) => ask(label, { pick })}
          />
          <Choice
            label={words.claimFor(label)}
            value={exam.questions[label].claim}
            options={words.claims}
            onChange={(claim) => ask(label, { claim })}
          />
        </div>
      ))}
      {!isInUse && (
        <p class="row faint">
          {words.formIsAside}
          <button type="button" onClick={() => onChange(exam)}>
            {words.useForm}
          </button>
        </p>
      )}
    </details>
  );
}
