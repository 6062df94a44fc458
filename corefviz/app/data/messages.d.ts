// Written by `make types` from this folder's Python, where the fields are explained.

export type Contents = {
  source: string;
  format: string;
  documents: number;
  tokens: number;
  mentions: number;
  entities: number;
};

export type CorpusCard = {
  name: string;
  title: string;
  summary: string;
  licence: string;
  credit: string;
  homepage: string;
  parts: string[];
};

export type DataScreen = {
  inputs: InputRow[];
  model: ModelLine | null;
  scope: "auto" | "document" | "topic" | "corpus";
  singletons: string;
  canResolve: boolean;
  tasks: TaskLine[];
  isChecking: boolean;
  errors: string[];
  problem: string;
  report: string | null;
  canMerge: boolean;
  isLone: boolean;
  shown: "list" | "earlier" | "demo" | "nothing";
  textsOpened: number;
  corpora: CorpusCard[];
  formats: string[];
  mostMegabytes: number;
};

export type DataTabRequests = {
  addPath: [details: { path: string }, reply: null];
  beginUpload: [details: { items: UploadItem[] }, reply: string | null];
  cancel: [details: { topic: string }, reply: null];
  chooseKey: [details: { identity: string | null }, reply: null];
  chooseScope: [details: { scope: "auto" | "document" | "topic" | "corpus" }, reply: null];
  dismiss: [details: Record<string, never>, reply: null];
  download: [details: { name: string; mirror: string }, reply: null];
  notes: [details: { kind: string; skip: number }, reply: [string, string][]];
  profiles: [details: Record<string, never>, reply: ProfilesScreen];
  receive: [details: { topic: string; chunk: ArrayBuffer }, reply: boolean];
  remove: [details: { identity: string }, reply: null];
  removeAll: [details: Record<string, never>, reply: null];
  removeModel: [details: Record<string, never>, reply: null];
  rename: [details: { identity: string; name: string }, reply: null];
  report: [details: Record<string, never>, reply: ReportScreen | null];
  resolve: [details: Record<string, never>, reply: null];
  setVoting: [details: { identity: string; isSystem: boolean }, reply: null];
  show: [details: { what: "list" | "demo" }, reply: null];
  useAsKey: [details: { name: string }, reply: null];
};

export type InputReport = {
  name: string;
  is_key: boolean;
  total: Contents;
  files: Contents[];
};

export type InputRow = {
  identity: string;
  name: string;
  source: string;
  isSystem: boolean;
  isKey: boolean;
  isDoubtful: boolean;
  isOurs: boolean;
  hasGold: boolean;
};

export type ModelLine = {
  source: string;
  systems: string[];
  problem: string;
};

export type NoteGroup = {
  kind: string;
  count: number;
  notes: [string, string][];
};

export type ProfileRow = {
  name: string;
  documents: number;
  mentions: number;
  singletonShare: number;
  remarks: string[];
};

export type ProfilesScreen = {
  systems: ProfileRow[];
  schemes: string[];
  legend: string;
};

export type ReportScreen = {
  inputs: InputReport[];
  repairs: NoteGroup[];
  renamings: NoteGroup[];
};

export type TaskLine = {
  topic: string;
  label: string;
  progress: number | null;
  awaitsChunks: boolean;
};

export type UploadItem = {
  name: string;
  kind: "file" | "folder" | "text";
  files: [string, number][];
};
