// What is worked out for one text of rules: their restatement, the answers and the table.

import { type Failure, type Outcome, Solver } from "./client";
import type { FileName, Language, Value } from "./protocol";
import { type Job, Store } from "./store";

/** Most rules are solved within a first short run. The others' results so far are shown while a full one goes on. */
const FIRST_SECONDS = 2;
/** Nobody asked for the table, so it gets little more time than the answers took. */
const EXTRA_SECONDS = 10;
/** For taking the settled starts of a checkpoint in. */
const RESTORING_SECONDS = 0.3;
/** More starts make neither a table nor checkpoints of a size to pass around. */
const MAX_KEPT_STARTS = 100_000;

export interface AnalysisState extends Job {
  rules: string;
  restatement?: Value<"restate">;
  solution?: Value<"solve">;
  table?: Value<"table">;
  tableFailure?: Failure;
}

/** Stop ends a worker. So long work has a worker of its own, and the results that are shown are kept by others. */
export class Analysis extends Store<AnalysisState> {
  private tabulator = new Solver();
  private runner = new Solver();
  private isTableOfSolution = false;
  private checkpoint?: Uint8Array;
  private restoring: Promise<void> = Promise.resolve();
  private isStopping = false;

  constructor() {
    super({ rules: "" });
  }

  async solve(rules: string): Promise<void> {
    this.abandon();
    this.tabulator.release();
    this.runner.release();
    [this.checkpoint, this.restoring, this.isStopping] = [undefined, Promise.resolve(), false];
    this.state = { rules };
    this.update(rules.trim() === "" ? {} : { ...(await this.begin(rules)), activity: undefined });
  }

  /** Goes on after Stop, from the starts that are settled. */
  async resume(): Promise<void> {
    if (!this.state.solution?.isOutOfTime) return this.solve(this.state.rules);
    this.isStopping = false;
    this.update({ failure: undefined });
    this.update({ ...(await this.finish(performance.now())), activity: undefined });
  }

  /** Works on the table with no time limit. */
  async finishTable(): Promise<void> {
    this.update({ tableFailure: undefined });
    this.update({ ...(await this.table()), activity: undefined });
  }

  override export(file: FileName, language: Language): Promise<Outcome<"export">> {
    const keeper = file.startsWith("table") && !this.isTableOfSolution ? this.tabulator : this.solver;
    return keeper.ask("export", { file, language });
  }

  /** The first run ends by itself in a moment, with what it has settled. Only a second Stop cuts it short. */
  override stop(): void {
    if (this.isStopping && !this.state.solution) super.stop();
    this.isStopping = true;
    this.runner.stop();
  }

  private async begin(rules: string): Promise<Partial<AnalysisState>> {
    const restatement = await this.run("restate", { rules, seconds: FIRST_SECONDS });
    if ("value" in restatement) this.update({ restatement: restatement.value });
    // The solver meets the same problem, unless no answer depends on it.
    else if (!("problem" in restatement)) return { failure: restatement };

    const began = performance.now();
    const first = await this.run("solve", { rules, seconds: FIRST_SECONDS });
    if ("value" in first && !first.value.isOutOfTime) return this.conclude(first.value, began);
    if ("value" in first) await this.showUnfinished(first.value);
    else if (!("problem" in first && first.problem.isLimit)) return { failure: first };
    return this.isStopping ? { failure: { stopped: true } } : this.finish(began);
  }

  private async finish(began: number): Promise<Partial<AnalysisState>> {
    const { rules, solution } = this.state;
    const keepsStarts = solution !== undefined && solution.startCount <= MAX_KEPT_STARTS;
    const fields = { rules, keepsStarts, bytes: this.checkpoint && [...this.checkpoint] };
    const full = await this.run("solve", fields, this.runner, (checkpoint) => {
      this.checkpoint = checkpoint;
      this.restoring = this.restoring.then(() =>
        checkpoint === this.checkpoint ? this.restore(checkpoint) : undefined,
      );
    });
    if (!("stopped" in full || "crash" in full)) this.checkpoint = undefined;
    await this.unlessAbandoned(this.restoring);
    if ("problem" in full && !full.problem.isLimit) return { failure: full, solution: undefined, table: undefined };
    if (!("value" in full)) return { failure: full };
    [this.solver, this.runner] = [this.runner, this.solver];
    this.runner.release();
    this.update({ table: undefined });
    return this.conclude(full.value, began);
  }

  private async restore(checkpoint: Uint8Array): Promise<void> {
    const fields = { rules: this.state.rules, bytes: [...checkpoint], seconds: RESTORING_SECONDS };
    const restored = await this.unlessAbandoned(this.solver.ask("restore", fields));
    if ("value" in restored) await this.showUnfinished(restored.value);
  }

  private async showUnfinished(solution: Value<"solve">): Promise<void> {
    this.update({ solution, ...(await this.tableOfSolution()) });
  }

  private async conclude(solution: Value<"solve">, began: number): Promise<Partial<AnalysisState>> {
    this.update({ solution });
    if (solution.view.en.stop || this.isStopping) return this.tableOfSolution();
    return this.table(EXTRA_SECONDS + (2 * (performance.now() - began)) / 1000);
  }

  private async table(seconds?: number): Promise<Partial<AnalysisState>> {
    const { rules, solution, table: earlier } = this.state;
    const around = solution?.view.en.answers.flatMap(({ starts }) => starts.map(({ nth }) => nth)) ?? [];
    const table = await this.run("table", { rules, around, seconds }, this.runner);
    if ("value" in table) {
      [this.tabulator, this.runner, this.isTableOfSolution] = [this.runner, this.tabulator, false];
      return { table: table.value };
    }
    if ("problem" in table && !table.problem.isLimit) return { tableFailure: table };
    return earlier ? {} : this.tableOfSolution();
  }

  private async tableOfSolution(): Promise<Partial<AnalysisState>> {
    const table = await this.unlessAbandoned(this.solver.ask("settledTable", {}));
    this.isTableOfSolution = true;
    return "value" in table ? { table: table.value } : { table: undefined, tableFailure: table };
  }
}
