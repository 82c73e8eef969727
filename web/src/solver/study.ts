// The strategy from one start.

import type { Opening, Value } from "./protocol";
import { type Job, Store } from "./store";

const STRATEGY_SECONDS = 60;

export interface Subject {
  rules: string;
  opening: Opening;
  /** In place of best play: the first moves after which the second player wins within so many. */
  slip?: number;
  /** Whether the user has just asked for it. */
  isChosen?: boolean;
}

export interface StudyState extends Job {
  subject?: Subject;
  strategy?: Value<"explain">;
}

export class Study extends Store<StudyState> {
  constructor() {
    super({});
  }

  close(): void {
    this.reset({});
  }

  async open(subject: Subject): Promise<void> {
    this.reset({ subject });
    const outcome = await this.run("explain", { ...subject, seconds: STRATEGY_SECONDS });
    this.update({ activity: undefined, ...("value" in outcome ? { strategy: outcome.value } : { failure: outcome }) });
  }
}
