//! From changes in the metric to votes and totals. Pairs are of entities, and overlaps by system.

use crate::input::{Input, Votes};
use crate::overlaps::Overlap;
use crate::similarity::Similarities;

/// Differences up to this size are rounding, in a metric and in a total alike.
pub const NO_CHANGE: f64 = 1e-12;
/// Other totals than continuous ones are rounded, so that weights of 0.1 and 0.2 tie with 0.3.
const TOTAL_PRECISION: f64 = 1e9;
/// What a merge costs, in votes.
const MERGE_WORK: u64 = 100;

pub struct Voting<'a> {
    pub similarities: Similarities<'a>,
    input: &'a Input,
    pub votes_cast: u64,
}

impl<'a> Voting<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { similarities: Similarities::new(input), input, votes_cast: 0 }
    }

    /// A measure of the time taken so far.
    pub fn work(&self) -> u64 {
        let edges = self.similarities.alignment.as_ref().map_or(0, |a| a.matching.work);
        self.votes_cast + edges / 8 + MERGE_WORK * self.similarities.entities.merges() as u64
    }

    /// Comes between a merge and the next totals.
    pub fn prepare(&mut self) {
        if let Some(alignment) = &mut self.similarities.alignment {
            alignment.refresh();
        }
    }

    /// A merge within a block raises every metric for each system that has the block.
    pub fn block_total(&self, entity: usize) -> f64 {
        let (has, lacks) =
            if self.input.votes == Votes::Mean { (1.0, -1.0) } else { (self.input.up, 0.0) };
        let vote = |system| if self.has(entity, system) { has } else { lacks };
        self.rounded(self.input.weights.iter().enumerate().map(|(k, w)| w * vote(k)).sum())
    }

    pub fn total(&mut self, pair: (usize, usize), overlaps: &[Overlap]) -> f64 {
        self.votes_cast += overlaps.len() as u64;
        let mut total = 0.0;
        for (system, overlap) in overlaps.iter().enumerate() {
            if self.input.votes == Votes::Mean {
                total += self.mean_vote(pair, system, overlap);
            } else if !self.abstains(pair, system) {
                total += self.vote_by_metric(pair, system, overlap);
            }
        }
        self.rounded(total)
    }

    /// No total is higher, under binary votes, in any state of the other entities.
    pub fn ceiling(&self, pair: (usize, usize)) -> f64 {
        self.rounded(self.most_votes(pair))
    }

    /// The most that the total could be now, found without a trial in the alignment.
    ///
    /// Binary votes are counted only until the total cannot reach the bar.
    pub fn highest_total(&mut self, pair: (usize, usize), overlaps: &[Overlap], bar: f64) -> f64 {
        let is_binary = self.input.votes != Votes::Continuous;
        let mut open = if is_binary { self.most_votes(pair) } else { f64::INFINITY };
        let mut total = 0.0;
        for (system, overlap) in overlaps.iter().enumerate() {
            if total + open < bar - 1.0 / TOTAL_PRECISION {
                return f64::NEG_INFINITY;
            }
            self.votes_cast += 1;
            if !self.abstains(pair, system) {
                let known = self.similarities.known_change(pair, system, overlap);
                total += self.cast(system, known + self.most_aligned(pair, system, overlap));
                open -= self.input.weights[system] * self.input.up;
            }
        }
        self.rounded(total)
    }

    /// A system's vote, and the exact change that it rests on.
    pub fn explained(
        &mut self,
        pair: (usize, usize),
        system: usize,
        overlap: &Overlap,
    ) -> (f64, f64) {
        if self.input.votes == Votes::Mean {
            return (self.mean_vote(pair, system, overlap), 0.0);
        }
        let change = self.similarities.exact_change(pair, system, overlap);
        let vote = if self.abstains(pair, system) { 0.0 } else { self.cast(system, change) };
        (vote + 0.0, if change.abs() > NO_CHANGE { change } else { 0.0 })
    }

    #[inline]
    pub fn has(&self, entity: usize, system: usize) -> bool {
        self.similarities.entities.squares(entity, system) > 0.0
    }

    #[inline]
    fn most_votes(&self, pair: (usize, usize)) -> f64 {
        let voters =
            self.input.weights.iter().enumerate().filter(|(k, _)| !self.abstains(pair, *k));
        voters.map(|(_, weight)| weight * self.input.up).sum()
    }

    #[inline]
    fn abstains(&self, (left, right): (usize, usize), system: usize) -> bool {
        self.input.votes != Votes::Continuous
            && !(self.has(left, system) && self.has(right, system))
    }

    /// A vote never falls as the change rises, so bounds on the change often settle it.
    #[inline]
    fn vote_by_metric(&mut self, pair: (usize, usize), system: usize, overlap: &Overlap) -> f64 {
        let similarities = &self.similarities;
        let known = similarities.known_change(pair, system, overlap);
        let highest = self.cast(system, known + self.most_aligned(pair, system, overlap));
        let Some(alignment) = &similarities.alignment else { return highest };
        if highest < 0.0 && self.input.votes != Votes::Continuous {
            return highest;
        }
        let least = alignment.least_change(pair, self.sizes(pair), system);
        if highest == self.cast(system, known + similarities.per_weight(system) * least) {
            return highest;
        }
        let change = self.similarities.exact_change(pair, system, overlap);
        self.cast(system, change)
    }

    #[inline]
    fn most_aligned(&self, pair: (usize, usize), system: usize, overlap: &Overlap) -> f64 {
        self.similarities.per_weight(system) * self.similarities.most_aligned(pair, system, overlap)
    }

    #[inline]
    pub fn cast(&self, system: usize, change: f64) -> f64 {
        let vote = match self.input.votes {
            _ if change.abs() <= NO_CHANGE => 0.0,
            Votes::Continuous => change,
            _ if change > 0.0 => self.input.up,
            _ => self.input.down,
        };
        vote * self.input.weights[system]
    }

    fn mean_vote(&self, pair: (usize, usize), system: usize, overlap: &Overlap) -> f64 {
        let (one, other) = self.sizes(pair);
        self.input.weights[system] * (2.0 * overlap.product / (one * other) - 1.0)
    }

    #[inline]
    fn sizes(&self, (left, right): (usize, usize)) -> (f64, f64) {
        let all = &self.similarities.entities.all;
        (all[left].size, all[right].size)
    }

    /// Adding 0 turns a negative zero into the plain one.
    #[inline]
    pub fn rounded(&self, total: f64) -> f64 {
        if self.input.votes == Votes::Continuous {
            return total + 0.0;
        }
        (total * TOTAL_PRECISION).round_ties_even() / TOTAL_PRECISION + 0.0
    }
}
