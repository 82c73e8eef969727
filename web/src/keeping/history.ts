// The rules that were typed in any tab. Each run of editing has one entry, which holds its latest text.

import { load, store } from "./storage";

const VERSION = 1;
const MAX_ENTRIES = 50;
/** Longer rules would crowd the others out of the storage, so only their own tab keeps them. */
const MAX_STORED_CHARACTERS = 40_000;

export interface Entry {
  id: string;
  rules: string;
  /** By `Date.now()`. */
  time: number;
}

const ownEntries = new Map<string, Entry>();

function storedEntries(): Entry[] {
  const entries = load<{ entries: Entry[] }>("localStorage", "history", [VERSION])?.entries;
  return Array.isArray(entries) ? entries.filter((it) => typeof it?.rules === "string" && it.time >= 0) : [];
}

export const newEntryId = (): string => Math.random().toString(36).slice(2);

/** The newest first, and each text once. */
export function history(): Entry[] {
  const all = [...ownEntries.values(), ...storedEntries().filter(({ id }) => !ownEntries.has(id))];
  all.sort((a, b) => b.time - a.time);
  return all.filter((entry, place) => all.findIndex(({ rules }) => rules === entry.rules) === place);
}

export function remember(id: string, rules: string): void {
  if (rules.trim() === "") return;
  ownEntries.set(id, { id, rules, time: Date.now() });
  const entries = history().filter((entry) => entry.rules.length <= MAX_STORED_CHARACTERS);
  store("localStorage", "history", VERSION, { entries: entries.slice(0, MAX_ENTRIES) });
}
