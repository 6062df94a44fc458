// Written by `make types` from this folder's Python, where the fields are explained.

export type AnsweringRequests = {
  retract: [details: { tab: string; retracts: number[] }, reply: WriteResult];
  undo: [details: { tab: string; retracts: number[] }, reply: WriteResult];
};

export type ExportedFile = {
  name: string;
  content: string;
  notes: string[];
};

export type Question = {
  document: string;
  mention: [number, number];
  offered: [number, number][];
};

export type Quote = {
  start: number;
  words: string[];
  spaced: boolean[] | null;
  span: [number, number];
  source: string;
};

export type QuotedAnswer = {
  number: number;
  kind: "links" | "not a mention" | "skip" | "apart" | "add" | "remove" | "boundary" | "move" | "join" | "split" | "rename" | "comment" | "dismiss" | "majority";
  mention: Quote;
  chosen: Quote[];
  others: Quote[];
  isNew: boolean;
  size: number;
  text: string;
  author: string;
  isDecision: boolean;
};

export type SessionScreen = {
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
};

export type Tokens = {
  start: number;
  words: string[];
  spaced: boolean[] | null;
};

export type WriteResult = {
  isSaved: boolean;
  contradiction: QuotedAnswer[];
};
