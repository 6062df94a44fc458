//! The ensemble's entities as they grow, and how they overlap the systems' groups.
//!
//! The queues deal in kinds: first the sets of mentions that are alike, then each merge's result.
//! Ties go to the earliest mention, so only the first few of a kind are in play, as entities.

use crate::input::{Input, NONE};

/// Two to merge, and one that could take their place in CEAF-e's alignment.
const IN_PLAY: usize = 3;

/// How many of an entity's mentions lie in a group.
#[derive(Clone, Copy)]
pub struct Cell {
    pub group: usize,
    pub count: f64,
}

#[derive(Default)]
pub struct Entity {
    /// In the order of the groups. Of those that it holds whole, only each system's largest: no
    /// other can be shared with a partner, or be its mate in the alignment.
    pub cells: Vec<Cell>,
    pub size: f64,
    pub kind: usize,
}

#[derive(Clone, Copy)]
pub struct Kind {
    /// `NONE` where it has run out.
    pub in_play: [usize; IN_PLAY],
    /// The first mention of its first entity.
    pub first: usize,
    /// The block that it lies within, or `NONE`.
    pub block: usize,
    merged: usize,
}

pub struct Entities<'a> {
    pub input: &'a Input,
    /// The place of one that has gone is used again.
    pub all: Vec<Entity>,
    pub kinds: Vec<Kind>,
    /// By group, the entities that overlap it, with their counts.
    pub holders: Vec<Vec<(usize, f64)>>,
    /// By entity and system, the sum of the squares of its cells.
    squares: Vec<f64>,
    vacant: Vec<usize>,
}

impl<'a> Entities<'a> {
    pub fn new(input: &'a Input) -> Self {
        let holders = vec![vec![]; input.groups.len()];
        let mut entities =
            Self { input, all: vec![], kinds: vec![], holders, squares: vec![], vacant: vec![] };
        for (kind, alike) in input.alike.iter().enumerate() {
            let in_play = std::array::from_fn(|place| entities.step_in(kind, place));
            let block = if alike.is_block { kind } else { NONE };
            entities.kinds.push(Kind { in_play, first: alike.mentions[0], block, merged: 0 });
        }
        entities
    }

    pub fn merges(&self) -> usize {
        self.kinds.len() - self.input.alike.len()
    }

    /// How many merges had been made just after this kind appeared.
    pub fn formed_at(&self, kind: usize) -> usize {
        (kind + 1).saturating_sub(self.input.alike.len())
    }

    #[inline]
    pub fn squares(&self, entity: usize, system: usize) -> f64 {
        self.squares[entity * self.input.systems() + system]
    }

    #[inline]
    pub fn is_gone(&self, kind: usize) -> bool {
        self.kinds[kind].in_play[0] == NONE
    }

    /// The entities that a merge of two kinds, or of one with itself, would take.
    #[inline]
    pub fn pair(&self, (one, other): (usize, usize)) -> Option<(usize, usize)> {
        let left = self.kinds[one].in_play[0];
        let right = self.kinds[other].in_play[usize::from(one == other)];
        (left != NONE && right != NONE).then_some((left, right))
    }

    /// The first mention of each entity that is left of a kind.
    #[inline]
    pub fn firsts(&self, kind: usize) -> &[usize] {
        let own = &self.kinds[kind];
        match self.input.alike.get(kind) {
            Some(alike) => &alike.mentions[own.merged..],
            None => &std::slice::from_ref(&own.first)[own.merged..],
        }
    }

    /// Returns the result and the mentions that step in, as entities or `NONE`.
    pub fn merge(&mut self, kinds: (usize, usize), squares: &[f64]) -> [usize; 3] {
        let (left, right) = self.pair(kinds).unwrap();
        let (one, other) = (self.kinds[kinds.0], self.kinds[kinds.1]);
        let cells = self.union(&self.all[left].cells, &self.all[right].cells);
        let size = self.all[left].size + self.all[right].size;
        let merged = self.add(Entity { cells, size, kind: self.kinds.len() }, squares);
        self.kinds.push(Kind {
            in_play: [merged, NONE, NONE],
            first: one.first.min(other.first),
            block: if one.block == other.block { one.block } else { NONE },
            merged: 0,
        });
        let new = [merged, self.take_first(kinds.0), self.take_first(kinds.1)];
        self.remove(left);
        self.remove(right);
        new
    }

    fn union(&self, ours: &[Cell], theirs: &[Cell]) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Vec::with_capacity(ours.len() + theirs.len());
        let mut whole: Option<usize> = None;
        for (group, one, other) in side_by_side(ours, theirs) {
            let (count, own) = (one + other, &self.input.groups[group]);
            if count == own.size {
                let is_same_system =
                    |&place: &usize| self.input.groups[cells[place].group].system == own.system;
                if let Some(rival) = whole.filter(is_same_system) {
                    if cells[rival].count >= count {
                        continue;
                    }
                    cells.remove(rival);
                }
                whole = Some(cells.len());
            }
            cells.push(Cell { group, count });
        }
        cells
    }

    fn take_first(&mut self, kind: usize) -> usize {
        let next = self.step_in(kind, self.kinds[kind].merged + IN_PLAY);
        let own = &mut self.kinds[kind];
        own.in_play = [own.in_play[1], own.in_play[2], next];
        own.merged += 1;
        self.kinds[kind].first = self.firsts(kind).first().copied().unwrap_or(NONE);
        next
    }

    fn step_in(&mut self, kind: usize, place: usize) -> usize {
        let input = self.input;
        let Some(&mention) = input.alike.get(kind).and_then(|a| a.mentions.get(place)) else {
            return NONE;
        };
        let mut squares = vec![0.0; input.systems()];
        let mut cells = vec![];
        for &group in &input.groups_of[mention] {
            squares[input.groups[group].system] = 1.0;
            cells.push(Cell { group, count: 1.0 });
        }
        self.add(Entity { cells, size: 1.0, kind }, &squares)
    }

    fn add(&mut self, entity: Entity, squares: &[f64]) -> usize {
        let place = self.vacant.pop().unwrap_or(self.all.len());
        if place == self.all.len() {
            self.all.push(Entity::default());
            self.squares.extend(squares);
        }
        self.squares[place * squares.len()..][..squares.len()].copy_from_slice(squares);
        for cell in &entity.cells {
            self.holders[cell.group].push((place, cell.count));
        }
        self.all[place] = entity;
        place
    }

    fn remove(&mut self, entity: usize) {
        for cell in std::mem::take(&mut self.all[entity].cells) {
            let holders = &mut self.holders[cell.group];
            holders.swap_remove(holders.iter().rposition(|held| held.0 == entity).unwrap());
        }
        self.vacant.push(entity);
    }
}

/// Each group of either list, with its count in both.
pub fn side_by_side(
    mut ours: &[Cell],
    mut theirs: &[Cell],
) -> impl Iterator<Item = (usize, f64, f64)> {
    std::iter::from_fn(move || {
        let next = |cells: &[Cell]| cells.first().map_or(NONE, |cell| cell.group);
        let group = next(ours).min(next(theirs));
        let take = |cells: &mut &[Cell]| match cells.split_first() {
            Some((cell, rest)) if cell.group == group => {
                *cells = rest;
                cell.count
            }
            _ => 0.0,
        };
        (group != NONE).then(|| (group, take(&mut ours), take(&mut theirs)))
    })
}
