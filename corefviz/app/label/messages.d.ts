// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { ExportedText } from "../ui/answering/messages.js";
import type { QuotedAnswer } from "../ui/answering/messages.js";
import type { Written } from "../ui/answering/messages.js";

export type LabelChoice = {
  texts: string;
  key: string;
  store: string;
  strategy: string;
};

export type LabelScreen = {
  loaded: Record<string, string>;
  strategies: Record<string, string>;
  formats: Record<string, string>;
  refusal: string;
  choice: LabelChoice;
  isOpening: boolean;
  session: SessionScreen | null;
};

export type LabelTabRequests = {
  answer: [details: { tab: string; retracts: number[]; question: Question; kind: "links" | "not a mention" | "skip" | "apart"; chosen: [number, number] | null }, reply: Written];
  begin: [details: Record<string, never>, reply: null];
  choose: [details: { choice: LabelChoice }, reply: null];
  export: [details: { formatName: string }, reply: ExportedText];
  passage: [details: { question: Question; before: number }, reply: Passage];
  retract: [details: { tab: string; retracts: number[] }, reply: Written];
  undo: [details: { tab: string; retracts: number[] }, reply: Written];
};

export type LabelView = {
  format: string;
  changes: ChartView;
  scores: ChartView;
};

export type Passage = {
  start: number;
  words: string[];
  spaced: boolean[] | null;
  sentenceStarts: number[];
  speakers: string[];
  earlier: [number, number][];
};

export type ProgressPoint = {
  answers: number;
  links: number;
  change: number | null;
  score: number | null;
};

export type Question = {
  document: string;
  mention: [number, number];
  offered: [number, number][];
};

export type SessionScreen = {
  texts: string;
  documents: number;
  store: string;
  key: string | null;
  strategy: string;
  format: string;
  notes: string[];
  isDemo: boolean;
  failure: string;
  question: Question | null;
  passage: Passage | null;
  isFinished: boolean;
  given: number;
  skipped: number;
  inferred: number;
  recent: QuotedAnswer[];
  points: ProgressPoint[];
  simulated: SimulatedLine[];
};

export type SimulatedLine = {
  short: string;
  colour: string;
  dashes: string;
  links: number[];
  scores: number[];
};
