//! A maximum-weight bipartite matching that follows its graph as nodes come and go.
//!
//! This is the Hungarian method one node at a time. Every node has a dual value of 0 or more. The
//! duals at an edge's ends sum to at least its weight, and to exactly that on a matched edge; an
//! unmatched node's dual is 0. So the matching is optimal, and its weight is the sum of the duals.

use crate::input::NONE;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const ROUNDING: f64 = 1e-13;

/// The other end, and the weight.
pub type Edge = (usize, f64);

#[derive(Clone)]
pub struct Node {
    pub edges: Vec<Edge>,
    pub dual: f64,
    pub mate: usize,
    /// These three belong to the latest search for a path.
    distance: f64,
    parent: usize,
    is_reached: bool,
}

const BARE: Node = Node {
    edges: vec![],
    dual: 0.0,
    mate: NONE,
    distance: f64::INFINITY,
    parent: NONE,
    is_reached: false,
};

/// A set of small numbers, in the order in which they came.
#[derive(Default)]
pub struct Marks {
    listed: Vec<usize>,
    is_listed: Vec<bool>,
}

impl Marks {
    pub fn add(&mut self, number: usize) {
        if number >= self.is_listed.len() {
            self.is_listed.resize(number + 1, false);
        }
        if !std::mem::replace(&mut self.is_listed[number], true) {
            self.listed.push(number);
        }
    }

    pub fn take(&mut self) -> Vec<usize> {
        for &number in &self.listed {
            self.is_listed[number] = false;
        }
        std::mem::take(&mut self.listed)
    }
}

struct Path {
    cost: f64,
    end: usize,
    /// The end gives up its mate, rather than being free.
    gives_up: bool,
}

/// One side is fixed; `add` and `remove` take the other.
#[derive(Default)]
pub struct Matching {
    pub nodes: Vec<Node>,
    /// The nodes with a new dual or mate.
    pub changed: Marks,
    /// Edges followed, as a measure of time.
    pub work: u64,
    /// In a trial, each changed node's earlier dual and mate.
    journal: Vec<(usize, f64, usize)>,
    is_trial: bool,
    seen: Vec<usize>,
    /// The bits of distances, which sort as they do.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Matching {
    pub fn grow_to(&mut self, count: usize) {
        self.nodes.resize(count, BARE);
    }

    /// Returns the weight gained.
    pub fn add(&mut self, node: usize, edges: Vec<Edge>) -> f64 {
        for &(other, weight) in &edges {
            self.nodes[other].edges.push((node, weight));
        }
        let surplus = self.surplus(&edges);
        self.nodes[node].edges = edges;
        self.set(node, surplus, NONE);
        surplus - self.settle(node)
    }

    /// Returns the weight lost.
    pub fn remove(&mut self, node: usize) -> f64 {
        let loss = self.withdraw(node);
        for (other, _) in std::mem::take(&mut self.nodes[node].edges) {
            let edges = &mut self.nodes[other].edges;
            edges.swap_remove(edges.iter().rposition(|edge| edge.0 == node).unwrap());
        }
        loss
    }

    /// What the weight would gain if one node with these edges took the place of two.
    pub fn change_if_replaced(&mut self, left: usize, right: usize, edges: &[Edge]) -> f64 {
        self.is_trial = true;
        let loss = self.withdraw(left) + self.withdraw(right);
        let surplus = self.surplus(edges);
        let gain = surplus - self.cheapest_path(NONE, surplus, edges).cost;
        while let Some((node, dual, mate)) = self.journal.pop() {
            (self.nodes[node].dual, self.nodes[node].mate) = (dual, mate);
        }
        self.is_trial = false;
        gain - loss
    }

    /// Pass as much of a matched, fixed node's dual to its mate as its other edges allow.
    ///
    /// The mate's dual then approaches what removing it would cost, which tightens the bounds.
    /// Returns the matched edge's weight, and the best edge above `lightest` to an unmatched node.
    pub fn relax(&mut self, fixed: usize, lightest: f64) -> (f64, Edge) {
        let Node { ref edges, dual, mate, .. } = self.nodes[fixed];
        let (mut held, mut floor, mut spare) = (0.0, 0.0, (NONE, 0.0));
        for &(other, weight) in edges {
            if other == mate {
                held = weight;
            } else if weight > spare.1 {
                floor = larger(floor, weight - self.nodes[other].dual);
                if weight > lightest && self.nodes[other].mate == NONE {
                    spare = (other, weight);
                }
            }
        }
        if floor < dual - ROUNDING {
            self.set(fixed, floor, mate);
            self.set(mate, held - floor, fixed);
        }
        (held, spare)
    }

