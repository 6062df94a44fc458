//! The best partners of an entity that wins step after step, under cached votes.
//!
//! CEAF-e's votes can gather stray mentions in one huge entity, which has thousands of partners.
//! Its next merge makes all their votes void, so only the best few are sought. A partner waits
//! under a ceiling on its total, which outlasts the entity's growth. As in `ceilings`, that rests
//! on terms of the pair's, times slopes that move slowly.

use crate::candidates::{Candidate, Partner};
use crate::overlaps::{Overlap, PairFinder};
use crate::voting::Voting;
use std::collections::BinaryHeap;

/// The share by which a slope may move before every ceiling is worked out again.
const LEEWAY: f64 = 0.005;

#[derive(Default)]
pub struct Streak {
    /// The kind that the ceilings were last used for.
    owner: Option<usize>,
    /// By system, the most that its drift may be, and its slopes.
    slopes: Vec<(f64, [f64; 4])>,
    /// By their ceilings. One that has been replaced is dropped when it reaches the top.
    waiting: BinaryHeap<Partner>,
    /// By kind, its latest ceiling.
    latest: Vec<Option<Partner>>,
}

impl Streak {
    /// The best first.
    pub fn leaders(
        &mut self,
        voting: &mut Voting,
        owner: usize,
        found: &PairFinder,
    ) -> Vec<Candidate> {
        self.update(voting, owner, found);
        let input = voting.similarities.entities.input;
        let (mut best, mut tried) = (Vec::<Partner>::new(), vec![]);
        while let Some(&next) = self.waiting.peek()
            && best.get(input.wanted - 1).is_none_or(|&last| next > last)
        {
            self.waiting.pop();
            if self.latest[next.kind] == Some(next)
                && tried.last() != Some(&next)
                && let Some(overlaps) = found.overlaps_with(next.kind, input.systems())
            {
                tried.push(next);
                let kinds = (owner, next.kind);
                let total =
                    voting.total(voting.similarities.entities.pair(kinds).unwrap(), overlaps);
                let scored = Partner::new(&voting.similarities.entities, total, kinds);
                best.insert(best.partition_point(|&kept| kept > scored), scored);
                best.truncate(input.wanted);
            }
        }
        self.waiting.extend(tried);
        let entities = &voting.similarities.entities;
        best.iter().filter_map(|p| Candidate::of(entities, p.total(), (owner, p.kind))).collect()
    }

    fn update(&mut self, voting: &mut Voting, owner: usize, found: &PairFinder) {
        let (similarities, entities) = (&voting.similarities, &voting.similarities.entities);
        let systems = entities.input.systems();
        let holds = |(system, (drift, slopes)): (usize, &(f64, [f64; 4]))| {
            let mut both = similarities.slopes(system).into_iter().zip(slopes);
            similarities.drift(system) <= *drift
                && both.all(|(new, old)| (new - old).abs() <= LEEWAY * old)
        };
        let mut due = vec![];
        if self.owner.replace(owner) == Some(entities.growth.from)
            && self.slopes.iter().enumerate().all(holds)
        {
            let revised = similarities.alignment.iter().flat_map(|a| &a.revised);
            due.extend(revised.map(|&entity| entities.all[entity].kind));
            due.extend(&found.touched);
        } else {
            let now = |system| {
                let (drift, slopes) = (similarities.drift(system), similarities.slopes(system));
                (drift + LEEWAY * (slopes[0] + slopes[3]), slopes)
            };
            self.slopes = (0..systems).map(now).collect();
            self.waiting.clear();
            due.extend(&found.partners);
        }
        self.latest.resize(entities.kinds.len(), None);
        voting.votes_cast += (due.len() * systems) as u64;
        for kind in due {
            if let Some(overlaps) = found.overlaps_with(kind, systems) {
                let ceiling = self.ceiling(voting, entities.pair((owner, kind)).unwrap(), overlaps);
                let partner = Partner::new(entities, ceiling, (owner, kind));
                self.latest[kind] = Some(partner);
                self.waiting.push(partner);
            }
        }
    }

    fn ceiling(&self, voting: &Voting, pair: (usize, usize), overlaps: &[Overlap]) -> f64 {
        let mut total = 0.0;
        for (system, overlap) in overlaps.iter().enumerate() {
            if voting.has(pair.1, system) {
                let (mut change, slopes) = self.slopes[system];
                let terms = voting.similarities.lasting_terms(pair, system, overlap);
                for (term, slope) in terms.iter().zip(slopes) {
                    change += slope * (term + LEEWAY * term.abs());
                }
                // A system abstains until the growing entity has one of its mentions.
                let vote = voting.cast(system, change);
                total += if vote > 0.0 || voting.has(pair.0, system) { vote } else { 0.0 };
            }
        }
        voting.rounded(total)
    }
}
