// A game against the solver. Its moves are kept here, so that it outlasts its worker.

import type { Outcome } from "./client";
import type { Language, Opening, PlayedMove, Turn } from "./protocol";
import { type Job, Store } from "./store";

const MOVE_SECONDS = 10;

export interface Setup {
  rules: string;
  opening: Opening;
  userMovesFirst: boolean;
}

export interface MatchState extends Job {
  setup?: Setup;
  game?: Turn["view"];
  /** A hint, or why a move is not legal, in the language that it was asked in. */
  remarks?: { language: Language; lines: string[] };
}

export class Match extends Store<MatchState> {
  private isInWorker = false;

  constructor() {
    super({});
  }

  close(): void {
    this.reset({});
  }

  async begin(setup: Setup, language: Language, played: PlayedMove[] = []): Promise<void> {
    this.reset({ setup });
    this.show(await this.run("play", { ...setup, played, language, seconds: MOVE_SECONDS }), language);
  }

  /** Sends a line as the command line's `play` reads it. */
  async say(line: string, language: Language): Promise<void> {
    const { setup, game, activity } = this.state;
    if (!setup || !game || activity) return;
    if (!this.isInWorker) {
      const replayed = await this.run("play", { ...setup, played: game.en.played, language, seconds: MOVE_SECONDS });
      if (!("value" in replayed)) return this.show(replayed, language);
    }
    this.show(await this.run("move", { line, language }), language);
  }

  /** After a failure the game stands as it did before the user's last move. */
  private show(outcome: Outcome<"move">, language: Language): void {
    this.isInWorker = "value" in outcome;
    if ("value" in outcome) {
      const { view, lines } = outcome.value;
      // Where the game has moved on, the view says all that the lines do.
      const standsStill = view.en.played.length === this.state.game?.en.played.length;
      const remarks = standsStill ? { language, lines } : undefined;
      this.update({ activity: undefined, failure: undefined, game: view, remarks });
    } else {
      this.update({ activity: undefined, failure: outcome, remarks: undefined });
    }
  }
}
