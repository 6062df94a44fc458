// Written by `make types` from this folder's Python, where the fields are explained.
import type { Voter } from "../stepper/messages.js";

export type BreakingPart = {
  names: string[];
  screens: string[][];
  material: string;
};

export type PossibleVote = {
  links: boolean;
  hasLeft: boolean;
  hasRight: boolean;
  sign: number;
  value: number;
  reason: string;
};

export type SteppedDocument = {
  label: string;
  group: string;
  systems: Voter[];
  traces: Record<string, Record<string, string>>;
};

export type VotingPart = {
  documents: SteppedDocument[];
  metrics: Record<string, string>;
  settings: Record<string, string | number>;
  votes: PossibleVote[];
  identity: string;
};
