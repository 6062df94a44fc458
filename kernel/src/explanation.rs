//! Each winner's exact votes, from a replay of the merges: the search mostly knew only signs.

use crate::candidates::Candidate;
use crate::input::{Input, Votes};
use crate::overlaps::overlaps_of;
use crate::voting::Voting;

#[derive(Clone, Default)]
pub struct Vote {
    pub value: f64,
    pub change: f64,
    pub links: bool,
    pub has_left: bool,
    pub has_right: bool,
}

pub struct Explanation<'a> {
    /// By step, how many merges had been made when its votes were taken.
    pub moments: Vec<usize>,
    /// By moment, the steps that were voted on then.
    due: Vec<Vec<usize>>,
    /// By step and system.
    votes: Vec<Vote>,
    voting: Voting<'a>,
    systems: usize,
}

impl<'a> Explanation<'a> {
    pub fn new(input: &'a Input, steps: &[Vec<Candidate>]) -> Self {
        let (voting, systems) = (Voting::new(input), input.systems());
        let (mut moments, mut due) = (vec![], vec![vec![]; steps.len()]);
        for (number, step) in steps.iter().enumerate() {
            let formed =
                voting.similarities.entities.formed_at(step[0].kinds.0.max(step[0].kinds.1));
            moments.push(if input.votes == Votes::Cached { formed } else { number });
            due[moments[number]].push(number);
        }
        Self { moments, due, votes: vec![Vote::default(); steps.len() * systems], voting, systems }
    }

    pub fn work(&self) -> u64 {
        self.voting.work()
    }

    pub fn votes_on(&self, step: usize) -> &[Vote] {
        &self.votes[step * self.systems..][..self.systems]
    }

    /// Replays one merge, if any is left.
    pub fn advance(&mut self, steps: &[Vec<Candidate>]) -> bool {
        let now = self.voting.similarities.entities.merges();
        let Some(winner) = steps.get(now).map(|step| step[0]) else { return false };
        for &step in &self.due[now] {
            let pair = self.voting.similarities.entities.pair(steps[step][0].kinds).unwrap();
            let overlaps = overlaps_of(&self.voting.similarities.entities, pair);
            for (system, overlap) in overlaps.iter().enumerate() {
                let vote = &mut self.votes[step * self.systems + system];
                (vote.value, vote.change) = self.voting.explained(pair, system, overlap);
                vote.links = overlap.shared > 0.0;
            }
        }
        let entities = &self.voting.similarities.entities;
        let (one, other) = entities.pair(winner.kinds).unwrap();
        let is_in_order = entities.kinds[winner.kinds.0].first == winner.left;
        let (left, right) = if is_in_order { (one, other) } else { (other, one) };
        for system in 0..self.systems {
            let vote = &mut self.votes[now * self.systems + system];
            vote.has_left = self.voting.has(left, system);
            vote.has_right = self.voting.has(right, system);
        }
        self.voting.similarities.merge(winner.kinds);
        true
    }
}
