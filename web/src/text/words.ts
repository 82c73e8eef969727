// The page's own words. All that is said about a game comes from the library.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Localised } from "../solver/protocol";
import { en } from "./en";
import { ru } from "./ru";

export type Words = typeof en;

export const WORDS: Localised<Words> = { en, ru };
export const WordsContext = createContext<Words>(en);

export function useWords(): Words {
  return useContext(WordsContext);
}
