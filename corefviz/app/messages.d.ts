// Written by `make types` from this folder's Python, where the fields are explained.

export type ExportField = {
  name: string;
  label: string;
  hint: string;
  value: string;
  kinds: string[] | null;
  options: [string, string][] | null;
};

export type PageView = {
  tab: string;
  views: Record<string, any>;
};

export type ShellScreen = {
  identity: string;
  tabs: string[];
  opening: PageView;
};
