// The whole page: the rules on one side, what follows from them on the other.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Exam, faultsOf, USUAL_EXAM } from "../exam/fields";
import { examOf, isWrittenBy, rulesOf } from "../exam/rules";
import { templateOfExam, templateOfRules } from "../exam/variants";
import { type Draft, fill, languageOf, loadDraft, replace, saveDraft } from "../keeping/draft";
import { moveGame } from "../keeping/game";
import { currentLink, dropStaleLink } from "../keeping/link";
import { Analysis, type AnalysisState } from "../solver/analysis";
import { Match } from "../solver/match";
import type { Language } from "../solver/protocol";
import { useRequest } from "../solver/request";
import { useStore } from "../solver/store";
import { Study } from "../solver/study";
import { WORDS, WordsContext } from "../text/words";
import { ExamForm, formErrors } from "./ExamForm";
import { Footer, Header } from "./Frame";
import { GameContext } from "./parts";
import { RangeWarning } from "./RangeWarning";
import { Results } from "./Results";
import { exampleOf, RulesCard } from "./RulesCard";
import { StatusBar } from "./StatusBar";

const TYPING_MILLISECONDS = 250;
/** Quick work replaces the last results in one step, without a flicker. */
const HOLD_MILLISECONDS = 300;

const analysis = new Analysis();
const study = new Study();
const match = new Match();

function withLink(draft: Draft): Draft {
  const link = currentLink();
  return typeof link === "object" && link.rules !== draft.rules ? replace(draft, link.rules) : draft;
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
  const [link, setLink] = useState(currentLink);
  const [isKept, setKept] = useState(true);
  const [{ value: catalogue }] = useRequest("catalogue", {});
  const shown = useHeld(useStore(analysis));
  const [studied, played] = [useStore(study), useStore(match)];
  const { rules, exam, origin } = draft;
  const words = WORDS[languageOf(draft)];
  const isFromForm = isWrittenBy(exam, rules);
  const isFormInUse = useMemo(() => isFromForm || examOf(rules) !== undefined, [isFromForm, rules]);
  const isStale = shown.rules !== rules;

  useEffect(() => {
    const follow = (): void => {
      setDraft(withLink);
      setLink(currentLink());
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
      match.close();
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
    setLink(undefined);
  };
  const fillForm = (exam: Exam): void => change((old) => fill(old, exam));
  const clearForm = (): void =>
    change((old) => ({ ...replace(old, rulesOf(USUAL_EXAM, words.language)), exam: USUAL_EXAM }));
  const translate = (language: Language): void => {
    const translated = isFromForm ? rulesOf(exam, language) : (exampleOf(rules, catalogue)?.text[language] ?? rules);
    moveGame(rules, translated);
    setDraft({ ...draft, language, rules: translated });
  };

  const failure = !isStale && shown.failure && "problem" in shown.failure ? shown.failure.problem : undefined;
  const problem = failure?.isLimit ? undefined : failure;
  const errors = isFromForm ? formErrors(faultsOf(exam), problem, words) : [];
  const notices = [link === "damaged" && words.damagedLink, !isKept && words.notKept].filter((it) => it !== false);
  const working = [match, study].find(({ state }) => state.activity) ?? analysis;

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
          {typeof link === "object" && !link.isChecked && <p class="faint">{words.uncheckedLink}</p>}
          <ExamForm exam={exam} isInUse={isFormInUse} errors={errors} onChange={fillForm} onClear={clearForm} />
          <RulesCard draft={draft} catalogue={catalogue} problem={errors[0] ? undefined : problem} onChange={change} />
        </div>
        <GameContext.Provider value={{ rules: shown.rules, name: origin?.name }}>
          <Results
            {...{ analysis, shown, study, studied, match, played, isStale }}
            formError={errors[0]?.field}
            template={isFormInUse ? templateOfExam(exam, words.language) : templateOfRules(rules)}
            doubt={
              isFormInUse && !isStale && <RangeWarning key={rules} exam={exam} shown={shown} onChange={fillForm} />
            }
          />
        </GameContext.Provider>
        <StatusBar
          activity={played.activity ?? studied.activity ?? shown.activity}
          shown={isStale ? undefined : shown}
          formError={errors[0]?.field}
          onStop={() => working.stop()}
        />
      </main>
      <Footer />
    </WordsContext.Provider>
  );
}
