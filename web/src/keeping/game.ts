// The start that this tab has open and the game from it, kept across a reload and across edits that change no rule.

import type { Opening, Paragraph, PlayedMove } from "../solver/protocol";
import { load, store } from "./storage";

const VERSION = 1;

export interface KeptGame {
  rules: string;
  meaning: string;
  opening: Opening;
  slip?: number;
  match?: { userMovesFirst: boolean; played: PlayedMove[] };
}

/** What stays the same when only spaces, comments or the keywords' language change. */
export function meaningOf(restatement: Paragraph[], title?: string | null): string {
  return JSON.stringify(restatement.filter(([sentence]) => sentence !== title)).replace(/\s/g, "");
}

const kept = (): Partial<KeptGame> | undefined => load<KeptGame>("sessionStorage", "game", [VERSION]);

export function keepGame(game: Partial<KeptGame>): void {
  store("sessionStorage", "game", VERSION, game);
}

export function keptGame(rules: string, meaning: string): KeptGame | undefined {
  const game = kept();
  return game?.opening && (game.rules === rules || game.meaning === meaning) ? (game as KeptGame) : undefined;
}

/** For a translation, which may rename things and so have another `meaning`. */
export function moveGame(from: string, to: string): void {
  const game = kept();
  if (game?.rules === from) keepGame({ ...game, rules: to });
}