    fn surplus(&self, edges: &[Edge]) -> f64 {
        edges.iter().map(|&(other, weight)| weight - self.nodes[other].dual).fold(0.0, larger)
    }

    fn set(&mut self, node: usize, dual: f64, mate: usize) {
        let own = &mut self.nodes[node];
        if self.is_trial {
            self.journal.push((node, own.dual, own.mate));
        } else {
            self.changed.add(node);
        }
        (own.dual, own.mate) = (dual, mate);
    }

    /// Put a node out of reach, and return the weight lost.
    fn withdraw(&mut self, node: usize) -> f64 {
        let Node { ref edges, dual, mate, .. } = self.nodes[node];
        if edges.is_empty() {
            return 0.0;
        }
        self.set(node, f64::INFINITY, NONE);
        if mate == NONE {
            return dual;
        }
        self.set(mate, self.nodes[mate].dual, NONE);
        dual + self.settle(mate)
    }

    /// Match an unmatched node or bring its dual to 0. Returns how far the duals' sum fell.
    fn settle(&mut self, root: usize) -> f64 {
        let dual = self.nodes[root].dual;
        if dual <= 0.0 {
            return 0.0;
        }
        let Path { cost, mut end, gives_up } = self.cheapest_path(root, dual, &[]);
        self.set(root, dual - cost, NONE);
        for place in 0..self.seen.len() {
            let other = self.seen[place];
            if let Node { is_reached: true, dual, mate, distance, .. } = self.nodes[other] {
                self.set(other, dual + cost - distance, mate);
                self.set(mate, self.nodes[mate].dual - cost + distance, other);
            }
        }
        if gives_up {
            let loser = end;
            end = self.nodes[loser].mate;
            self.set(loser, 0.0, NONE);
        }
        while end != NONE {
            let taker = self.nodes[end].parent;
            let following = self.nodes[taker].mate;
            self.set(end, self.nodes[end].dual, taker);
            self.set(taker, self.nodes[taker].dual, end);
            end = following;
        }
        cost
    }

    /// Dijkstra over alternating paths. A root of `NONE` is no node yet, and has `its_edges`.
    fn cheapest_path(&mut self, root: usize, root_dual: f64, its_edges: &[Edge]) -> Path {
        for node in self.seen.drain(..) {
            (self.nodes[node].distance, self.nodes[node].is_reached) = (f64::INFINITY, false);
        }
        self.queue.clear();
        let mut path = Path { cost: root_dual, end: root, gives_up: true };
        let (mut node, mut base) = (root, root_dual);
        loop {
            if node == NONE {
                self.follow(node, base, its_edges, &mut path);
            } else {
                let edges = std::mem::take(&mut self.nodes[node].edges);
                self.follow(node, base, &edges, &mut path);
                self.nodes[node].edges = edges;
            }
            let nearest = loop {
                match self.queue.pop() {
                    Some(Reverse((_, other))) if self.nodes[other].is_reached => {}
                    Some(Reverse((_, other))) if self.nodes[other].distance < path.cost => {
                        break &mut self.nodes[other];
                    }
                    _ => return path,
                }
            };
            nearest.is_reached = true;
            node = nearest.mate;
            base = nearest.distance + self.nodes[node].dual;
            if base < path.cost {
                path = Path { cost: base, end: node, gives_up: true };
            }
        }
    }

    fn follow(&mut self, node: usize, base: f64, edges: &[Edge], path: &mut Path) {
        self.work += edges.len() as u64;
        for &(other, weight) in edges {
            let far = &mut self.nodes[other];
            let distance = base + far.dual - weight;
            if distance >= path.cost || far.is_reached {
                continue;
            }
            if far.mate == NONE {
                *path = Path { cost: distance, end: other, gives_up: false };
                far.parent = node;
            } else if distance < far.distance {
                if far.distance == f64::INFINITY {
                    self.seen.push(other);
                }
                (far.distance, far.parent) = (distance, node);
                self.queue.push(Reverse((larger(distance, 0.0).to_bits(), other)));
            }
        }
    }
}

/// `f64::max` minds NaN, and in WebAssembly is a call for that.
#[inline]
pub fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

#[inline]
pub fn smaller(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}
