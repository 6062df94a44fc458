//! The candidates under cached votes: a pair is scored once, when its younger kind enters.
//!
//! The younger kind owns the pair, and of each owner's pairs only the best joins the common heap.
//! As a kind's entities are merged its first mention moves on, so a stored rank can only be too
//! good, and is put right when it reaches the top.

use crate::candidates::{Candidate, Partner};
use crate::entities::Entities;
use crate::input::Votes;
use crate::overlaps::PairFinder;
use crate::streak::Streak;
use crate::voting::Voting;
use std::collections::BinaryHeap;

#[derive(Default)]
pub struct CachedQueue {
    /// By owner.
    partners: Vec<BinaryHeap<Partner>>,
    /// With each candidate, whether it must be followed by its owner's next.
    heap: BinaryHeap<(Candidate, bool)>,
    streak: Streak,
    /// The best few of the latest kind, if its other pairs have yet to be scored.
    leaders: Vec<Candidate>,
}

impl CachedQueue {
    pub fn enter(&mut self, voting: &mut Voting, owner: usize, found: &PairFinder) {
        voting.prepare();
        // Where most of the ceilings would be void, votes are quicker.
        let pays = found.has_grown && 2 * found.touched.len() < found.partners.len();
        if pays && voting.similarities.entities.input.votes == Votes::Cached {
            self.leaders = self.streak.leaders(voting, owner, found);
        } else {
            self.score_all(voting, owner, found);
        }
    }

    /// Comes before each merge. Pairs that will outlive it need their votes now.
    pub fn settle(&mut self, voting: &mut Voting, merging: (usize, usize), found: &PairFinder) {
        let owner = self.leaders.first().map(|leader| leader.kinds.0);
        self.leaders.clear();
        if let Some(owner) = owner.filter(|&owner| owner != merging.0 && owner != merging.1) {
            self.score_all(voting, owner, found);
        }
    }

    fn score_all(&mut self, voting: &mut Voting, owner: usize, found: &PairFinder) {
        let systems = voting.similarities.entities.input.systems();
        let mut partners = Vec::with_capacity(found.partners.len());
        for (&kind, overlaps) in found.partners.iter().zip(found.overlaps.chunks(systems)) {
            let pair = voting.similarities.entities.pair((owner, kind)).unwrap();
            let total = voting.total(pair, overlaps);
            partners.push(Partner::new(&voting.similarities.entities, total, (owner, kind)));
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
        contenders.extend(&self.leaders);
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
            if let Some(candidate) = Candidate::of(entities, partner.total(), (owner, partner.kind))
            {
                // By the stored first mention, so that it ranks above all that it stands for.
                let stored = candidate.between(entities.kinds[owner].first, partner.first.0);
                return self.heap.push((stored, true));
            }
        }
    }
}
