// State that a worker fills in and the views watch.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Failure, type Outcome, Solver } from "./client";
import type { Fields, FileName, Kind, Language, Progress } from "./protocol";

export interface Activity {
  kind: Kind;
  /** By `performance.now()`. */
  since: number;
  progress?: Progress;
}

export interface Job {
  activity?: Activity;
  failure?: Failure;
}

export class Store<State extends Job> {
  onChange: () => void = () => {};
  protected readonly solver = new Solver();
  private generation = 0;

  constructor(public state: State) {}

  stop(): void {
    this.solver.stop();
  }

  export(file: FileName, language: Language): Promise<Outcome<"export">> {
    return this.solver.ask("export", { file, language });
  }

  protected update(changes: Partial<State> | Job): void {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }

  /** Drops the work in hand. */
  protected abandon(): void {
    this.generation += 1;
    this.solver.release();
  }

  /** Never returns if the work is abandoned, so that nothing stale is shown. The caller clears `activity`. */
  protected async run<K extends Kind>(kind: K, fields: Fields<K>, solver: Solver = this.solver): Promise<Outcome<K>> {
    const generation = this.generation;
    this.update({ activity: { kind, since: this.state.activity?.since ?? performance.now() } });
    const outcome = await solver.ask(kind, fields, (progress) => {
      const { activity } = this.state;
      if (activity) this.update({ activity: { ...activity, progress } });
    });
    return generation === this.generation ? outcome : new Promise(() => {});
  }
}

export function useStore<State extends Job>(store: Store<State>): State {
  const [, setSeen] = useState(store.state);
  useLayoutEffect(() => {
    store.onChange = () => setSeen(store.state);
    store.onChange();
  }, [store]);
  return store.state;
}
