// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { Shapes } from "../../web/stepper/messages.js";
import type { Voter } from "../../web/stepper/messages.js";
import type { EditResult } from "../editing/messages.js";
import type { EntityChoice } from "../editing/messages.js";
import type { ExportedFile } from "../ui/answering/messages.js";
import type { Quote } from "../ui/answering/messages.js";
import type { QuotedAnswer } from "../ui/answering/messages.js";
import type { WriteResult } from "../ui/answering/messages.js";

export type Adjudication = {
  adjudicator: string;
  left: [string, number][];
  flagged: Flagged[];
  dispute: DisputeShown | null;
};

export type CurvesScreen = {
  identity: string;
  isRunning: boolean;
  isScored: boolean;
  singletons: string;
  match: string;
  zeros: string;
  budget: number;
  lines: ReviewLine[];
  levels: [Voter, number][];
  hasSettled: boolean;
  isFinished: boolean;
  failure: string;
};

export type DisputeShown = {
  opinions: Opinion[];
  likeliest: Opinion;
  likeliestEntity: [number, number] | null;
  comment: string;
  isFlagged: boolean;
};

export type Effects = {
  entries: number;
  isStale: boolean;
  count: number;
  changes: QuotedChange[];
};

export type Excerpt = {
  voters: number[];
  spans: [number, number][];
  entities: number[];
  cast: EntityChoice[];
  comments: Record<string, string>;
  lines: ExcerptLine[];
  asked: number[];
  rivals: number[];
  quotes: Quote[];
  isWhole: boolean;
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

export type ExcerptLine = {
  gap: number;
  speaker: string;
};

export type Flagged = {
  document: string;
  mention: Quote;
  comment: string;
};

export type Learned = {
  hint: string;
  scheme: string;
  effects: Effects | null;
  ratings: SystemRating[];
};

export type Opinion = {
  span: [number, number] | null;
  antecedent: [number, number] | null;
};

export type Question = {
  document: string;
  mention: [number, number];
  offered: [number, number][];
};

export type QuotedChange = {
  document: string;
  kind: "linked" | "unlinked" | "added" | "removed";
  mention: Quote;
  antecedent: Quote | null;
  count: number;
};

export type ReviewChoice = {
  store: string;
  strategy: string;
  adjudicate: boolean;
  author: string;
};

export type ReviewLine = {
  name: string;
  label: string;
  colour: string;
  dashes: string;
  points: [number, number][];
};

export type ReviewScreen = {
  strategies: string[];
  formats: Record<string, string>;
  refusal: string;
  hasSystems: boolean;
  choice: ReviewChoice;
  usualStore: string;
  carried: number;
  isBegun: boolean;
  isOpening: boolean;
  session: ReviewSessionScreen | null;
  curves: CurvesScreen | null;
};

export type ReviewSessionScreen = {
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
  title: string;
  systems: Voter[];
  version: string;
  excerpt: Excerpt | null;
  learned: Learned | null;
  adjudication: Adjudication | null;
};

export type ReviewTabRequests = {
  acceptMajority: [details: { tab: string; document: string }, reply: EditResult];
  answer: [details: { tab: string; retracts: number[]; question: Question; kind: "links" | "not a mention" | "skip" | "apart"; coreferent: [number, number][]; boundary: [number, number] | null }, reply: WriteResult];
  begin: [details: Record<string, never>, reply: null];
  choices: [details: { document: string }, reply: EntityChoice[]];
  choose: [details: { choice: ReviewChoice }, reply: null];
  edit: [details: { tab: string; document: string; kind: "add" | "remove" | "boundary" | "move" | "join" | "split" | "splitName" | "rename" | "comment" | "dismiss"; mentions: [number, number, string][]; target?: [number, number, string] | null; text?: string }, reply: EditResult];
  excerpt: [details: { question: Question; reach: number }, reply: Excerpt];
  export: [details: { formatName: string }, reply: ExportedFile];
  exportLog: [details: Record<string, never>, reply: ExportedFile];
  redoEdit: [details: { tab: string }, reply: EditResult];
  retract: [details: { tab: string; retracts: number[] }, reply: WriteResult];
  simulate: [details: Record<string, never>, reply: null];
  undo: [details: { tab: string; retracts: number[] }, reply: WriteResult];
  undoEdit: [details: { tab: string }, reply: EditResult];
  visit: [details: { document: string; mention: [number, number] | null }, reply: null];
};

export type ReviewView = {
  format: string;
  chart: ChartView;
};

export type SystemRating = {
  weights: [number, number];
  weightsBefore: [number, number];
  judged: number;
  accuracy: number | null;
  interval: [number, number];
};
