// Written by `make types` from this folder's Python, where the fields are explained.
import type { ChartView } from "../../web/chart/messages.js";
import type { BreakScreen } from "../../web/teach/messages.js";
import type { Explained } from "../../web/teach/messages.js";
import type { ExplainedStep } from "../../web/teach/messages.js";
import type { Presets } from "../../web/teach/messages.js";

export type Grouped = {
  key: number[];
  response: number[];
};

export type Intruder = {
  kind: "clone" | "random" | "apart" | "lump";
  original: number;
  number: number;
};

export type TeachScreen = {
  edition: number;
  breaking: BreakScreen | null;
  error: string;
};

export type TeachTabRequests = {
  addIntruder: [details: { kind: "clone" | "random" | "apart" | "lump"; original?: number }, reply: null];
  beginBreaking: [details: Record<string, never>, reply: null];
  breakWith: [details: { singletons: "keep" | "drop" }, reply: null];
  explain: [details: { mentions: [number, number][]; now: Grouped; before: Grouped; singletons: "keep" | "drop"; twins: boolean; focus: number[] }, reply: Explained];
  explainStep: [details: { now: number[]; before: number[]; singletons: "keep" | "drop"; focus: number[] }, reply: ExplainedStep | null];
  presets: [details: Record<string, never>, reply: Presets];
  removeIntruders: [details: { intruders: Intruder[] }, reply: null];
};

export type TeachView = {
  lesson: string;
  example: number | "step";
  singletons: "keep" | "drop" | null;
  moves: Grouped[];
  against: string;
  threshold: number;
  sweep: ChartView;
};
