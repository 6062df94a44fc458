// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { ResultTable } from "../../web/table/messages.js";

export type Breakdown = {
  scores: ResultTable;
  errors: ResultTable;
  notes: string[];
};

export type CompareScreen = {
  refusal: string;
  study: StudyScreen | null;
};

export type CompareTabRequests = {
  breakdown: [details: { study: string; splitting: Splitting; baseline: string; metric: string }, reply: Breakdown];
  cancel: [details: Record<string, never>, reply: null];
  chooseMatching: [details: { study: string; match: "exact" | "head" | "partial"; zeros: "dependent" | "linear"; mentions: "all" | "key" }, reply: null];
  chooseSingletons: [details: { study: string; singletons: "keep" | "drop" }, reply: null];
  chooseSystems: [details: { study: string; leftOut: string[] }, reply: null];
  documents: [details: { study: string; entry: string; sort: string }, reply: ResultTable | null];
  examples: [details: { study: string; entry: string; kind: "missed" | "spurious" | "split" | "conflated"; page: number; splitting: Splitting; group: string }, reply: ExamplePage];
  gains: [details: { study: string; baseline: string; metric: string }, reply: ResultTable];
  jump: [details: { study: string; entry: string; document: string; asScored: boolean }, reply: Landing | null];
  passage: [details: { study: string; entry: string; kind: "missed" | "spurious" | "split" | "conflated"; example: number; part: number; splitting: Splitting; group: string }, reply: ExamplePassage];
  placePassage: [details: { study: string; wanted: PlaceFilter; number: number }, reply: ExamplePassage];
  places: [details: { study: string; wanted: PlaceFilter }, reply: PlacesPage];
  readGroups: [details: { study: string; content: ArrayBuffer; name: string }, reply: Splitting];
  restart: [details: Record<string, never>, reply: null];
  setOpen: [details: { isOpen: boolean }, reply: null];
  table: [details: { study: string; name: string }, reply: ResultTable];
  teamTable: [details: { study: string; name: string }, reply: ResultTable];
  undoJump: [details: Record<string, never>, reply: null];
};

export type CompareView = {
  section: string;
  ensemble: string;
  sort: string;
  entry: string;
  mistake: "missed" | "spurious" | "split" | "conflated";
  page: number;
  score: string;
  sweep: ChartView;
  baseline: string;
  metric: string;
  splitting: Splitting;
  group: string;
  teamTable: string;
  places: PlaceFilter;
};

export type ComparedSystem = {
  name: string;
  chosen: boolean;
};

export type Conclusion = {
  sentence: string;
  contender: number;
  entries: ShownEntry[];
  mistakes: ("missed" | "spurious" | "split" | "conflated")[];
};

export type DisputedPlace = {
  document: string;
  isRightToLeft: boolean;
  mention: ExamplePart;
  opinions: Opinion[];
};

export type Example = {
  document: string;
  isRightToLeft: boolean;
  parts: ExamplePart[];
  partCount: number;
  spans: [number, number, string][];
};

export type ExamplePage = {
  meaning: string;
  page: number;
  first: number;
  total: number;
  examples: Example[];
  groups: [string, number][];
  group: string;
};

export type ExamplePart = {
  words: string[];
  spaced: boolean[] | null;
  pieces: [number, number][];
  head: number | null;
  isCut: [boolean, boolean];
  others: string[];
  size: number;
};

export type ExamplePassage = {
  words: string[];
  spaced: boolean[] | null;
  marks: [number, number, number][];
  focus: number;
  isCut: [boolean, boolean];
};

export type Landing = {
  system: string | null;
  picked: string;
  isAsScored: boolean;
  hasChanged: boolean;
};

export type MatchRules = {
  match: "exact" | "head" | "partial";
  zeros: "dependent" | "linear";
  mentions: "all" | "key";
  scope: "auto" | "document" | "topic" | "corpus";
};

export type Opinion = {
  annotators: string[];
  words: string;
  mention: ExamplePart | null;
};

export type PlaceFilter = {
  annotators: string[];
  document: string;
  kind: string;
  issue: "mention" | "boundaries" | "entity" | null;
  page: number;
};

export type PlacesPage = {
  counts: [string, string, Record<string, number>][];
  issues: Record<string, string>;
  rules: string;
  agreed: number;
  page: number;
  first: number;
  total: number;
  places: DisputedPlace[];
};

export type ShownEntry = {
  name: string;
  kind: "system" | "ensemble" | "oracle";
};

export type Splitting = {
  by: string;
  groups: string | null;
};

export type StudyScreen = {
  identity: string;
  status: "running" | "cancelled" | "failed" | "done";
  progress: number | null;
  error: string;
  collection: string;
  singletons: string;
  systems: ComparedSystem[];
  documents: number;
  lacksKey: boolean;
  finding: string;
  notes: string[];
  schemes: string[];
  conclusion: Conclusion | null;
  isLone: boolean;
  baselines: string[];
  splits: Record<string, string>;
  rules: MatchRules;
  tables: string[];
  scores: Record<string, string>;
  palette: string[];
};
