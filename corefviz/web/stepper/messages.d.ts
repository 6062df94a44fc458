// Written by `make types` from this folder's Python, where the fields are explained.

export type Ballot = {
  merge: MergeMessage;
  reasons: string[];
  isCandidate: boolean;
  isScored: boolean;
};

export type Gold = {
  groups: number[];
  verdicts: (["right" | "partly" | "wrong", number, number])[];
  curve: [number, number][];
  systemScores: number[];
};

export type MergeMessage = {
  left: number;
  right: number;
  total: number;
  votes: ([number, number | null, number])[];
  withinBlock: boolean;
  disputed: boolean;
  scoredAfter: number | null;
  witness: [number, number] | null;
  prior: number;
  terms: [string, number][];
  runnersUp: [number, number, number][];
  answered: boolean;
};

export type MethodWords = {
  introduction: string[];
  metric: string;
  threshold: string;
  exhausted: string;
  noCandidate: string;
  decimals: number;
  isContinuous: boolean;
  usesWeights: boolean;
};

export type Place = {
  first: number;
  last: number;
  table: number;
};

export type Pointed = {
  spans: [number, number, string][];
  system: string | null;
  finding: string;
};

export type Rule = {
  name: string;
  title: string;
  explanation: string;
  reason: string;
};

export type SceneMessage = {
  words: string[];
  spaced: boolean[] | null;
  sentenceStarts: number[];
  mentions: [number, number][];
  foundCount: number;
  groups: number[][];
  variants: [number, number][];
  palette: string[];
  shapes: Shapes;
};

export type Scores = {
  curve: [number, number][];
  stages: Record<string, (number | null)[]>;
};

export type Shapes = {
  empties: number[];
  pieces: Record<string, [number, number][]>;
  heads: Record<string, number>;
  names: Record<string, string>;
  isRightToLeft: boolean;
  sources: Record<string, string>;
};

export type Stage = {
  rule: Rule;
  removals: ([number, number | null])[];
  score: number | null;
};

export type TraceMessage = {
  merges: MergeMessage[];
  names: string[];
  pronouns: number[];
  mergeNames: number[];
  reasons: string[];
  thresholds: [number, number, string][];
  cleanUps: Record<string, Stage[]>;
  gold: Gold | null;
  method: MethodWords;
  trust: [number, number][] | null;
  words: string[];
  spaced: boolean[] | null;
  sentenceStarts: number[];
  mentions: [number, number][];
  foundCount: number;
  groups: number[][];
  variants: [number, number][];
  palette: string[];
  shapes: Shapes;
};

export type Voter = {
  name: string;
  short: string;
  letter: string;
  weight: number;
  chosen: boolean;
};
