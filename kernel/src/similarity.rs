//! The ensemble's similarity to each system, from sums that each merge updates.
//!
//! The paper gives every mention a dummy twin in its own entity. Doubling every cell leaves B³ and
//! CEAF-e as they are with singletons kept, and turns a MUC count of c − 1 links into 2c − 1.

use crate::alignment::Alignment;
use crate::entities::Entities;
use crate::input::{Input, NONE};
use crate::overlaps::{Overlap, overlaps_of};

/// Against one system.
#[derive(Clone, Default)]
struct Sums {
    groups: f64,
    mentions: f64,
    /// MUC's numerator: Σ(2c − 1) over the cells.
    links: f64,
    /// B³'s Σc²/g over the cells, for a group of g mentions.
    recall: f64,
    /// B³'s Σc²/s over the cells, for an entity of s mentions.
    precision: f64,
    /// The rest follow from those. This is half of B³'s F1.
    bcub: f64,
    /// What MUC and CEAF-e gain from having one entity fewer, and no more than that.
    drift: f64,
    per_link: f64,
    /// For each unit of the alignment's weight.
    per_weight: f64,
}

pub struct Similarities<'a> {
    pub entities: Entities<'a>,
    pub alignment: Option<Alignment<'a>>,
    input: &'a Input,
    sums: Vec<Sums>,
    /// An F1 is twice a ratio, and MELA is the mean of three.
    scale: f64,
}

impl<'a> Similarities<'a> {
    pub fn new(input: &'a Input) -> Self {
        let mut sums = vec![Sums::default(); input.systems()];
        for group in &input.groups {
            sums[group.system].groups += 1.0;
            sums[group.system].mentions += group.size;
        }
        for own in &mut sums {
            (own.links, own.recall, own.precision) = (own.mentions, own.groups, own.mentions);
        }
        let entities = Entities::new(input);
        let alignment = input.has_ceafe.then(|| Alignment::new(&entities));
        let parts: f64 =
            [input.has_muc, input.has_bcub, input.has_ceafe].map(f64::from).iter().sum();
        let mut similarities =
            Self { entities, alignment, input, sums, scale: 2.0 / parts.max(1.0) };
        similarities.derive();
        similarities
    }

    /// Returns the kind that results.
    pub fn merge(&mut self, kinds: (usize, usize)) -> usize {
        let pair = self.entities.pair(kinds).unwrap();
        let mut squares = vec![];
        for (system, overlap) in overlaps_of(&self.entities, pair).iter().enumerate() {
            let purity = self.purity_change(pair, system, overlap);
            let own = &mut self.sums[system];
            own.links += overlap.shared;
            own.recall += 2.0 * overlap.scaled_product;
            own.precision += purity;
            let parts =
                self.entities.squares(pair.0, system) + self.entities.squares(pair.1, system);
            squares.push(parts + 2.0 * overlap.product);
        }
        let new = self.entities.merge(kinds, &squares);
        if let Some(alignment) = &mut self.alignment {
            // Adding comes first: the merged entity then takes its parts' mates without a search.
            for entity in new.into_iter().filter(|&entity| entity != NONE) {
                alignment.add(&self.entities, entity);
            }
            alignment.remove(pair.0);
            alignment.remove(pair.1);
        }
        self.derive();
        self.entities.kinds.len() - 1
    }

    /// What a merge would do to the metric, if the alignment's weight stayed as it is.
    #[inline]
    pub fn known_change(&self, pair: (usize, usize), system: usize, overlap: &Overlap) -> f64 {
        let own = &self.sums[system];
        let change = own.drift + own.per_link * overlap.shared;
        if !self.input.has_bcub {
            return change;
        }
        let recall = own.recall + 2.0 * overlap.scaled_product;
        let precision = own.precision + self.purity_change(pair, system, overlap);
        change + self.scale * (self.bcub(own, recall, precision) - own.bcub)
    }

    /// How much of a change in the alignment's weight reaches the metric.
    #[inline]
    pub fn per_weight(&self, system: usize) -> f64 {
        self.sums[system].per_weight
    }

    pub fn drift(&self, system: usize) -> f64 {
        self.sums[system].drift
    }

