// Small pieces that several cards share.

import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { downloadResult, type Game } from "../download";
import type { Failure, Outcome } from "../solver/client";
import type { FileName, Language, Step } from "../solver/protocol";
import { useWords, type Words } from "../text/words";

/** The game that the results are about. */
export const GameContext = createContext<Game>({ rules: "" });

export function describe(failure: Failure, words: Words): string {
  if ("stopped" in failure) return words.stopped;
  if ("crash" in failure) return words.crashed(failure.crash);
  const message = failure.problem.message[words.language];
  return failure.problem.isLimit ? words.unfinished(message) : message;
}

export function headline(failure: Failure, words: Words): string | undefined {
  if (!("problem" in failure) || failure.problem.isLimit) return undefined;
  return failure.problem.place ? words.errorAt(failure.problem.place.line) : words.error;
}

/** The library puts pieces of rules between backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>{text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? <code key={piece}>{piece}</code> : piece))}</>
  );
}

export function FailureNotice({ failure, isEcho }: { failure: Failure; isEcho?: boolean }): JSX.Element {
  const words = useWords();
  const lead = headline(failure, words);
  const help = "problem" in failure ? failure.problem.help?.[words.language] : undefined;
  return (
    <div class={lead ? "notice error" : "notice"} role={isEcho ? undefined : "alert"}>
      {lead && <b>{lead}: </b>}
      <Prose text={describe(failure, words)} />
      {help && (
        <div>
          <Prose text={help} />
        </div>
      )}
    </div>
  );
}

export interface Exporter {
  export(file: FileName, language: Language): Promise<Outcome<"export">>;
}

interface CardProps {
  name: string;
  title: string;
  files?: FileName[];
  source?: Exporter;
  /** What tells its files from the game's others of their kind. */
  part?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ name, title, files, source, part, action, children }: CardProps): JSX.Element {
  const words = useWords();
  const game = useContext(GameContext);
  const [failure, setFailure] = useState<Failure>();
  const save = async (file: FileName): Promise<void> => {
    const outcome = await source?.export(file, words.language);
    if (outcome && "value" in outcome) downloadResult(file, outcome.value, game, words, part);
    setFailure(outcome && "value" in outcome ? undefined : outcome);
  };
  return (
    <section class={`card ${name}`} aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        {files?.map((file) => (
          <button type="button" class="quiet" key={file} aria-label={words.download(file)} onClick={() => save(file)}>
            ↓ {file.split(".")[1]?.toUpperCase()}
          </button>
        ))}
        {action}
      </div>
      {failure && <FailureNotice failure={failure} />}
      {children}
    </section>
  );
}

/** Only for HTML that the library wrote, in which the rules' own words are escaped. */
export function Markup({ html }: { html: string | null }): JSX.Element {
  return <div class="markup" dangerouslySetInnerHTML={{ __html: html ?? "" }} />;
}

/** A box that scrolls, by the keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keys only what has the focus.
    <figure class="scroller" tabIndex={0} aria-label={label}>
      {children}
    </figure>
  );
}

export function StepText({ step }: { step: Step }): JSX.Element {
  return (
    <>
      <span class="player">{step.player}</span> <span class="command">{step.command}</span>{" "}
      <span class="target">
        → <b>{step.position}</b>
      </span>
    </>
  );
}

export function TableHead({ heads }: { heads: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {heads.map((head) => (
          <th scope="col" key={head}>
            {head}
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface NumberFieldProps {
  label: string;
  /** For a screen reader, where the label says too little. */
  name?: string;
  value: string;
  placeholder?: string;
  isFaulty: boolean;
  onChange(text: string): void;
}

export function NumberField({ label, name, value, placeholder, isFaulty, onChange }: NumberFieldProps): JSX.Element {
  return (
    <label class="row">
      {label}
      <input
        type="text"
        inputMode="numeric"
        size={6}
        aria-label={name}
        aria-invalid={isFaulty}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
