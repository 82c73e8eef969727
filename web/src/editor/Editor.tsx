// The rules in CodeMirror, with the error marked in place.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem, Vocabulary } from "../solver/protocol";
import { useWords } from "../text/words";
import { highlighting } from "./highlight";

interface Props {
  text: string;
  problem?: Problem;
  vocabulary?: Vocabulary;
  onEdit(text: string): void;
}

const colours = new Compartment();
const labels = new Compartment();

function rangeOf(place: NonNullable<Problem["place"]>, document: Text): Pick<Diagnostic, "from" | "to"> {
  const line = document.line(Math.min(place.line, document.lines));
  const offset = (count: number): number => line.from + [...line.text].slice(0, count).join("").length;
  return { from: offset(place.column - 1), to: offset(place.column - 1 + place.width) };
}

export function Editor({ text, problem, vocabulary, onEdit }: Props): JSX.Element {
  const words = useWords();
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef({ text, onEdit });
  latest.current = { text, onEdit };

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && state.doc.toString() !== latest.current.text) latest.current.onEdit(state.doc.toString());
    });
    const keys = keymap.of([...defaultKeymap, ...historyKeymap]);
    const extensions = [
      lineNumbers(),
      history(),
      keys,
      EditorView.lineWrapping,
      colours.of([]),
      labels.of([]),
      listener,
    ];
    const state = EditorState.create({ doc: latest.current.text, extensions });
    view.current = new EditorView({ state, parent: parent.current ?? undefined });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const document = view.current?.state.doc;
    if (document && document.toString() !== text) {
      view.current?.dispatch({ changes: { from: 0, to: document.length, insert: text } });
    }
  }, [text]);

  useEffect(() => {
    if (vocabulary) view.current?.dispatch({ effects: colours.reconfigure(highlighting(vocabulary)) });
  }, [vocabulary]);

  useLayoutEffect(() => {
    const label = EditorView.contentAttributes.of({ "aria-label": words.rules, tabindex: "0" });
    view.current?.dispatch({ effects: labels.reconfigure([label, placeholder(words.sampleRules)]) });
  }, [words]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const message = problem?.message[words.language] ?? "";
    const marks: Diagnostic[] = problem?.place
      ? [{ ...rangeOf(problem.place, state.doc), severity: "error", message }]
      : [];
    view.current.dispatch(setDiagnostics(state, marks));
  }, [problem, words]);

  return <div class="editor" ref={parent} />;
}
