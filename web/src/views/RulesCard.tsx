// The editor, with examples, files and links.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../download";
import { type Draft, linkTo, replace } from "../draft";
import { Editor } from "../editor/Editor";
import { Solver } from "../solver/client";
import type { Catalogue, Problem } from "../solver/protocol";
import { useWords } from "../text/words";
import { describe, FailureNotice } from "./parts";

const MAX_FILE_BYTES = 4 << 20;

/** For what must not wait behind a long solve. */
const clerk = new Solver();

interface Props {
  draft: Draft;
  problem?: Problem;
  onChange(next: (draft: Draft) => Draft): void;
}

export function RulesCard({ draft, problem, onChange }: Props): JSX.Element {
  const words = useWords();
  const [catalogue, setCatalogue] = useState<Catalogue>();
  const [note, setNote] = useState<{ text: string; link?: string; about: string }>();
  const fileName = useRef("rules.game");
  const picker = useRef<HTMLInputElement>(null);
  const about = words.language + draft.rules;

  useEffect(() => {
    void clerk.ask("catalogue", {}).then((outcome) => "value" in outcome && setCatalogue(outcome.value));
  }, []);

  const take = (name: string, text: string): void => {
    fileName.current = name;
    onChange((old) => replace(old, text));
  };
  const open = async (file: File): Promise<void> => {
    const refuse = (reason: string): void => setNote({ text: words.unreadable(file.name, reason), about });
    if (file.size > MAX_FILE_BYTES) return refuse(words.tooLarge);
    try {
      const outcome = await clerk.ask("decode", { bytes: [...new Uint8Array(await file.arrayBuffer())] });
      if ("value" in outcome) take(file.name, outcome.value);
      else refuse(describe(outcome, words));
    } catch (error) {
      refuse(String(error));
    }
  };
  const copyLink = async (): Promise<void> => {
    const link = linkTo(draft.rules);
    const caveat = location.protocol === "file:" ? ` ${words.localLink}` : "";
    try {
      await navigator.clipboard.writeText(link);
      setNote({ text: words.copied + caveat, link, about });
    } catch {
      setNote({ text: `${caveat} ${words.copyByHand}`, link, about });
    }
  };
  const chosen = catalogue?.examples.find(({ text }) => text === draft.rules);
  const shownNote = note?.about === about ? note : undefined;

  return (
    <section class="card rules">
      <div class="heading">
        <h2>{words.rules}</h2>
        <select
          aria-label={words.examples}
          value={chosen?.name ?? ""}
          onChange={({ currentTarget }) => {
            const example = catalogue?.examples.find(({ name }) => name === currentTarget.value);
            if (example) take(`${example.name}.game`, example.text);
          }}
        >
          <option value="" disabled>
            {words.examples}
          </option>
          {catalogue?.examples.map(({ name, description }) => (
            <option key={name} value={name}>
              {description[words.language]}
            </option>
          ))}
        </select>
      </div>
      <Editor
        text={draft.rules}
        problem={problem}
        vocabulary={catalogue?.vocabulary}
        onEdit={(rules) => onChange((old) => ({ ...old, rules, isTyped: true }))}
      />
      <pre class="printed">{draft.rules}</pre>
      {problem && <FailureNotice failure={{ problem }} />}
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          {words.open}
        </button>
        <button type="button" onClick={() => download(fileName.current, draft.rules)}>
          {words.save}
        </button>
        <button type="button" onClick={copyLink}>
          {words.copyLink}
        </button>
        {draft.replaced !== "" && draft.replaced !== draft.rules && (
          <button type="button" onClick={() => onChange((old) => ({ ...replace(old, old.replaced), isTyped: true }))}>
            {words.bringBack}
          </button>
        )}
        <input
          type="file"
          hidden
          ref={picker}
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) void open(file);
            // The same file may be opened again.
            currentTarget.value = "";
          }}
        />
      </div>
      <div class="note" role="status">
        {shownNote?.text}
        {shownNote?.link && (
          <input
            type="text"
            readOnly
            aria-label={words.link}
            value={shownNote.link}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
      </div>
      <details class="syntax">
        <summary>{words.syntax}</summary>
        <dl>
          {words.syntaxRows.map(([line, meaning]) => (
            <div key={line}>
              <dt>{line}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </details>
    </section>
  );
}
