//! Candidate merges, and the order among them.

use crate::entities::Entities;
use crate::input::{NONE, Votes};
use crate::voting::NO_CHANGE;
use std::cmp::{Ordering, Reverse};

/// The best is the greatest: by total, then within a block before across, then by first mentions.
#[derive(Clone, Copy, PartialEq)]
pub struct Candidate {
    pub total: f64,
    pub across_blocks: bool,
    /// The two entities' first mentions, the earlier on the left.
    pub left: usize,
    pub right: usize,
    pub kinds: (usize, usize),
}

impl Candidate {
    /// The best of the merges between two kinds, if any is left.
    #[inline]
    pub fn of(entities: &Entities, total: f64, kinds: (usize, usize)) -> Option<Self> {
        let one = *entities.firsts(kinds.0).first()?;
        let other = *entities.firsts(kinds.1).get(usize::from(kinds.0 == kinds.1))?;
        let block = entities.kinds[kinds.0].block;
        let across_blocks = block == NONE || block != entities.kinds[kinds.1].block;
        Some(Self { total, across_blocks, left: 0, right: 0, kinds }.between(one, other))
    }

    #[inline]
    pub fn between(self, one: usize, other: usize) -> Self {
        Self { left: one.min(other), right: one.max(other), ..self }
    }

    #[inline]
    fn tie_break(&self) -> (bool, usize, usize) {
        (self.across_blocks, self.left, self.right)
    }
}

impl Ord for Candidate {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_total = self.total.partial_cmp(&other.total).unwrap_or(Ordering::Equal);
        by_total.then_with(|| other.tie_break().cmp(&self.tie_break()))
    }
}

impl PartialOrd for Candidate {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for Candidate {}

/// One of the kinds that an owner could merge with. The best is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Partner {
    total: i64,
    pub first: Reverse<usize>,
    pub kind: usize,
}

impl Partner {
    #[inline]
    pub fn new(entities: &Entities, total: f64, (owner, kind): (usize, usize)) -> Self {
        let first = Reverse(entities.firsts(kind)[usize::from(kind == owner)]);
        Self { total: sortable(total.to_bits() as i64), first, kind }
    }

    pub fn total(&self) -> f64 {
        f64::from_bits(sortable(self.total) as u64)
    }
}

/// Turns a float's bits into an integer that sorts as the float does, and back again.
fn sortable(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// The winner and its runners-up, from contenders that each stand for all merges of their kinds.
pub fn best_of(entities: &Entities, mut contenders: Vec<Candidate>) -> Vec<Candidate> {
    let wanted = entities.input.wanted;
    let mut best = vec![];
    contenders.sort_unstable();
    // Totals that differ by rounding alone are a tie.
    for tied in contenders.chunk_by(|low, high| high.total - low.total <= NO_CHANGE).rev() {
        let mut earliest = vec![];
        for &candidate in tied {
            keep_if_early(&mut earliest, candidate, wanted - best.len());
        }
        for candidate in std::mem::take(&mut earliest) {
            let (one, other) = candidate.kinds;
            for (place, &left) in listed(entities, one, one == other).iter().enumerate() {
                let from = if one == other { place + 1 } else { 0 };
                for &right in &listed(entities, other, one == other)[from..] {
                    keep_if_early(
                        &mut earliest,
                        candidate.between(left, right),
                        wanted - best.len(),
                    );
                }
            }
        }
        best.append(&mut earliest);
        if best.len() == wanted {
            break;
        }
    }
    best
}

/// The first mentions that may show among the runners-up, which never merely repeat a block.
fn listed<'a>(entities: &'a Entities, kind: usize, is_with_itself: bool) -> &'a [usize] {
    let count = if entities.kinds[kind].block == NONE {
        entities.input.wanted + 1
    } else {
        1 + usize::from(is_with_itself || entities.input.votes == Votes::Continuous)
    };
    let firsts = entities.firsts(kind);
    &firsts[..count.min(firsts.len())]
}

fn keep_if_early(earliest: &mut Vec<Candidate>, candidate: Candidate, most: usize) {
    let place = earliest.partition_point(|kept| kept.tie_break() < candidate.tie_break());
    earliest.insert(place, candidate);
    earliest.truncate(most);
}
