// Written by `make types` from this folder's Python, where the fields are explained.

export type AccountRow = {
  mention: number;
  count: number;
  shared: number;
  isLinked: boolean;
  pieces: number | null;
  credit: number | null;
};

export type Accounts = {
  entities: DrawnAccount[];
  restCount: number;
  rest: Record<string, [earned: number, possible: number]>;
  sums: Record<string, [earned: number, possible: number]>;
};

export type BreakScreen = {
  documents: number;
  isStandIn: boolean;
  singletons: "keep" | "drop";
  weak: (["clone" | "random" | "apart" | "lump", string])[];
  hasRoom: boolean;
  voters: BreakVoter[];
  equal: (EqualScores | null)[];
  weighed: ([string, (number | null)[]])[];
  learned: (LearnedVotes | null)[];
  isBusy: boolean;
  refusals: string[];
  sentence: string;
};

export type BreakVoter = {
  name: string;
  intruder: Intruder | null;
};

export type ChangedScore = {
  recall: number;
  precision: number;
  f1: number;
  change: number;
};

export type DrawnAccount = {
  first: number;
  size: number;
  terms: Record<string, [earned: number, possible: number]>;
  mate: Mate | null;
  rows: AccountRow[];
};

export type EqualScores = {
  alone: number[];
  sweep: [number, number][];
  bestThreshold: number;
  tuned: number;
};

export type Explained = {
  key: Accounts;
  response: Accounts;
  scores: Record<string, ChangedScore>;
};

export type ExplainedStep = {
  explained: Explained;
  key: number[];
  unmatched: Record<string, string>;
};

export type Intruder = {
  kind: "clone" | "random" | "apart" | "lump";
  original: number;
  number: number;
};

export type LearnedVotes = {
  score: number;
  trust: [number, number][];
};

export type Mate = {
  first: number;
  size: number;
  shared: number;
};

export type PresetGroups = {
  title: string;
  response: number[];
  rival: number[];
  rivalTitle: string;
  moral: string;
};

export type Presets = {
  words: string[];
  spaced: boolean[];
  mentions: [number, number][];
  key: number[];
  palette: string[];
  presets: PresetGroups[];
};
