// Written by `make types` from this folder's Python, where the fields are explained.

export type Column = {
  label: string;
  style: "text" | "count" | "number" | "score" | "gain" | "p";
  name: string;
  group: string;
  decimals: number | null;
  missing: string;
};

export type ResultCell = {
  text: string;
  value: any;
  isBest: boolean;
  mark: string;
};

export type ResultTable = {
  name: string;
  title: string;
  columns: Column[];
  groups: ResultCell[][][];
  notes: string[];
  signature: string;
};
