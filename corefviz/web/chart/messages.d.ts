// Written by `make types` from this folder's Python, where the fields are explained.

export type ChartView = {
  hidden: string[];
  zoom: [number, number] | null;
};
