// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { ShownExperiment } from "../../web/curves/messages.js";
import type { ResultTable } from "../../web/table/messages.js";

export type AskedLink = {
  antecedent: [number, number];
  is_coreferent: boolean;
  is_new: boolean;
  votes: boolean[];
  entropy: number | null;
  probability: number | null;
};

export type LearnForm = {
  corpus: string;
  train: string;
  test: string;
  strategies: string[];
  learner: string | null;
  committee: number | string | null;
  batch: number | string | null;
  budget: number | string | null;
  runs: number | string | null;
  seed: number | string | null;
};

export type LearnMenu = {
  corpora: Record<string, string>;
  strategies: Record<string, string>;
  learners: string[];
  scores: Record<string, string>;
  bandOpacity: number;
};

export type LearnScreen = {
  menu: LearnMenu;
  form: LearnForm;
  isPreparing: boolean;
  isDemonstration: boolean;
  error: string;
  experiment: ShownExperiment | null;
  earlier: Record<string, string>;
};

export type LearnTabRequests = {
  cancel: [details: Record<string, never>, reply: null];
  csv: [details: Record<string, never>, reply: string];
  goBack: [details: { identity: string }, reply: null];
  load: [details: { content: ArrayBuffer; name: string }, reply: null];
  rounds: [details: { identity: string; name: string; learner: string; run: number; skip: number }, reply: Round[]];
  start: [details: { form: LearnForm }, reply: null];
  table: [details: Record<string, never>, reply: ResultTable | null];
};

export type LearnView = {
  form: LearnForm | null;
  links: number | null;
  series: string;
  chart: ChartView;
  run: number;
  folded: boolean | null;
  docked: boolean;
  showsTable: boolean;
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
