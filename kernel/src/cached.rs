//! The candidates under cached votes: a pair is scored once, when its younger kind enters.
//!
//! The younger kind owns the pair, and of each owner's pairs only the best joins the common heap.
//! As a kind's entities are merged its first mention moves on, so a stored rank can only be too
//! good, and is put right when it reaches the top.

use crate::candidates::Candidate;
use crate::entities::Entities;
use crate::overlaps::PairFinder;
use crate::voting::Voting;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The best is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Partner {
    total: i64,
    first: Reverse<usize>,
    kind: usize,
}

/// Turns a float's bits into an integer that sorts as the float does, and back again.
fn sortable(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

#[derive(Default)]
pub struct CachedQueue {
    /// By owner.
    partners: Vec<BinaryHeap<Partner>>,
    /// With each candidate, whether it must be followed by its owner's next.
    heap: BinaryHeap<(Candidate, bool)>,
}

impl CachedQueue {
    pub fn enter(&mut self, voting: &mut Voting, owner: usize, found: &PairFinder) {
        voting.prepare();
        let systems = voting.similarities.entities.input.systems();
        let mut partners = Vec::with_capacity(found.partners.len());
        for (&kind, overlaps) in found.partners.iter().zip(found.overlaps.chunks(systems)) {
            let entities = &voting.similarities.entities;
            let first = Reverse(entities.firsts(kind)[usize::from(kind == owner)]);
            let total = voting.total(entities.pair((owner, kind)).unwrap(), overlaps);
            partners.push(Partner { total: sortable(total.to_bits() as i64), first, kind });
        }
        let entities = &voting.similarities.entities;
        self.partners.resize(entities.kinds.len(), BinaryHeap::new());
        self.partners[owner] = partners.into();
        self.offer_next(entities, owner);
    }

    pub fn forget(&mut self, owner: usize) {
        if let Some(partners) = self.partners.get_mut(owner) {
            *partners = BinaryHeap::new();
        }
    }

    /// Adds its best few.
    pub fn nominate(&mut self, entities: &Entities, contenders: &mut Vec<Candidate>) {
        let start = contenders.len();
        while contenders.len() - start < entities.input.wanted
            && let Some((stored, leads)) = self.heap.pop()
        {
            if leads {
                self.offer_next(entities, stored.kinds.0);
            }
            match Candidate::of(entities, stored.total, stored.kinds) {
                Some(candidate) if candidate == stored => contenders.push(candidate),
                Some(candidate) => self.heap.push((candidate, false)),
                None => {}
            }
        }
        for &candidate in &contenders[start..] {
            self.heap.push((candidate, false));
        }
    }

    fn offer_next(&mut self, entities: &Entities, owner: usize) {
        while let Some(partner) = self.partners[owner].pop() {
            let total = f64::from_bits(sortable(partner.total) as u64);
            if let Some(candidate) = Candidate::of(entities, total, (owner, partner.kind)) {
                // By the stored first mention, so that it ranks above all that it stands for.
                let stored = candidate.between(entities.kinds[owner].first, partner.first.0);
                return self.heap.push((stored, true));
            }
        }
    }
}
