// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { ExportedFile } from "../ui/answering/messages.js";
import type { QuotedAnswer } from "../ui/answering/messages.js";
import type { WriteResult } from "../ui/answering/messages.js";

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
  session: LabelSessionScreen | null;
};

export type LabelSessionScreen = {
  documents: number;
  store: string;
  isTemporary: boolean;
  strategy: string;
  format: string;
  failure: string;
  question: Question | null;
  isFinished: boolean;
  given: number;
  skipped: number;
  recent: QuotedAnswer[];
  texts: string;
  key: string | null;
  notes: string[];
  passage: Passage | null;
  inferred: number;
  points: ProgressPoint[];
  simulated: SimulatedLine[];
};

export type LabelTabRequests = {
  answer: [details: { tab: string; retracts: number[]; question: Question; kind: "links" | "not a mention" | "skip" | "apart"; chosen: [number, number] | null }, reply: WriteResult];
  begin: [details: Record<string, never>, reply: null];
  choose: [details: { choice: LabelChoice }, reply: null];
  export: [details: { formatName: string }, reply: ExportedFile];
  passage: [details: { question: Question; before: number }, reply: Passage];
  retract: [details: { tab: string; retracts: number[] }, reply: WriteResult];
  undo: [details: { tab: string; retracts: number[] }, reply: WriteResult];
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

export type SimulatedLine = {
  short: string;
  colour: string;
  dashes: string;
  links: number[];
  scores: number[];
};
