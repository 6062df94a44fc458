// Written by `make types` from this folder's Python, where the fields are explained.
import type { Voter } from "../ui/stepper/messages.js";

export interface DocumentGroup {
  title: string;
  labels: string[];
}

export interface MergeMenu {
  collections: DocumentGroup[];
  collection: number;
  document: string;
  caption: string;
  notes: string[];
  systems: Voter[];
  methods: MethodChoice[];
  settings: Record<string, string | number>;
}

export interface MethodChoice {
  name: string;
  label: string;
  ownSettings: string[];
}
