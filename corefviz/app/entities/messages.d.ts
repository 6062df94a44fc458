// Written by `make types` from this folder's Python, where the fields are explained.
import type { Voter } from "../../web/stepper/messages.js";
import type { EditResult } from "../editing/messages.js";
import type { EntityChoice } from "../editing/messages.js";
import type { ExportedFile } from "../ui/answering/messages.js";
import type { Quote } from "../ui/answering/messages.js";

export type CastEntity = {
  name: string;
  aliases: string[];
  mention: [number, number, string];
  size: number;
  isNamed: boolean;
  number: number;
  mentions: [number, number, string][];
};

export type CastNews = {
  version: string;
  gone: number[];
  come: CastEntity[];
  comments: [[number, number, string], string][];
};

export type EntitiesScreen = {
  formats: Record<string, string>;
  refusal: string;
  hasSystems: boolean;
  choice: ReviewChoice;
  isBegun: boolean;
  isOpening: boolean;
  session: EntitiesSession | null;
};

export type EntitiesSession = {
  identity: string;
  version: string;
  documents: string[];
  opening: string;
  systems: Voter[];
  store: string;
  isTemporary: boolean;
  format: string;
  failure: string;
};

export type EntitiesTabRequests = {
  begin: [details: Record<string, never>, reply: null];
  cast: [details: { document: string; identity: string; known: number[] }, reply: CastNews | null];
  choices: [details: { document: string }, reply: EntityChoice[]];
  choose: [details: { choice: ReviewChoice }, reply: null];
  edit: [details: { tab: string; document: string; kind: "add" | "remove" | "boundary" | "move" | "join" | "split" | "splitName" | "rename" | "comment" | "dismiss"; mentions: [number, number, string][]; target?: [number, number, string] | null; text?: string }, reply: EditResult];
  export: [details: { formatName: string }, reply: ExportedFile];
  leave: [details: Record<string, never>, reply: null];
  profile: [details: { document: string; number: number }, reply: Profile | null];
  redoEdit: [details: { tab: string }, reply: EditResult];
  suggest: [details: { document: string }, reply: SuggestedEdit[]];
  text: [details: { document: string }, reply: WholeText];
  undoEdit: [details: { tab: string }, reply: EditResult];
};

export type EntitiesView = {
  document: string;
  mention: [number, number, string] | null;
  token: number;
  format: string;
};

export type Group = {
  name: string;
  places: number[];
};

export type LikelyError = {
  place: number;
  quote: Quote;
  reason: string;
};

export type Profile = {
  number: number;
  aliases: Group[];
  sources: Group[];
  divisions: SystemDivision[];
  errors: LikelyError[];
  errorCount: number;
};

export type ReviewChoice = {
  store: string;
  strategy: string;
  adjudicate: boolean;
  author: string;
};

export type SuggestedEdit = {
  isJoin: boolean;
  title: string;
  reason: string;
  pair: [[number, number, string], [number, number, string]];
  quotes: [Quote, Quote];
  mentions: [number, number, string][];
  into: [number, number, string] | null;
};

export type SystemDivision = {
  parts: Group[];
  others: number[];
  lacking: number[];
};

export type WholeText = {
  words: string[];
  spaced: boolean[] | null;
  sentenceStarts: number[];
  empties: number[];
  pieces: Record<string, [number, number][]>;
  isRightToLeft: boolean;
  palette: string[];
  sources: Record<string, string>;
};