    /// How the metric now follows each of the `terms`.
    pub fn slopes(&self, system: usize) -> [f64; 4] {
        let (own, mentions) = (&self.sums[system], self.input.mentions() as f64);
        let weighted = own.recall * mentions + own.precision * own.mentions;
        let is_used = self.input.has_bcub && weighted > 0.0;
        let factor = if is_used { self.scale / (weighted * weighted) } else { 0.0 };
        let per_recall = factor * own.precision * own.precision * own.mentions;
        [own.per_link, per_recall, factor * own.recall * own.recall * mentions, own.per_weight]
    }

    /// What a merge adds to MUC's links and B³'s two sums, and at most to the alignment's weight.
    #[inline]
    pub fn terms(&self, pair: (usize, usize), system: usize, overlap: &Overlap) -> [f64; 4] {
        let purity = self.purity_change(pair, system, overlap);
        [
            overlap.shared,
            2.0 * overlap.scaled_product,
            purity,
            self.most_aligned(pair, system, overlap),
        ]
    }

    /// At least the `terms`, however the left entity grows, while the overlap and the right one's
    /// dual stay as they are.
    #[inline]
    pub fn lasting_terms(
        &self,
        pair: (usize, usize),
        system: usize,
        overlap: &Overlap,
    ) -> [f64; 4] {
        let (one, other) = (self.entities.all[pair.0].size, self.entities.all[pair.1].size);
        let lost = self.entities.squares(pair.1, system) * one / other;
        let aligned = |a: &Alignment| a.lasting_change(pair.1, one + other, system);
        [
            overlap.shared,
            2.0 * overlap.scaled_product,
            (2.0 * overlap.product - lost) / (one + other),
            self.alignment.as_ref().map_or(0.0, aligned),
        ]
    }

    #[inline]
    pub fn most_aligned(&self, pair: (usize, usize), system: usize, overlap: &Overlap) -> f64 {
        let size = self.entities.all[pair.0].size + self.entities.all[pair.1].size;
        let links = overlap.shared > 0.0;
        self.alignment.as_ref().map_or(0.0, |a| a.most_change(pair, size, system, links))
    }

    pub fn exact_change(&mut self, pair: (usize, usize), system: usize, overlap: &Overlap) -> f64 {
        let aligned = self.alignment.as_mut().map(|a| a.exact_change(&self.entities, pair, system));
        self.known_change(pair, system, overlap) + self.per_weight(system) * aligned.unwrap_or(0.0)
    }

    #[inline]
    fn purity_change(
        &self,
        (left, right): (usize, usize),
        system: usize,
        overlap: &Overlap,
    ) -> f64 {
        let (ours, theirs) =
            (self.entities.squares(left, system), self.entities.squares(right, system));
        let (one, other) = (self.entities.all[left].size, self.entities.all[right].size);
        // (ours + theirs + 2·product)/(one + other) − ours/one − theirs/other, in one division.
        (2.0 * overlap.product * one * other - ours * other * other - theirs * one * one)
            / (one * other * (one + other))
    }

    #[inline]
    fn bcub(&self, own: &Sums, recall: f64, precision: f64) -> f64 {
        let weighted = recall * self.input.mentions() as f64 + precision * own.mentions;
        recall * precision / (weighted + f64::MIN_POSITIVE)
    }

    fn derive(&mut self) {
        let mentions = self.input.mentions() as f64;
        let count = mentions - self.entities.merges() as f64;
        for system in 0..self.sums.len() {
            let mut own = self.sums[system].clone();
            own.bcub = self.bcub(&own, own.recall, own.precision);
            own.drift = 0.0;
            if self.input.has_muc {
                let all_links = 2.0 * (own.mentions + mentions) - own.groups - count;
                own.per_link = self.scale / (all_links + 1.0);
                own.drift -= own.per_link * own.links / all_links;
            }
            if let Some(alignment) = &self.alignment {
                let entities = own.groups + count;
                own.per_weight = self.scale / (entities - 1.0).max(1.0);
                own.drift += own.per_weight * alignment.weights[system] / entities;
            }
            self.sums[system] = own;
        }
    }
}
