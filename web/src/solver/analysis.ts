// All that is worked out for one text of rules: their restatement, the answers, nim values and the table.

import { type Failure, type Outcome, Solver } from "./client";
import type { FileName, Language, Value } from "./protocol";
import { type Job, Store } from "./store";

/** Stop loses the work in hand. So a short run comes first, and what it settles is shown while the full one goes on. */
const PREVIEW_SECONDS = 2;
/** Nobody asked for the table or the nim values, so they get little more time than the answers took. */
const EXTRA_SECONDS = 10;
const NIM_SECONDS = 3;

export interface AnalysisState extends Job {
  rules: string;
  restatement?: Value<"restate">;
  solution?: Value<"solve">;
  nim?: Value<"nim">;
  values?: Value<"values">;
  table?: Value<"table">;
  tableFailure?: Failure;
}

export class Analysis extends Store<AnalysisState> {
  /** Stopping the table must not lose the answers. */
  private readonly tabulator = new Solver();

  constructor() {
    super({ rules: "" });
  }

  async solve(rules: string): Promise<void> {
    this.abandon();
    this.tabulator.release();
    this.state = { rules };
    this.update(rules.trim() === "" ? {} : { ...(await this.work(rules)), activity: undefined });
  }

  /** Works on the table with no time limit. */
  async finishTable(): Promise<void> {
    this.update({ table: undefined, tableFailure: undefined });
    this.update({ ...(await this.table()), activity: undefined });
  }

  opening(cell: number): Promise<Outcome<"opening">> {
    return this.tabulator.ask("opening", { cell });
  }

  override export(file: FileName, language: Language): Promise<Outcome<"export">> {
    return file.startsWith("table") ? this.tabulator.ask("export", { file, language }) : super.export(file, language);
  }

  override stop(): void {
    this.tabulator.stop();
    super.stop();
  }

  private async work(rules: string): Promise<Partial<AnalysisState>> {
    const restatement = await this.run("restate", { rules, seconds: PREVIEW_SECONDS });
    if ("value" in restatement) this.update({ restatement: restatement.value });
    // The solver meets the same problem, unless no answer depends on it.
    else if (!("problem" in restatement)) return { failure: restatement };

    const began = performance.now();
    let solution = await this.run("solve", { rules, seconds: PREVIEW_SECONDS });
    if ("value" in solution ? solution.value.isOutOfTime : "problem" in solution && solution.problem.isLimit) {
      if ("value" in solution) this.update({ solution: solution.value });
      solution = await this.run("solve", { rules });
    }
    if ("problem" in solution) return { failure: solution, solution: undefined };
    if (!("value" in solution)) return { failure: solution };
    this.update({ solution: solution.value });
    if (solution.value.view.en.stop) return {};

    const seconds = EXTRA_SECONDS + (2 * (performance.now() - began)) / 1000;
    const nim = await this.run("nim", { rules, seconds: NIM_SECONDS });
    if ("value" in nim) this.update({ nim: nim.value });
    else if (!("problem" in nim)) return { failure: nim };
    const values = await this.run("values", { rules, seconds: NIM_SECONDS });
    if ("value" in values) this.update({ values: values.value });
    else if (!("problem" in values)) return { failure: values };
    return this.table(seconds);
  }

  private async table(seconds?: number): Promise<Partial<AnalysisState>> {
    const table = await this.run("table", { rules: this.state.rules, seconds }, this.tabulator);
    return "value" in table ? { table: table.value } : { tableFailure: table };
  }
}
