// Written by `make types` from this folder's Python, where the fields are explained.
import type { ResultTable } from "../../web/table/messages.js";
import type { ExportField } from "../messages.js";
import type { PageView } from "../messages.js";

export type ExportDialogRequests = {
  answer: [details: { isSure: boolean }, reply: null];
  begin: [details: { opening: string; page: PageView }, reply: ExportEntry[]];
  end: [details: { opening: string }, reply: null];
  make: [details: { opening: string; name: string; kind: string; options: Record<string, string> }, reply: Exported];
  needed: [details: { opening: string; file: string }, reply: ArrayBuffer];
  receiveState: [details: { chunk: ArrayBuffer; start: number; size: number; name: string }, reply: boolean | null];
};

export type ExportEntry = {
  name: string;
  label: string;
  kinds: string[];
  obstacle: string;
  fields: ExportField[];
  isAwaited: boolean;
  needsKey: boolean;
  formats: Record<string, string> | null;
};

export type ExportRecipe = {
  remark: string;
  command: string;
  call: string;
  needs: string;
};

export type Exported = {
  file: string;
  content: string;
  signature: string;
  recipe: ExportRecipe;
  notes: string[];
  size: string;
  picture: string;
  width: string;
  table: ResultTable | null;
  summary: Record<string, string> | null;
  purpose: string;
  excerpt: string;
};

export type ReopeningQuestion = {
  source: string;
  losses: string[];
};
