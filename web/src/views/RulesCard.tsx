// The editor, with examples, files and links.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download, statements, stemOf } from "../download";
import { Editor } from "../editor/Editor";
import { type Draft, edit, type Origin, replace } from "../keeping/draft";
import { history } from "../keeping/history";
import { linkTo } from "../keeping/link";
import { Solver } from "../solver/client";
import type { Catalogue, Problem } from "../solver/protocol";
import { useWords } from "../text/words";
import { describe, FailureNotice } from "./parts";

const MAX_FILE_BYTES = 4 << 20;
const MAX_SUMMARY = 70;

const decoder = new Solver();

interface Props {
  draft: Draft;
  catalogue?: Catalogue;
  problem?: Problem;
  onChange(next: (draft: Draft) => Draft): void;
}

/** The example that the rules are, in any language. */
export function exampleOf(rules: string, catalogue?: Catalogue): Catalogue["examples"][number] | undefined {
  return catalogue?.examples.find(({ text }) => Object.values(text).includes(rules));
}

/** A file that is dropped anywhere on the page goes to `open`, and not to the editor or the browser. */
function useDroppedFile(open: (file: File) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const file = event.type === "drop" ? event.dataTransfer.files[0] : undefined;
      if (file) open(file);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, take, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [open]);
}

function History({ rules, onChoose }: { rules: string; onChoose(rules: string): void }): JSX.Element | null {
  const words = useWords();
  const [, setHeard] = useState<StorageEvent>();
  useEffect(() => {
    addEventListener("storage", setHeard);
    return () => removeEventListener("storage", setHeard);
  }, []);
  const entries = history().filter((entry) => entry.rules !== rules);
  const time = new Intl.DateTimeFormat(words.language === "en" ? "en-GB" : words.language, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const summary = (text: string): string => (statements(text).join(" | ") || text).slice(0, MAX_SUMMARY);
  return entries.length === 0 ? null : (
    <select
      class="earlier"
      aria-label={words.bringBack}
      value=""
      onChange={({ currentTarget }) => {
        const entry = entries.find(({ id }) => id === currentTarget.value);
        currentTarget.value = "";
        if (entry) onChoose(entry.rules);
      }}
    >
      <option value="" disabled>
        {words.bringBack}
      </option>
      {entries.map((entry) => (
        <option key={entry.id} value={entry.id}>
          {time.format(entry.time)} — {summary(entry.rules)}
        </option>
      ))}
    </select>
  );
}

export function RulesCard({ draft, catalogue, problem, onChange }: Props): JSX.Element {
  const words = useWords();
  const [note, setNote] = useState<{ text: string; link?: string; about: string }>();
  const picker = useRef<HTMLInputElement>(null);
  const about = words.language + draft.rules;

  const take = (text: string, origin?: Origin): void => onChange((old) => replace(old, text, origin));
  const open = async (file: File): Promise<void> => {
    const refuse = (reason: string): void => setNote({ text: words.unreadable(file.name, reason), about });
    if (file.size > MAX_FILE_BYTES) return refuse(words.tooLarge);
    try {
      const outcome = await decoder.ask("decode", { bytes: [...new Uint8Array(await file.arrayBuffer())] });
      if ("value" in outcome) take(outcome.value, { name: file.name, isFile: true });
      else refuse(describe(outcome, words));
    } catch (error) {
      refuse(String(error));
    }
  };
  useDroppedFile(open);
  const save = (): void => download(draft.origin?.name ?? `${stemOf(draft, words)}.game`, draft.rules);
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
  const chosen = exampleOf(draft.rules, catalogue);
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
            if (example) take(example.text[words.language], { name: `${example.name}.game`, isFile: false });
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
        onEdit={(rules) => onChange((old) => edit(old, rules))}
      />
      {problem && <FailureNotice failure={{ problem }} />}
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          {words.open}
        </button>
        <button type="button" onClick={save}>
          {words.save}
        </button>
        <button type="button" onClick={copyLink}>
          {words.copyLink}
        </button>
        <History rules={draft.rules} onChoose={take} />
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
