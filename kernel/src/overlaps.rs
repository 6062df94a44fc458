//! Which entities some system links, and how much they have in common.

use crate::entities::{Cell, Entities};
use crate::input::{NONE, Votes};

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
    fn add(&mut self, product: f64, group_size: f64, is_new_group: bool) {
        self.shared += f64::from(is_new_group);
        self.product += product;
        self.scaled_product += product / group_size;
    }
}

/// By system.
pub fn overlaps_of(entities: &Entities, pair: (usize, usize)) -> Vec<Overlap> {
    let mut overlaps = vec![Overlap::default(); entities.input.systems()];
    let (larger, smaller) = entities.larger_first(pair);
    for cell in &entities.all[smaller].cells {
        let count = entities.all[larger].count_in(cell.group);
        if count > 0.0 {
            let group = &entities.input.groups[cell.group];
            overlaps[group.system].add(count * cell.count, group.size, true);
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
    /// The entity grew from the one that entered before it, whose pairs were brought up to date.
    pub has_grown: bool,
    /// If so, the partners that this concerned.
    pub touched: Vec<usize>,
    is_in: Vec<bool>,
    /// By kind, its place among the partners.
    places: Vec<usize>,
    /// The latest kind to enter, if it was a merge's result.
    latest: Option<usize>,
}

impl PairFinder {
    pub fn enter(&mut self, entities: &Entities, kind: usize) {
        self.is_in.resize(entities.kinds.len(), false);
        self.places.resize(entities.kinds.len(), NONE);
        self.is_in[kind] = true;
        self.touched.clear();
        let is_merged = entities.formed_at(kind) > 0;
        // Continuous totals would show the order of the sums in their rounding.
        self.has_grown = is_merged
            && self.latest == Some(entities.growth.from)
            && entities.input.votes != Votes::Continuous;
        self.latest = is_merged.then_some(kind);
        let entity = &entities.all[entities.kinds[kind].in_play[0]];
        if self.has_grown {
            let absorbed = &entities.growth.absorbed;
            if entities.is_gone(absorbed.kind) {
                self.drop_partner(absorbed.kind, entities.input.systems());
            }
            self.touched.push(absorbed.kind);
            for &cell in &absorbed.cells {
                self.follow(entities, kind, cell, entity.count_in(cell.group) == cell.count);
            }
            return;
        }
        for partner in self.partners.drain(..) {
            self.places[partner] = NONE;
        }
        self.overlaps.clear();
        for &cell in &entity.cells {
            self.follow(entities, kind, cell, true);
        }
    }

    /// By system, if that kind is a partner.
    #[inline]
    pub fn overlaps_with(&self, kind: usize, systems: usize) -> Option<&[Overlap]> {
        let place = self.places[kind];
        (place != NONE).then(|| &self.overlaps[place * systems..][..systems])
    }

    #[inline]
    fn follow(&mut self, entities: &Entities, kind: usize, cell: Cell, is_new_group: bool) {
        let (group, systems) = (&entities.input.groups[cell.group], entities.input.systems());
        for (holder, count) in entities.holders(cell.group) {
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
            self.overlaps[place].add(cell.count * count, group.size, is_new_group);
            if self.has_grown {
                self.touched.push(partner);
            }
        }
    }

    fn drop_partner(&mut self, kind: usize, systems: usize) {
        let place = self.places[kind];
        let last = self.partners.len() - 1;
        self.places[self.partners[last]] = place;
        self.places[kind] = NONE;
        self.partners.swap_remove(place);
        self.overlaps.copy_within(last * systems.., place * systems);
        self.overlaps.truncate(last * systems);
    }
}
