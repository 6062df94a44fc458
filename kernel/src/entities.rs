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
    /// Those that it holds whole.
    pub wholes: Vec<Cell>,
    pub size: f64,
    pub kind: usize,
    /// Its name among the holders. A merged entity inherits its larger part's, with the cells.
    tag: usize,
}

impl Entity {
    #[inline]
    pub fn count_in(&self, group: usize) -> f64 {
        self.place_of(group).map_or(0.0, |place| self.cells[place].count)
    }

    #[inline]
    fn place_of(&self, group: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&group, |cell| cell.group)
    }
}

/// A merge as its larger part saw it.
#[derive(Default)]
pub struct Growth {
    /// The larger part's kind.
    pub from: usize,
    /// The smaller part.
    pub absorbed: Entity,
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
    /// The latest merge.
    pub growth: Growth,
    /// By group, the tags of the entities that overlap it, with their counts.
    holders: Vec<Vec<(usize, f64)>>,
    /// By tag, the entity.
    tagged: Vec<usize>,
    /// By entity and system, the sum of the squares of its cells.
    squares: Vec<f64>,
    vacant: Vec<usize>,
}

impl<'a> Entities<'a> {
    pub fn new(input: &'a Input) -> Self {
        let mut entities = Self {
            input,
            all: vec![],
            kinds: vec![],
            growth: Growth::default(),
            holders: vec![vec![]; input.groups.len()],
            tagged: vec![],
            squares: vec![],
            vacant: vec![],
        };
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

    /// The entities that overlap a group, with their counts.
    #[inline]
    pub fn holders(&self, group: usize) -> impl Iterator<Item = (usize, f64)> {
        self.holders[group].iter().map(|&(tag, count)| (self.tagged[tag], count))
    }

    /// Work on two entities follows the second's cells, so that a huge one costs no more.
    #[inline]
    pub fn larger_first(&self, (left, right): (usize, usize)) -> (usize, usize) {
        let is_in_order = self.all[left].cells.len() >= self.all[right].cells.len();
        if is_in_order { (left, right) } else { (right, left) }
    }

    /// Returns the result and the mentions that step in, as entities or `NONE`.
    pub fn merge(&mut self, kinds: (usize, usize), squares: &[f64]) -> [usize; 3] {
        let (left, right) = self.pair(kinds).unwrap();
        let (one, other) = (self.kinds[kinds.0], self.kinds[kinds.1]);
        let (larger, smaller) = self.larger_first((left, right));
        let [mut grown, absorbed] = [larger, smaller].map(|e| std::mem::take(&mut self.all[e]));
        for &cell in &absorbed.cells {
            self.let_go(absorbed.tag, cell.group);
            self.take_in(&mut grown, cell);
        }
        grown.size += absorbed.size;
        self.growth = Growth { from: grown.kind, absorbed };
        let merged = self.add(Entity { kind: self.kinds.len(), ..grown }, squares);
        self.kinds.push(Kind {
            in_play: [merged, NONE, NONE],
            first: one.first.min(other.first),
            block: if one.block == other.block { one.block } else { NONE },
            merged: 0,
        });
        let new = [merged, self.take_first(kinds.0), self.take_first(kinds.1)];
        self.vacant.extend([left, right]);
        new
    }

    fn take_in(&mut self, entity: &mut Entity, mut cell: Cell) {
        match entity.place_of(cell.group) {
            Ok(place) => {
                self.let_go(entity.tag, cell.group);
                cell.count += entity.cells[place].count;
                entity.cells[place] = cell;
            }
            Err(place) => entity.cells.insert(place, cell),
        }
        let groups = &self.input.groups;
        if cell.count < groups[cell.group].size {
            return self.holders[cell.group].push((entity.tag, cell.count));
        }
        let is_rival = |own: &&mut Cell| groups[own.group].system == groups[cell.group].system;
        let Some(rival) = entity.wholes.iter_mut().find(is_rival) else {
            return entity.wholes.push(cell);
        };
        if (cell.count, rival.group) > (rival.count, cell.group) {
            std::mem::swap(rival, &mut cell);
        }
        entity.cells.remove(entity.place_of(cell.group).unwrap());
    }

    /// A group that is held whole lists no holder, as it links no two entities.
    fn let_go(&mut self, tag: usize, group: usize) {
        let holders = &mut self.holders[group];
        if let Some(place) = holders.iter().rposition(|held| held.0 == tag) {
            holders.swap_remove(place);
        }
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
        let mut entity = Entity { size: 1.0, kind, tag: self.tagged.len(), ..Entity::default() };
        self.tagged.push(NONE);
        for &group in &input.groups_of[mention] {
            squares[input.groups[group].system] = 1.0;
            self.take_in(&mut entity, Cell { group, count: 1.0 });
        }
        self.add(entity, &squares)
    }

    fn add(&mut self, entity: Entity, squares: &[f64]) -> usize {
        let place = self.vacant.pop().unwrap_or(self.all.len());
        if place == self.all.len() {
            self.all.push(Entity::default());
            self.squares.extend(squares);
        }
        self.squares[place * squares.len()..][..squares.len()].copy_from_slice(squares);
        self.tagged[entity.tag] = place;
        self.all[place] = entity;
        place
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
