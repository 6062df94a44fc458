// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { Ballot } from "../../web/stepper/messages.js";
import type { Place } from "../../web/stepper/messages.js";
import type { Pointed } from "../../web/stepper/messages.js";
import type { Scores } from "../../web/stepper/messages.js";
import type { TraceMessage } from "../../web/stepper/messages.js";
import type { Voter } from "../../web/stepper/messages.js";
import type { QuotedAnswer } from "../ui/answering/messages.js";

export type DocumentGroup = {
  title: string;
  labels: string[];
};

export type MergeMenu = {
  collections: DocumentGroup[];
  collection: number;
  document: string;
  caption: string;
  notes: string[];
  systems: Voter[];
  methods: MethodChoice[];
  settings: Record<string, string | number>;
  model: string;
  takesAnswers: boolean;
};

export type MergeScreen = {
  edition: number;
  menu: MergeMenu | null;
  isComputing: boolean;
  underway: Underway | null;
  trace: TraceMessage | null;
  error: string;
  threshold: number;
  scale: string;
  denials: QuotedAnswer[];
};

export type MergeTabRequests = {
  ballot: [details: { step: number; one: number; other: number }, reply: Ballot | null];
  catchUp: [details: Record<string, never>, reply: null];
  choose: [details: { edition: number; changes: SelectionChanges }, reply: null];
  prepare: [details: Record<string, never>, reply: null];
  scores: [details: Record<string, never>, reply: Scores | null];
  setThreshold: [details: { threshold: number; scale: string }, reply: null];
};

export type MergeView = {
  step: number | null;
  predicting: boolean;
  chart: ChartView;
  place: Place | null;
  pointed: Pointed | null;
};

export type MethodChoice = {
  name: string;
  label: string;
  summary: string;
  ownSettings: string[];
};

export type SelectionChanges = {
  collection?: number;
  document?: string;
  left_out?: string[];
  weights?: Record<string, number>;
  settings?: Record<string, string | number>;
};

export type Underway = {
  words: number;
  warnings: string[];
  share: number | null;
};
