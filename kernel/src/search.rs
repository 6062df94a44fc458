//! The greedy search: which two entities merge next, until no system links any two.
//!
//! Under binary votes no merge of a block's piece can outrank finishing the block, so pieces stay
//! unscored. An unfinished block waits as its next merge, and enters the queue when it is whole.

use crate::cached::CachedQueue;
use crate::candidates::{Candidate, best_of};
use crate::fresh::FreshQueue;
use crate::input::{Input, Votes};
use crate::overlaps::PairFinder;
use crate::voting::{NO_CHANGE, Voting};

enum Queue {
    Cached(CachedQueue),
    Fresh(FreshQueue),
}

pub struct Search<'a> {
    /// Each winner with its runners-up.
    pub steps: Vec<Vec<Candidate>>,
    input: &'a Input,
    voting: Voting<'a>,
    finder: PairFinder,
    queue: Queue,
    /// The kinds that have yet to enter before the first merge.
    newcomers: Vec<usize>,
    /// The next merge of each unfinished block, the best last.
    blocks: Vec<Candidate>,
    is_over: bool,
}

impl<'a> Search<'a> {
    pub fn new(input: &'a Input) -> Self {
        let voting = Voting::new(input);
        let entities = &voting.similarities.entities;
        let (mut newcomers, mut blocks) = (vec![], vec![]);
        for (kind, alike) in input.alike.iter().enumerate().rev() {
            if alike.is_block && alike.mentions.len() > 1 && input.votes != Votes::Continuous {
                let total = voting.block_total(entities.kinds[kind].in_play[0]);
                blocks.extend(Candidate::of(entities, total, (kind, kind)));
            } else {
                newcomers.push(kind);
            }
        }
        blocks.sort_unstable();
        let queue = match input.votes {
            Votes::Cached | Votes::Mean => Queue::Cached(CachedQueue::default()),
            Votes::Fresh | Votes::Continuous => Queue::Fresh(FreshQueue::default()),
        };
        let finder = PairFinder::default();
        Self { steps: vec![], input, voting, finder, queue, newcomers, blocks, is_over: false }
    }

    pub fn work(&self) -> u64 {
        self.voting.work() + if let Queue::Fresh(queue) = &self.queue { queue.work } else { 0 }
    }

    /// Below 1, as there are fewer merges than mentions.
    pub fn share(&self) -> f64 {
        let kinds = self.input.alike.len();
        let done = kinds - self.newcomers.len() + self.steps.len();
        done as f64 / (kinds + self.input.mentions()) as f64
    }

    /// Lets one kind enter, or makes one merge. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        if let Some(kind) = self.newcomers.pop() {
            self.enter(kind);
        } else if !self.is_over {
            let best = self.best();
            self.is_over = best.first().is_none_or(|w| w.total <= self.input.threshold + NO_CHANGE);
            if let Some(&winner) = best.first() {
                self.steps.push(best);
                if !self.is_over {
                    self.merge(winner);
                }
            }
        }
        !self.is_over
    }

    fn best(&mut self) -> Vec<Candidate> {
        let mut contenders = self.blocks.iter().rev().take(self.input.wanted).copied().collect();
        match &mut self.queue {
            Queue::Cached(queue) => {
                queue.nominate(&self.voting.similarities.entities, &mut contenders)
            }
            Queue::Fresh(queue) => queue.nominate(&mut self.voting, &mut contenders),
        }
        best_of(&self.voting.similarities.entities, contenders)
    }

    fn merge(&mut self, winner: Candidate) {
        if let Queue::Cached(queue) = &mut self.queue {
            queue.settle(&mut self.voting, winner.kinds, &self.finder);
        }
        let merged = self.voting.similarities.merge(winner.kinds);
        let entities = &self.voting.similarities.entities;
        if let Queue::Cached(queue) = &mut self.queue {
            for kind in [winner.kinds.0, winner.kinds.1] {
                if entities.is_gone(kind) {
                    queue.forget(kind);
                }
            }
        }
        if self.blocks.pop_if(|waiting| *waiting == winner).is_some()
            && let Some(next) = Candidate::of(entities, winner.total, (merged, winner.kinds.1))
        {
            return self.blocks.push(next);
        }
        self.enter(merged);
    }

    fn enter(&mut self, kind: usize) {
        self.finder.enter(&self.voting.similarities.entities, kind);
        match &mut self.queue {
            Queue::Cached(queue) => queue.enter(&mut self.voting, kind, &self.finder),
            Queue::Fresh(queue) => queue.enter(&self.voting, kind, &self.finder),
        }
    }
}
