// The whole page: the rules on one side, what follows from them on the other.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Draft, dropStaleLink, languageOf, linkedRules, loadDraft, replace, saveDraft } from "../draft";
import { type Exam, rulesOf } from "../exam";
import { Analysis, type AnalysisState } from "../solver/analysis";
import type { Language } from "../solver/protocol";
import { useStore } from "../solver/store";
import { Study } from "../solver/study";
import { WORDS, WordsContext } from "../text/words";
import { ExamForm } from "./ExamForm";
import { Footer, Header } from "./Frame";
import { Results } from "./Results";
import { RulesCard } from "./RulesCard";
import { StatusBar } from "./StatusBar";

const TYPING_MILLISECONDS = 250;
/** Quick work replaces the last results in one step, without a flicker. */
const HOLD_MILLISECONDS = 300;

const analysis = new Analysis();
const study = new Study();

function withLink(draft: Draft): Draft {
  const rules = linkedRules();
  return typeof rules === "string" ? replace(draft, rules) : draft;
}

function useHeld(state: AnalysisState): AnalysisState {
  const [held, setHeld] = useState(state);
  const isHolding = state.activity !== undefined && held.rules !== state.rules;
  useLayoutEffect(() => {
    if (!isHolding) setHeld(state);
  }, [isHolding, state]);
  useEffect(() => {
    const timer = isHolding ? setTimeout(() => setHeld(analysis.state), HOLD_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isHolding]);
  return isHolding ? held : state;
}

export function App(): JSX.Element {
  const [draft, setDraft] = useState(() => withLink(loadDraft()));
  const [isLinkDamaged, setLinkDamaged] = useState(() => linkedRules() === null);
  const [isKept, setKept] = useState(true);
  const shown = useHeld(useStore(analysis));
  const studied = useStore(study);
  const { rules, exam } = draft;
  const words = WORDS[languageOf(draft)];
  const isFromForm = Object.values(WORDS).some(({ language }) => rules === rulesOf(exam, language));
  const isStale = shown.rules !== rules;

  useEffect(() => {
    const follow = (): void => {
      setDraft(withLink);
      setLinkDamaged(linkedRules() === null);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useLayoutEffect(() => setKept(saveDraft(draft)), [draft]);
  useLayoutEffect(() => {
    dropStaleLink(rules);
    if (rules === analysis.state.rules) return;
    const solve = (): void => {
      study.close();
      void analysis.solve(rules);
    };
    const timer = setTimeout(solve, analysis.state.rules === "" ? 0 : TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [rules]);
  useLayoutEffect(() => {
    document.documentElement.lang = words.language;
    document.title = `lastmove: ${words.tagline}`;
  }, [words]);

  const change = (next: (draft: Draft) => Draft): void => {
    setDraft(next);
    setLinkDamaged(false);
  };
  const fill = (exam: Exam): void => change((old) => ({ ...replace(old, rulesOf(exam, words.language)), exam }));
  const translate = (language: Language): void =>
    setDraft({ ...draft, language, rules: isFromForm ? rulesOf(exam, language) : rules });
  const problem = !isStale && shown.failure && "problem" in shown.failure ? shown.failure.problem : undefined;
  const notices = [isLinkDamaged && words.damagedLink, !isKept && words.notKept].filter((it) => it !== false);

  return (
    <WordsContext.Provider value={words}>
      <Header onLanguage={translate} />
      <main>
        <div class="inputs">
          {notices.map((notice) => (
            <p class="notice" role="alert" key={notice}>
              {notice}
            </p>
          ))}
          <ExamForm exam={exam} isInUse={isFromForm} onChange={fill} />
          <RulesCard draft={draft} problem={problem?.isLimit ? undefined : problem} onChange={change} />
        </div>
        <Results analysis={analysis} shown={shown} study={study} studied={studied} isStale={isStale} />
        <StatusBar
          activity={studied.activity ?? shown.activity}
          shown={isStale ? undefined : shown}
          onStop={() => (studied.activity ? study : analysis).stop()}
        />
      </main>
      <Footer />
    </WordsContext.Provider>
  );
}
