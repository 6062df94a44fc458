//! The candidates under fresh and continuous votes, which are taken again at every step.

use crate::candidates::Candidate;
use crate::ceilings::Ceilings;
use crate::input::Votes;
use crate::overlaps::{Overlap, PairFinder};
use crate::voting::{NO_CHANGE, Voting};

#[derive(Clone, Copy)]
struct Pair {
    kinds: (usize, usize),
    /// On its total. Under binary votes it holds for good.
    ceiling: f64,
    /// The first step whose changes the ceiling knows nothing of.
    blind_from: usize,
}

#[derive(Default)]
pub struct FreshQueue {
    pairs: Vec<Pair>,
    ceilings: Ceilings,
    /// By pair and system.
    overlaps: Vec<Overlap>,
    /// Pairs looked at, as a measure of time.
    pub work: u64,
}

impl FreshQueue {
    pub fn enter(&mut self, voting: &Voting, kind: usize, found: &PairFinder) {
        let entities = &voting.similarities.entities;
        for &partner in &found.partners {
            let ceiling = voting.ceiling(entities.pair((kind, partner)).unwrap());
            self.pairs.push(Pair { kinds: (kind, partner), ceiling, blind_from: 0 });
        }
        self.overlaps.extend(&found.overlaps);
        self.work += found.overlaps.len() as u64;
    }

    /// Adds those that could be among the best few. A pair is dropped as soon as a bound allows.
    pub fn nominate(&mut self, voting: &mut Voting, contenders: &mut Vec<Candidate>) {
        voting.prepare();
        let input = voting.similarities.entities.input;
        let systems = input.systems();
        let mut leaders = Leaders::new(input.wanted, input.votes, contenders);
        let is_continuous = input.votes == Votes::Continuous;
        if is_continuous {
            self.ceilings.update(&voting.similarities);
        }
        self.work += self.pairs.len() as u64 / 4;
        for place in (0..self.pairs.len()).rev() {
            let Pair { kinds, mut ceiling, blind_from } = self.pairs[place];
            let valid_from = &self.ceilings.valid_from;
            // Only the duals of a kind's first entity are watched.
            let holds = !is_continuous
                || (kinds.0 != kinds.1
                    && blind_from > valid_from[kinds.0].max(valid_from[kinds.1]));
            if is_continuous && holds && ceiling + self.ceilings.drift < leaders.bar {
                continue;
            }
            let Some(pair) = voting.similarities.entities.pair(kinds) else {
                self.pairs.swap_remove(place);
                let end = self.pairs.len() * systems;
                self.overlaps.copy_within(end.., place * systems);
                self.overlaps.truncate(end);
                continue;
            };
            let with = |voting: &Voting, total| {
                let entities = &voting.similarities.entities;
                leaders.admit(total, || Candidate::of(entities, total, kinds).unwrap())
            };
            let overlaps = &self.overlaps[place * systems..][..systems];
            if !holds {
                ceiling = self.ceilings.of(&voting.similarities, pair, overlaps);
                let blind_from = voting.similarities.entities.merges() + 1;
                self.pairs[place] = Pair { kinds, ceiling, blind_from };
            }
            if with(voting, ceiling + self.ceilings.drift).is_none() {
                continue;
            }
            let highest = voting.highest_total(pair, overlaps, leaders.bar);
            if with(voting, highest).is_none() {
                continue;
            }
            let total = voting.total(pair, overlaps);
            if let Some(candidate) = with(voting, total) {
                leaders.add(candidate);
                contenders.push(candidate);
            }
        }
    }
}

/// The best few so far, the best first.
struct Leaders {
    best: Vec<Candidate>,
    wanted: usize,
    /// A lower total cannot join them.
    bar: f64,
    /// Continuous totals can tie without being equal.
    is_continuous: bool,
}

impl Leaders {
    fn new(wanted: usize, votes: Votes, known: &[Candidate]) -> Self {
        let mut leaders = Self {
            best: vec![],
            wanted,
            bar: f64::NEG_INFINITY,
            is_continuous: votes == Votes::Continuous,
        };
        known.iter().for_each(|&candidate| leaders.add(candidate));
        leaders
    }

    fn add(&mut self, candidate: Candidate) {
        self.best.insert(self.best.partition_point(|kept| *kept > candidate), candidate);
        self.best.truncate(self.wanted);
        if let Some(last) = self.best.get(self.wanted - 1) {
            self.bar = last.total - 2.0 * NO_CHANGE;
        }
    }

    /// The candidate, if with this total it could join them.
    #[inline]
    fn admit(&self, total: f64, candidate: impl Fn() -> Candidate) -> Option<Candidate> {
        match self.best.get(self.wanted - 1) {
            _ if total < self.bar => None,
            Some(last) if !self.is_continuous => Some(candidate()).filter(|own| own > last),
            _ => Some(candidate()),
        }
    }
}
