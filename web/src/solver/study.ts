// One start, looked at closely: its strategy, and a game from it. It has a worker of its own.

import type { Outcome } from "./client";
import type { Language, Opening, Turn, Value } from "./protocol";
import { type Job, Store } from "./store";

const STRATEGY_SECONDS = 60;
const MOVE_SECONDS = 10;

interface Subject {
  rules: string;
  opening: Opening;
  /** The table's cell, if the user chose one. */
  cell?: number;
}

export interface StudyState extends Job {
  subject?: Subject;
  strategy?: Value<"explain">;
  game?: Turn["view"];
  /** A hint, or why a move is not legal, in the language that it was asked in. */
  remarks?: { language: Language; lines: string[] };
}

export class Study extends Store<StudyState> {
  constructor() {
    super({});
  }

  close(): void {
    this.abandon();
    this.state = {};
    this.update({});
  }

  async open(subject: Subject): Promise<void> {
    this.abandon();
    this.state = { subject };
    const outcome = await this.run("explain", { ...subject, seconds: STRATEGY_SECONDS });
    this.update({ activity: undefined, ...("value" in outcome ? { strategy: outcome.value } : { failure: outcome }) });
  }

  async play(userMovesFirst: boolean, language: Language): Promise<void> {
    const { subject, activity } = this.state;
    if (!subject || activity) return;
    this.update({ game: undefined });
    this.show(await this.run("play", { ...subject, userMovesFirst, language, seconds: MOVE_SECONDS }), language);
  }

  /** Sends a line as the command line's `play` reads it. */
  async say(line: string, language: Language): Promise<void> {
    if (!this.state.activity) this.show(await this.run("move", { line, language }), language);
  }

  private show(outcome: Outcome<"move">, language: Language): void {
    const before = this.state.game;
    this.update({ activity: undefined, remarks: undefined, failure: "value" in outcome ? undefined : outcome });
    if ("value" in outcome) {
      const { view, lines } = outcome.value;
      // Where the game has moved on, the view says all that the lines do.
      const standsStill = view.en.played.length === before?.en.played.length;
      this.update({ game: view, remarks: standsStill ? { language, lines } : undefined });
    } else if (!("problem" in outcome)) {
      // They went with the worker.
      this.update({ game: undefined, strategy: undefined });
    } else if (before) {
      // The user's move may stand although the answer to it failed. An empty line only asks how things are.
      void this.solver.ask("move", { line: "", language }).then((now) => {
        if ("value" in now && this.state.failure === outcome) this.update({ game: now.value.view });
      });
    }
  }
}
