//! One document and its settings. Mentions are numbered in text order.
//!
//! The systems' entities are numbered through all systems and called groups, which leaves the word
//! entity to the ensemble.

use std::collections::HashMap;

/// Stands for no mention, entity, kind or node.
pub const NONE: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Votes {
    Cached,
    Fresh,
    Continuous,
    /// CSPA's: the mean, over two entities' pairs of mentions, of +1 for a link and -1 for none.
    Mean,
}

pub struct Group {
    pub system: usize,
    pub size: f64,
}

/// Mentions that are interchangeable until they are merged, so that one set of votes serves all.
///
/// Either they have the same groups, and are a block, or they differ only in groups of one.
pub struct Alike {
    pub mentions: Vec<usize>,
    pub is_block: bool,
}

pub struct Input {
    pub votes: Votes,
    pub has_muc: bool,
    pub has_bcub: bool,
    pub has_ceafe: bool,
    pub up: f64,
    pub down: f64,
    /// The search ends with the first total that is not above this.
    pub threshold: f64,
    /// The winner and its runners-up.
    pub wanted: usize,
    pub explains: bool,
    pub weights: Vec<f64>,
    pub groups: Vec<Group>,
    /// By mention, one from each system that found it.
    pub groups_of: Vec<Vec<usize>>,
    pub alike: Vec<Alike>,
}

impl Input {
    pub fn read(numbers: &[f64]) -> Self {
        let mut numbers = numbers.iter();
        let mut next = || *numbers.next().unwrap();
        let mut input = Self {
            votes: [Votes::Cached, Votes::Fresh, Votes::Continuous, Votes::Mean][next() as usize],
            has_muc: next() > 0.0,
            has_bcub: next() > 0.0,
            has_ceafe: next() > 0.0,
            up: next(),
            down: next(),
            threshold: next(),
            wanted: next() as usize,
            explains: next() > 0.0,
            groups_of: vec![vec![]; next() as usize],
            weights: vec![],
            groups: vec![],
            alike: vec![],
        };
        for system in 0..next() as usize {
            input.weights.push(next());
            let sizes: Vec<f64> = (0..next() as usize).map(|_| next()).collect();
            for size in sizes {
                for _ in 0..size as usize {
                    input.groups_of[next() as usize].push(input.groups.len());
                }
                input.groups.push(Group { system, size });
            }
        }
        input.find_alike();
        input
    }

    pub fn systems(&self) -> usize {
        self.weights.len()
    }

    pub fn mentions(&self) -> usize {
        self.groups_of.len()
    }

    pub fn most_pairs(&self) -> f64 {
        let mut earlier = vec![0.0; self.groups.len()];
        let mut pairs = 0.0;
        for (number, alike) in self.alike.iter().enumerate() {
            let mut partners = 0.0;
            for &group in &self.groups_of[alike.mentions[0]] {
                partners += earlier[group];
                earlier[group] += 1.0;
            }
            pairs += f64::min(partners, number as f64);
        }
        pairs
    }

    fn find_alike(&mut self) {
        let mut places = HashMap::new();
        for (mention, own) in self.groups_of.iter().enumerate() {
            let is_alone = |group: usize| self.groups[group].size == 1.0;
            let marks: Vec<usize> = own
                .iter()
                .map(|&group| if is_alone(group) { !self.groups[group].system } else { group })
                .collect();
            let place = *places.entry(marks).or_insert(self.alike.len());
            if place == self.alike.len() {
                let is_block = !own.iter().any(|&group| is_alone(group));
                self.alike.push(Alike { mentions: vec![], is_block });
            }
            self.alike[place].mentions.push(mention);
        }
    }
}
