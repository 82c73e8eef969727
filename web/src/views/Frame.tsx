import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Language } from "../solver/protocol";
import { useWords } from "../text/words";

const LANGUAGES: [Language, string][] = [
  ["ru", "Русский"],
  ["en", "English"],
];

export function Header({ onLanguage }: { onLanguage(language: Language): void }): JSX.Element {
  const words = useWords();
  return (
    <header>
      <h1>lastmove</h1>
      <p>{words.tagline}</p>
      <fieldset class="switch" aria-label={words.languageSwitch}>
        {LANGUAGES.map(([code, name]) => (
          <button
            type="button"
            key={code}
            lang={code}
            aria-pressed={code === words.language}
            onClick={() => onLanguage(code)}
          >
            {name}
          </button>
        ))}
      </fieldset>
    </header>
  );
}

export function Footer(): JSX.Element {
  const words = useWords();
  const [notices, setNotices] = useState("");
  const read = (): void =>
    setNotices(document.querySelector<HTMLTemplateElement>("#notices")?.content.textContent ?? "");
  return (
    <footer>
      <p>{words.privacy}</p>
      <details onToggle={read}>
        <summary>{words.licences}</summary>
        <pre lang="en">{notices}</pre>
      </details>
    </footer>
  );
}
