// Written by `make types` from this folder's Python, where the fields are explained.
import type { ExportedFile } from "../ui/answering/messages.js";
import type { QuotedAnswer } from "../ui/answering/messages.js";

export type EditResult = {
  subject: QuotedAnswer | null;
  replaced: QuotedAnswer[];
  replacedCount: number;
};

export type EditingRequests = {
  choices: [details: { document: string }, reply: EntityChoice[]];
  choose: [details: { choice: ReviewChoice }, reply: null];
  edit: [details: { tab: string; document: string; kind: "add" | "remove" | "boundary" | "move" | "join" | "split" | "splitName" | "rename" | "comment" | "dismiss"; mentions: [number, number, string][]; target?: [number, number, string] | null; text?: string }, reply: EditResult];
  export: [details: { formatName: string }, reply: ExportedFile];
  redoEdit: [details: { tab: string }, reply: EditResult];
  undoEdit: [details: { tab: string }, reply: EditResult];
};

export type EntityChoice = {
  name: string;
  aliases: string[];
  mention: [number, number, string];
  size: number;
  isNamed: boolean;
};

export type ReviewChoice = {
  store: string;
  strategy: string;
  adjudicate: boolean;
  author: string;
};
