// Written by `make types` from this folder's Python, where the fields are explained.

export type Band = {
  mean: number[];
  low: number[];
  high: number[];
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
