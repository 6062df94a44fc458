//! CEAF-e's alignment of the ensemble with each system, kept optimal through the merges.
//!
//! One graph holds all systems: a node for each group, then one for each entity and system. An
//! edge weighs 2c/(g + s) for a cell of c mentions, a group of g and an entity of s.

use crate::entities::{Cell, Entities, side_by_side};
use crate::input::{Input, NONE};
use crate::matching::{Edge, Marks, Matching, larger, smaller};

const RELAXING_ROUNDS: usize = 3;
/// A huge entity has faint edges to a great many groups. The bounds hold without following them.
const FAINT: f64 = 0.02;

/// What the bounds need to know of an entity's place in one system's alignment.
#[derive(Clone, Copy, Default)]
struct Standing {
    dual: f64,
    /// The weight of the matched edge.
    held: f64,
    mate_size: f64,
    /// The node that could replace this one at its mate.
    spare: Edge,
    largest_cell: f64,
}

pub struct Alignment<'a> {
    input: &'a Input,
    pub matching: Matching,
    /// By system, the weight of the best alignment.
    pub weights: Vec<f64>,
    /// The entities whose duals may have changed in the latest `refresh`.
    pub revised: Vec<usize>,
    standings: Vec<Standing>,
    /// By entity and system, the cells that have an edge.
    edged: Vec<Vec<Cell>>,
    stale_groups: Marks,
    trial_edges: Vec<Edge>,
}

impl<'a> Alignment<'a> {
    pub fn new(entities: &Entities<'a>) -> Self {
        let input = entities.input;
        let mut alignment = Self {
            input,
            matching: Matching::default(),
            weights: vec![0.0; input.systems()],
            revised: vec![],
            standings: vec![],
            edged: vec![],
            stale_groups: Marks::default(),
            trial_edges: vec![],
        };
        // A group of one is matched in full even while its mention is not yet in play.
        for group in input.groups.iter().filter(|group| group.size == 1.0) {
            alignment.weights[group.system] += 1.0;
        }
        for entity in 0..entities.all.len() {
            alignment.add(entities, entity);
        }
        alignment
    }

    pub fn add(&mut self, entities: &Entities, entity: usize) {
        let (own, groups) = (&entities.all[entity], &self.input.groups);
        self.standings.resize(entities.all.len() * self.input.systems(), Standing::default());
        self.edged.resize(self.standings.len(), vec![]);
        self.matching.grow_to(groups.len() + self.standings.len());
        for system in 0..self.input.systems() {
            let cells = self.within(&own.cells, system);
            let Some(first) = cells.first().map(|cell| &groups[cell.group]) else { continue };
            // A group that it holds whole is always free for it, so no lighter edge is needed.
            let whole = own.wholes.iter().find(|cell| groups[cell.group].system == system);
            let (sure, sure_count) = whole.map_or((NONE, 0.0), |cell| (cell.group, cell.count));
            let most_left_out = smaller(sure_count, FAINT * own.size / 2.0);
            let place = self.place(entity, system);
            let edged = &mut self.edged[place];
            edged.extend(cells.iter().filter(|c| c.count > most_left_out || c.group == sure));
            let edge =
                |cell: &Cell| (cell.group, 2.0 * cell.count / (groups[cell.group].size + own.size));
            let gain = self.matching.add(groups.len() + place, edged.iter().map(edge).collect());
            let counted = f64::from(own.size == 1.0 && first.size == 1.0);
            self.weights[system] += gain - counted;
            self.standings[place].largest_cell = edged.iter().map(|c| c.count).fold(0.0, larger);
        }
    }

    pub fn remove(&mut self, entity: usize) {
        for system in 0..self.input.systems() {
            let place = self.place(entity, system);
            let node = self.input.groups.len() + place;
            self.mark_near_groups(node, |_, _| true);
            self.weights[system] -= self.matching.remove(node);
            self.standings[place] = Standing::default();
            self.edged[place] = vec![];
        }
    }

    /// What merging two entities would do to one system's weight.
    pub fn exact_change(
        &mut self,
        entities: &Entities,
        pair: (usize, usize),
        system: usize,
    ) -> f64 {
        let (groups, (big, small)) = (&self.input.groups, entities.larger_first(pair));
        let ours = &self.edged[self.place(big, system)];
        let theirs = self.within(&entities.all[small].cells, system);
        let size = entities.all[big].size + entities.all[small].size;
        self.trial_edges.clear();
        for (group, one, other) in side_by_side(ours, theirs) {
            let one = if one > 0.0 { one } else { entities.all[big].count_in(group) };
            self.trial_edges.push((group, 2.0 * (one + other) / (groups[group].size + size)));
        }
        let [left, right] = [pair.0, pair.1].map(|e| groups.len() + self.place(e, system));
        self.matching.change_if_replaced(left, right, &self.trial_edges)
    }

