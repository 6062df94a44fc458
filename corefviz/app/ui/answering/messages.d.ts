// Written by `make types` from this folder's Python, where the fields are explained.

export type AnsweringPanelRequests = {
  retract: [details: { tab: string; retracts: number[] }, reply: Written];
  undo: [details: { tab: string; retracts: number[] }, reply: Written];
};

export type ExportedText = {
  name: string;
  text: string;
  notes: string[];
};

export type Quote = {
  start: number;
  words: string[];
  spaced: boolean[] | null;
  span: [number, number];
};

export type QuotedAnswer = {
  number: number;
  kind: "links" | "not a mention" | "skip" | "apart";
  mention: Quote;
  chosen: Quote[];
  others: Quote[];
  isNew: boolean;
};

export type Wording = {
  start: number;
  words: string[];
  spaced: boolean[] | null;
};

export type Written = {
  isSaved: boolean;
  contradiction: QuotedAnswer[];
};
