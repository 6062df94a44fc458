//! Which entities some system links, and how much they have in common.

use crate::entities::{Entities, side_by_side};
use crate::input::NONE;

/// Sums over one system's groups, with a and b the two entities' cells in a group of size g.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    /// The number of groups with mentions in both.
    pub shared: f64,
    /// Σ ab.
    pub product: f64,
    /// Σ ab/g.
    pub scaled_product: f64,
}

impl Overlap {
    #[inline]
    fn add(&mut self, product: f64, group_size: f64) {
        self.shared += 1.0;
        self.product += product;
        self.scaled_product += product / group_size;
    }
}

/// By system.
pub fn overlaps_of(entities: &Entities, (left, right): (usize, usize)) -> Vec<Overlap> {
    let mut overlaps = vec![Overlap::default(); entities.input.systems()];
    for (group, one, other) in side_by_side(&entities.all[left].cells, &entities.all[right].cells) {
        if one * other > 0.0 {
            let group = &entities.input.groups[group];
            overlaps[group.system].add(one * other, group.size);
        }
    }
    overlaps
}

/// Pairs each kind that enters with those already in, and with itself.
#[derive(Default)]
pub struct PairFinder {
    pub partners: Vec<usize>,
    /// By partner and system.
    pub overlaps: Vec<Overlap>,
    is_in: Vec<bool>,
    /// By kind, its place among the partners.
    places: Vec<usize>,
}

impl PairFinder {
    pub fn enter(&mut self, entities: &Entities, kind: usize) {
        self.is_in.resize(entities.kinds.len(), false);
        self.places.resize(entities.kinds.len(), NONE);
        self.is_in[kind] = true;
        for partner in self.partners.drain(..) {
            self.places[partner] = NONE;
        }
        self.overlaps.clear();
        let systems = entities.input.systems();
        for cell in &entities.all[entities.kinds[kind].in_play[0]].cells {
            let group = &entities.input.groups[cell.group];
            for &(holder, count) in &entities.holders[cell.group] {
                let partner = entities.all[holder].kind;
                let speaker = entities.kinds[partner].in_play[usize::from(partner == kind)];
                if !self.is_in[partner] || holder != speaker {
                    continue;
                }
                if self.places[partner] == NONE {
                    self.places[partner] = self.partners.len();
                    self.partners.push(partner);
                    self.overlaps.resize(self.partners.len() * systems, Overlap::default());
                }
                let place = self.places[partner] * systems + group.system;
                self.overlaps[place].add(cell.count * count, group.size);
            }
        }
    }
}