    pub fn dual(&self, entity: usize, system: usize) -> f64 {
        self.standings[self.place(entity, system)].dual
    }

    /// The least that the change could be, from one possible alignment.
    ///
    /// The merged entity keeps one part's mate, and a spare entity, if it is not that very part,
    /// takes the other's.
    #[inline]
    pub fn least_change(&self, pair: (usize, usize), sizes: (f64, f64), system: usize) -> f64 {
        let (left, right) = (self.place(pair.0, system), self.place(pair.1, system));
        let keeping = |place: usize, size: f64, other: usize| {
            let (own, (spare, refill)) = (&self.standings[place], self.standings[other].spare);
            let kept = own.held * (own.mate_size + size) / (own.mate_size + sizes.0 + sizes.1);
            kept + if spare == self.input.groups.len() + place { 0.0 } else { refill }
        };
        let held = self.standings[left].held + self.standings[right].held;
        larger(keeping(left, sizes.0, right), keeping(right, sizes.1, left)) - held
    }

    /// The most that it could be, as the duals stay feasible if the parts' give way to one.
    ///
    /// That one need not exceed the merged entity's heaviest edge, nor one part's dual plus all
    /// that the other part can add.
    #[inline]
    pub fn most_change(&self, pair: (usize, usize), size: f64, system: usize, links: bool) -> f64 {
        let left = &self.standings[self.place(pair.0, system)];
        let right = &self.standings[self.place(pair.1, system)];
        let heaviest = |cell: f64| 2.0 * cell / (cell + size);
        let needed = if links {
            let topped_up = smaller(
                left.dual + heaviest(right.largest_cell),
                right.dual + heaviest(left.largest_cell),
            );
            smaller(heaviest(left.largest_cell + right.largest_cell), topped_up)
        } else {
            let cell = larger(left.largest_cell, right.largest_cell);
            smaller(heaviest(cell), larger(left.dual, right.dual))
        };
        needed - left.dual - right.dual
    }

    /// The most that it could be for an entity and any partner that gives them this size or more.
    #[inline]
    pub fn lasting_change(&self, entity: usize, size: f64, system: usize) -> f64 {
        let own = &self.standings[self.place(entity, system)];
        2.0 * own.largest_cell / (own.largest_cell + size) - own.dual
    }

    /// The bounds hold only after this.
    pub fn refresh(&mut self) {
        let (groups, systems) = (&self.input.groups, self.input.systems());
        self.revised.clear();
        for node in self.matching.changed.take() {
            if node < groups.len() {
                self.stale_groups.add(node);
            } else {
                let standing = &mut self.standings[node - groups.len()];
                *standing = Standing { largest_cell: standing.largest_cell, ..Standing::default() };
                self.revised.push((node - groups.len()) / systems);
                self.mark_near_groups(node, |_, _| true);
            }
        }
        for round in 1..=RELAXING_ROUNDS {
            for group in self.stale_groups.take() {
                let mate = self.matching.nodes[group].mate;
                if mate != NONE {
                    let standing = &mut self.standings[mate - groups.len()];
                    (standing.held, standing.spare) = self.matching.relax(group, FAINT);
                    standing.dual = self.matching.nodes[mate].dual;
                    standing.mate_size = groups[group].size;
                }
            }
            // A richer mate lets the other groups that it overlaps relax in turn.
            for node in self.matching.changed.take() {
                if node >= groups.len() && round < RELAXING_ROUNDS {
                    self.mark_near_groups(node, |dual, mate| dual > 0.0 && mate != node);
                }
            }
        }
    }

    #[inline]
    fn place(&self, entity: usize, system: usize) -> usize {
        entity * self.input.systems() + system
    }

    #[inline]
    fn within<'c>(&self, cells: &'c [Cell], system: usize) -> &'c [Cell] {
        let from = |system| cells.partition_point(|c| self.input.groups[c.group].system < system);
        &cells[from(system)..from(system + 1)]
    }

    /// `is_wanted` takes a group's dual and mate.
    fn mark_near_groups(&mut self, node: usize, is_wanted: impl Fn(f64, usize) -> bool) {
        let nodes = &self.matching.nodes;
        for &(group, weight) in &nodes[node].edges {
            let is_near = weight > FAINT || group == nodes[node].mate;
            if is_near && is_wanted(nodes[group].dual, nodes[group].mate) {
                self.stale_groups.add(group);
            }
        }
    }
}
