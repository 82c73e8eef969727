// What the page and the module in crates/page say to each other. Heaps travel as text, which nothing rounds.

export type Language = "en" | "ru";
export type Localised<T> = Record<Language, T>;
export type Side = "first" | "second";
export type Winner = Side | "draw" | "over" | "unknown";
export type Opening = { nth: number } | { heaps: string[] };
export type FileName =
  | "answers.json"
  | `variants.${"html" | "md" | "gift.txt" | "xml" | "csv"}`
  | "values.csv"
  | "values.tex"
  | `${"table" | "strategy" | "nim-values"}.${"svg" | "csv"}`;

export interface Problem {
  message: Localised<string>;
  help: Localised<string> | null;
  /** Lines and columns count from 1, in code points. */
  place: { line: number; column: number; width: number } | null;
  /** A limit was reached, and the rules are not at fault. */
  isLimit: boolean;
}

export type Vocabulary = Record<"statements" | "keywords" | "names", string[]>;

export interface Catalogue {
  examples: { name: string; description: Localised<string>; text: Localised<string> }[];
  vocabulary: Vocabulary;
}

export type Paragraph = [sentence: string, items: string[]];

export interface AnswerView {
  label: string;
  text: string;
  /** In words. */
  question: string;
  takenFrom: string | null;
  /** The starts that its numbers stand for. After a `slip` there, the second player wins in so many moves. */
  starts: { text: string; nth: number; slip: number | null }[];
}

export interface SolutionView {
  title: string | null;
  players: [string, string];
  answers: AnswerView[];
  winners: string[];
  warnings: string[];
  stop: string | null;
  footer: string[];
}

export interface Cell {
  index: number;
  start: string;
  mark: string;
  winner: Winner;
  opening: Opening;
}

export interface Panel {
  title: string | null;
  corner: string;
  isStrip: boolean;
  columns: string[];
  rows: { label: string; cells: (Cell | null)[] }[];
}

export interface TableView {
  panels: Panel[];
  /** What each mark says. */
  meanings: Record<string, string>;
  legend: { winner: Winner; mark: string; meaning: string }[];
  notes: string[];
  isWhole: boolean;
}

export interface PlayedMove {
  command: string;
  position: string;
}

export interface Step extends PlayedMove {
  player: string;
  side: Side;
}

export interface Branch extends Step {
  label: string | null;
  /** The label of the branch in which it goes on. */
  reference: string | null;
  remark: string | null;
  isEnd: boolean;
  branches: Branch[];
}

export interface StrategyView {
  conclusion: string;
  start: string;
  /** Paragraphs, tables whose first row is the heading, lists and boards. */
  reasoning: (string | string[][] | { items: string[] } | { boards: DrawnBoard[] })[];
  trees: Branch[];
  closing: string | null;
}

export interface Square {
  position: string;
  state: "current" | "legal" | "used" | "free";
  /** The place in `moves` of a move that leads here. */
  move: number | null;
}

export interface DrawnBoard {
  columns: string[];
  rows: { letter: string; name: string; isChanged: boolean }[][];
}

export interface GameView {
  user: string;
  start: string;
  played: Step[];
  position: string;
  moves: Step[];
  listsAllMoves: boolean;
  isUsersTurn: boolean;
  canUndo: boolean;
  ending: string | null;
  doubt: string | null;
  board: Square[] | null;
  diagram: DrawnBoard[] | null;
  /** For each of `moves`, the names of the cells that it changes. */
  cellsOfMoves: string[][];
}

export interface Turn {
  view: Localised<GameView>;
  /** What the command line would print. */
  lines: string[];
}

export interface Solved {
  startCount: number;
  /** So few that each may have a row. */
  hasFewStarts: boolean;
  settledCount: number;
  isOutOfTime: boolean;
  /** How far one heap's nim values are of interest. Null if they are not. */
  lastHeap: number | null;
  view: Localised<SolutionView>;
}

export interface Tabulated {
  isStopped: boolean;
  view: Localised<TableView>;
}

export interface NimValues {
  /** Those of the first heaps. Null for a heap outside `numbers`. */
  values: (number | null)[];
  lastHeap: number;
  facts: Localised<string[]>;
  plot: Localised<string>;
}

/** In the fields that hold HTML, the library has escaped the rules' own words. */
export interface PracticeQuestion {
  label: string;
  heading: string;
  html: string | null;
  answer: string;
  numbers: string[];
  solutionHtml: string | null;
}

export interface VariantView {
  constants: [name: string, value: string][];
  html: string | null;
  questions: PracticeQuestion[];
  tableHtml: string | null;
}

export interface Varied {
  view: Localised<{ variants: VariantView[]; warnings: string[] }>;
  whyNoStatement: Problem | null;
  isStopped: boolean;
}

export interface FormulaView {
  text: string;
  python: string | null;
  cpp: string | null;
  /** The automaton, where there is no rule. */
  svg: string | null;
  stop: string | null;
}

interface Work {
  rules: string;
  /** Without it there is no time limit. */
  seconds?: number;
}

/** Each kind of request, with its fields and its reply. */
interface Exchanges {
  catalogue: [object, Catalogue];
  decode: [{ bytes: number[] }, string];
  restate: [Work, Localised<Paragraph[]>];
  /** With `keepsStarts` the worker sends checkpoints, and goes on from the one in `bytes`. */
  solve: [Work & { keepsStarts?: boolean; bytes?: number[] }, Solved];
  /** The kept solution, or that of a checkpoint if it has settled more. */
  restore: [Work & { bytes: number[] }, Solved];
  nim: [Work & { upto: number; seeksPeriod: boolean }, NimValues];
  values: [Work, { text: Localised<string>; thermograph: Localised<string> | null } | null];
  /** With nothing to `vary`, the task as it is written. */
  variants: [Work & { vary?: string[]; count?: number; seed?: number; solutions?: boolean }, Varied];
  /** An empty claim asks for a rule to be found. */
  formula: [Work & { claim: string }, Localised<FormulaView>];
  table: [Work & { around: number[] }, Tabulated];
  /** The table of what the kept solution has settled. */
  settledTable: [object, Tabulated];
  explain: [Work & { opening: Opening; slip?: number }, Localised<StrategyView>];
  play: [Work & { opening: Opening; userMovesFirst: boolean; played: PlayedMove[]; language: Language }, Turn];
  move: [{ line: string; language: Language }, Turn];
  export: [{ file: FileName; language: Language }, string];
}

export type Kind = keyof Exchanges;
export type Fields<K extends Kind> = Exchanges[K][0];
export type Value<K extends Kind> = Exchanges[K][1];
export type Reply = { value: unknown } | { problem: Problem } | { fault: string };

export interface Progress {
  done: number;
  /** 0 where it is not known. */
  total: number;
}

/** A worker gets the packed module first. */
export type ToWorker = { module: string } | { request: object };
export type FromWorker = { progress: Progress } | { checkpoint: Uint8Array } | { crash: string } | Reply;
