// Written by `make types` from this folder's Python, where the fields are explained.

export type AskedLink = {
  antecedent: [number, number];
  is_coreferent: boolean;
  is_new: boolean;
  votes: boolean[];
  entropy: number | null;
  probability: number | null;
};

export type Band = {
  mean: number[];
  low: number[];
  high: number[];
};

export type ExplainedExperiment = {
  experiment: ShownExperiment;
  rounds: Round[];
  scores: Record<string, string>;
  bandOpacity: number;
};

export type Round = {
  strategy: string;
  learner: string;
  run: number;
  links: number;
  coreferent: number | null;
  muc: number;
  bcub: number;
  ceafe: number;
  mean: number;
  chosen_by: string;
  question: RoundQuestion | null;
};

export type RoundQuestion = {
  document: string;
  words: string[];
  spaced: boolean[] | null;
  anaphor: [number, number];
  links: AskedLink[];
  utility: number | null;
};

export type ShownCurve = {
  name: string;
  learner: string;
  label: string;
  short: string;
  colour: string;
  dashes: string;
  links: number[];
  runs: number[];
  scores: Record<string, Band>;
  lengths: Record<string, number>;
  reason: string;
  tie_reason: string;
};

export type ShownExperiment = {
  identity: string;
  status: "running" | "finished" | "cancelled" | "failed" | "loaded";
  caption: string;
  signature: string;
  budget: number;
  notes: string[];
  progress: number;
  curves: ShownCurve[];
  unscoredNote: string;
};
