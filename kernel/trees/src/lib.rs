//! Decision trees and random forests on features of few levels, as `corefviz/resolvers/trees.py`
//! calls them.
//!
//! Python writes a call where `reserve` says: eight words of settings, and then its arrays. The result
//! takes their place, and the call returns its size. Arguments cost more than a small tree does.

#[path = "../../failure.rs"]
mod failure;
mod growing;
mod predicting;
mod random;
mod tally;

use std::collections::HashMap;
use std::slice::from_raw_parts;
use std::sync::Mutex;

use growing::{Group, Rules, grow};
use random::{MOST_SEEDS, Twister};
use tally::Tally;

const LEVELS: usize = 16;

/// The left branch follows its node, and the right branch follows that.
#[repr(C)]
pub struct Node {
    /// Of its links, those that are coreferent.
    share: f64,
    /// In nodes, with its branches.
    size: u32,
    feature: u16,
    /// The highest that goes left.
    level: u16,
}

/// Of `u64`, so that nodes can be read in place.
static BUFFER: Mutex<Vec<u64>> = Mutex::new(Vec::new());

/// Where the buffer is, once it has so many bytes or more. A result that is larger moves it.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(bytes: usize) -> *mut u8 {
    let mut words = BUFFER.lock().unwrap();
    let wanted = words.len().max(bytes.div_ceil(8));
    words.resize(wanted, 0);
    words.as_mut_ptr().cast()
}

fn serve<Item>(work: impl Fn([usize; 8], &[u8]) -> Vec<Item>) -> usize {
    let items = {
        let words = BUFFER.lock().unwrap();
        let (settings, arrays) = words.split_at(4);
        let arrays = unsafe { from_raw_parts(arrays.as_ptr().cast(), size_of_val(arrays)) };
        work(unsafe { *settings.as_ptr().cast() }, arrays)
    };
    let bytes = size_of_val(&items[..]);
    unsafe { reserve(bytes).copy_from_nonoverlapping(items.as_ptr().cast(), bytes) };
    bytes
}

/// From the rows and a byte for each label to the nodes: one tree by entropy if `forest_size` is
/// 0, and otherwise so many by Gini's impurity.
#[unsafe(no_mangle)]
pub extern "C" fn fit() -> usize {
    serve(|[count, width, seed, smallest_leaf, features_tried, forest_size, ..], arrays| {
        let (rows, labels) = arrays.split_at(count * width);
        let links = Links::new(rows.chunks(width), labels);
        let impurity = if forest_size == 0 { Tally::entropy } else { Tally::gini };
        let rules = Rules { impurity, smallest_leaf: smallest_leaf as u32, features_tried };
        let (mut seeds, mut nodes) = (Twister::new(seed as u32), vec![]);
        if forest_size == 0 {
            grow(&mut links.grouped(&vec![1; count]), &rules, seed as u32, &mut nodes);
        }
        for _ in 0..forest_size {
            let seed = seeds.below(MOST_SEEDS);
            grow(&mut links.grouped(&bootstrap(count, seed)), &rules, seed, &mut nodes);
        }
        nodes
    })
}

/// From the nodes and the rows to the shares.
#[unsafe(no_mangle)]
pub extern "C" fn predict() -> usize {
    serve(|[count, width, node_bytes, is_summed, ..], arrays| {
        let (nodes, rows) = arrays.split_at(node_bytes);
        let nodes =
            unsafe { from_raw_parts(nodes.as_ptr().cast(), node_bytes / size_of::<Node>()) };
        predicting::shares(nodes, &rows[..count * width], width, is_summed == 1)
    })
}

struct Links<'a> {
    distinct: Vec<&'a [u8]>,
    row_of: Vec<usize>,
    labels: &'a [u8],
}

impl<'a> Links<'a> {
    fn new(rows: impl ExactSizeIterator<Item = &'a [u8]>, labels: &'a [u8]) -> Self {
        let (mut numbers, mut distinct) = (HashMap::with_capacity(rows.len().min(4096)), vec![]);
        let number = |row| {
            *numbers.entry(row).or_insert_with(|| {
                distinct.push(row);
                distinct.len() - 1
            })
        };
        let row_of = rows.map(number).collect();
        Self { distinct, row_of, labels }
    }

    fn grouped(&self, weights: &[u32]) -> Vec<Group<'a>> {
        let mut groups: Vec<Group> =
            self.distinct.iter().map(|&row| (row, Tally::default())).collect();
        for ((&row, &label), &weight) in self.row_of.iter().zip(self.labels).zip(weights) {
            groups[row].1 = groups[row].1
                + Tally { links: weight.min(1), yes: weight * u32::from(label), weight };
        }
        groups.retain(|group| group.1.links > 0);
        groups
    }
}

/// How often each link is drawn.
fn bootstrap(count: usize, seed: u32) -> Vec<u32> {
    let (mut random, mut weights) = (Twister::new(seed), vec![0; count]);
    for _ in 0..count {
        weights[random.below(count as u32) as usize] += 1;
    }
    weights
}
