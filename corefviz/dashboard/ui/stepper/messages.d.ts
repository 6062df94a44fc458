// Written by `make types` from this folder's Python, where the fields are explained.

export interface Voter {
  name: string;
  short: string;
  letter: string;
  weight: number;
  chosen: boolean;
}
