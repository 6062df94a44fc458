//! Growing one tree, depth first. A feature has few levels, so links are counted and never sorted.

use crate::random::Xorshift;
use crate::tally::Tally;
use crate::{LEVELS, Node};

/// All the links that have one row of features.
pub type Group<'a> = (&'a [u8], Tally);

pub struct Rules {
    pub impurity: fn(Tally) -> f64,
    pub smallest_leaf: u32,
    pub features_tried: usize,
}

struct Split {
    feature: usize,
    level: usize,
    left: Tally,
    merit: f64,
}

struct Grower<'a> {
    rules: &'a Rules,
    random: Xorshift,
    /// Those that are known to be constant in the node come first.
    features: Vec<usize>,
    constants: Vec<usize>,
    whole_weight: f64,
    nodes: &'a mut Vec<Node>,
}

pub fn grow(groups: &mut [Group], rules: &Rules, seed: u32, nodes: &mut Vec<Node>) {
    let all = groups.iter().fold(Tally::default(), |sum, group| sum + group.1);
    let features: Vec<usize> = (0..groups[0].0.len()).collect();
    let (random, constants, whole_weight) =
        (Xorshift::new(seed), features.clone(), all.weight.into());
    Grower { rules, random, features, constants, whole_weight, nodes }.branch(groups, all, 0);
}

impl Grower<'_> {
    fn branch(&mut self, groups: &mut [Group], all: Tally, mut constant_count: usize) {
        let place = self.nodes.len();
        self.nodes.push(Node { share: all.share(), size: 1, feature: 0, level: 0 });
        if all.links < 2 * self.rules.smallest_leaf || all.yes == 0 || all.yes == all.weight {
            return;
        }
        let best = self.best_split(groups, all, &mut constant_count);
        let Some(Split { feature, level, left, .. }) =
            best.filter(|split| self.helps(all, split.left))
        else {
            return;
        };
        let mut middle = 0;
        for other in 0..groups.len() {
            if usize::from(groups[other].0[feature]) <= level {
                groups.swap(middle, other);
                middle += 1;
            }
        }
        self.branch(&mut groups[..middle], left, constant_count);
        self.branch(&mut groups[middle..], all - left, constant_count);
        let size = (self.nodes.len() - place) as u32;
        self.nodes[place] =
            Node { share: all.share(), size, feature: feature as u16, level: level as u16 };
    }

    fn helps(&self, all: Tally, left: Tally) -> bool {
        let (impurity, weight) = (self.rules.impurity, f64::from(all.weight));
        let part = |side: Tally| f64::from(side.weight) / weight * impurity(side);
        weight / self.whole_weight * (impurity(all) - part(all - left) - part(left))
            >= -f64::EPSILON
    }

    /// Features are drawn without replacement, until enough are tried and one of them varies.
    fn best_split(
        &mut self,
        groups: &[Group],
        all: Tally,
        constant_count: &mut usize,
    ) -> Option<Split> {
        let known = *constant_count;
        let (mut untried, mut tried, mut drawn, mut found) = (self.features.len(), 0, 0, 0);
        let mut best = None;
        while untried > known + found
            && (tried < self.rules.features_tried || tried <= found + drawn)
        {
            tried += 1;
            let pick = self.random.between(drawn, untried - found);
            if pick < known {
                self.features.swap(drawn, pick);
                drawn += 1;
                continue;
            }
            if self.try_feature(self.features[pick + found], groups, all, &mut best) {
                untried -= 1;
                self.features.swap(pick + found, untried);
            } else {
                self.features.swap(pick + found, known + found);
                found += 1;
            }
        }
        *constant_count += found;
        self.features[..known].copy_from_slice(&self.constants[..known]);
        self.constants[known..known + found].copy_from_slice(&self.features[known..known + found]);
        best
    }

    /// Whether it varies among these links.
    fn try_feature(
        &self,
        feature: usize,
        groups: &[Group],
        all: Tally,
        best: &mut Option<Split>,
    ) -> bool {
        let mut tallies = [Tally::default(); LEVELS];
        for &(row, tally) in groups {
            let level = &mut tallies[usize::from(row[feature])];
            *level = *level + tally;
        }
        let cost = |side: Tally| f64::from(side.weight) * (self.rules.impurity)(side);
        let (mut left, mut below) = (Tally::default(), 0);
        for (level, &tally) in tallies.iter().enumerate().filter(|(_, tally)| tally.links > 0) {
            if left.links.min(all.links - left.links) >= self.rules.smallest_leaf {
                let merit = -cost(all - left) - cost(left);
                if best.as_ref().is_none_or(|split| merit > split.merit) {
                    *best = Some(Split { feature, level: (below + level) / 2, left, merit });
                }
            }
            (left, below) = (left + tally, level);
        }
        tallies[below].links < all.links
    }
}
