// State that a worker fills in and the views watch.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Failure, type Listeners, type Outcome, Solver } from "./client";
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
  protected solver = new Solver();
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

  protected reset(state: State): void {
    this.abandon();
    this.state = state;
    this.onChange();
  }

  /** Never returns if the work is abandoned meanwhile, so that nothing stale is shown. */
  protected async unlessAbandoned<T>(work: Promise<T>): Promise<T> {
    const generation = this.generation;
    const result = await work;
    return generation === this.generation ? result : new Promise(() => {});
  }

  /** A request that shows as `activity`, which the caller clears. */
  protected run<K extends Kind>(
    kind: K,
    fields: Fields<K>,
    solver: Solver = this.solver,
    onCheckpoint?: Listeners["onCheckpoint"],
  ): Promise<Outcome<K>> {
    this.update({ activity: { kind, since: this.state.activity?.since ?? performance.now() } });
    const onProgress = (progress: Progress): void => {
      const { activity } = this.state;
      if (activity) this.update({ activity: { ...activity, progress } });
    };
    return this.unlessAbandoned(solver.ask(kind, fields, { onProgress, onCheckpoint }));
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
