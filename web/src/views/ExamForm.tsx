// The plain exam task as a form, which writes the rules.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  ENDLESS,
  type Exam,
  type Fault,
  FIELDS,
  type Field,
  LABELS,
  type Question,
  USUAL_EXAM,
  usualRange,
} from "../exam/fields";
import { FIELD_OF_LINE } from "../exam/rules";
import type { Problem } from "../solver/protocol";
import { useWords, type Words } from "../text/words";
import { Prose } from "./parts";

export interface FieldError {
  field: Field;
  text: string;
}

/** The form's own complaints or, where it has none, the library's about the rules that it wrote. */
export function formErrors(
  faults: Partial<Record<Field, Fault>>,
  problem: Problem | undefined,
  words: Words,
): FieldError[] {
  const own = FIELDS.flatMap((field) => (faults[field] ? [{ field, text: words.faults[faults[field]] }] : []));
  const field = FIELD_OF_LINE[problem?.place?.line ?? 0];
  if (own.length > 0 || !problem || !field) return own;
  return [{ field, text: [problem.message, problem.help].flatMap((it) => it?.[words.language] ?? []).join("; ") }];
}

interface Props {
  exam: Exam;
  /** Whether the editor holds this form's rules. */
  isInUse: boolean;
  errors: FieldError[];
  onChange(exam: Exam): void;
  onClear(): void;
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: Record<T, string>;
  onChange(value: T): void;
}

/** A `select` cuts a long option off, so an unseen one lies over text that wraps. */
function Choice<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <div class="choice">
      <div aria-hidden>{options[value]}</div>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {Object.entries<string>(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function ExamForm({ exam, isInUse, errors, onChange, onClear }: Props): JSX.Element {
  const words = useWords();
  const card = useRef<HTMLDetailsElement>(null);
  // Other rules fold the form away, but not from under a caret in the editor below it.
  useLayoutEffect(() => {
    if (card.current && !document.activeElement?.closest(".editor")) card.current.open = isInUse;
  }, [isInUse]);

  const [from, to] = usualRange(exam) ?? [1n, null];
  const messages = (...names: Field[]): JSX.Element[] =>
    errors
      .filter(({ field }) => names.includes(field))
      .map(({ field, text }) => (
        <p class="notice error" role="alert" id={`${field}-error`} key={field}>
          <b>{words[field]}: </b>
          <Prose text={text} />
        </p>
      ));
  const field = (name: Field, placeholder = ""): JSX.Element => (
    <label class={`field field-${name}`}>
      <span>{name === "moves" ? words.movesHint : words[name]}</span>
      <input
        type="text"
        aria-label={words[name]}
        aria-invalid={errors.some(({ field }) => field === name)}
        aria-errormessage={`${name}-error`}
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
        {field("from", `${from}`)}
        {field("to", `${to ?? ENDLESS}`)}
      </div>
      {messages("firstHeap", "from", "to")}
      <div class="fields">{field("moves")}</div>
      {messages("moves")}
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
      {messages("goal")}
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
      {isInUse && JSON.stringify(exam) !== JSON.stringify(USUAL_EXAM) && (
        <button type="button" class="quiet" onClick={onClear}>
          {words.clearForm}
        </button>
      )}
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
