//! Decision trees and random forests on features of few levels, as `corefviz/resolvers/trees.py`
//! calls them. For a seed, they are the trees that scikit-learn grows.
//!
//! Python writes a call's arrays one after the other where `reserve` says. The call returns the
//! address of its result's address and size, which hold until the next `reserve`.

mod growing;
mod predicting;
mod random;
mod tally;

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

/// Words and not bytes, so that nodes can be read in place.
static BUFFER: Mutex<(Vec<u64>, [usize; 2])> = Mutex::new((Vec::new(), [0; 2]));

#[unsafe(no_mangle)]
pub extern "C" fn reserve(bytes: usize) -> *mut u64 {
    let words = &mut BUFFER.lock().unwrap().0;
    *words = vec![0; bytes.div_ceil(8)];
    words.as_mut_ptr()
}

fn reply<Item>(items: &[Item]) -> *const usize {
    let bytes = size_of_val(items);
    let place = reserve(bytes).cast::<u8>();
    unsafe { place.copy_from_nonoverlapping(items.as_ptr().cast(), bytes) };
    let extent = &mut BUFFER.lock().unwrap().1;
    *extent = [place as usize, bytes];
    extent.as_ptr()
}

/// One tree by entropy if `forest_size` is 0, and otherwise so many by Gini's impurity.
///
/// # Safety
/// `input` holds `count` rows of `width` bytes, and then a byte for each label.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fit(
    input: *const u8,
    count: usize,
    width: usize,
    seed: u32,
    smallest_leaf: u32,
    features_tried: usize,
    forest_size: usize,
) -> *const usize {
    let (rows, labels) =
        unsafe { from_raw_parts(input, count * (width + 1)) }.split_at(count * width);
    let rows: Vec<&[u8]> = rows.chunks(width).collect();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by_key(|&link| rows[link]);
    let alike: Vec<&[usize]> = order.chunk_by(|&one, &other| rows[one] == rows[other]).collect();
    let grouped = |weights: &[u32]| -> Vec<Group> {
        let add = |sum: Tally, &link: &usize| {
            let weight = weights[link];
            sum + Tally { links: weight.min(1), yes: weight * u32::from(labels[link]), weight }
        };
        let groups =
            alike.iter().map(|links| (rows[links[0]], links.iter().fold(Tally::default(), add)));
        groups.filter(|group| group.1.links > 0).collect()
    };
    let impurity = if forest_size == 0 { Tally::entropy } else { Tally::gini };
    let (rules, mut nodes) = (Rules { impurity, smallest_leaf, features_tried }, vec![]);
    if forest_size == 0 {
        grow(&mut grouped(&vec![1; count]), &rules, seed, &mut nodes);
    }
    let mut seeds = Twister::new(seed);
    for _ in 0..forest_size {
        let seed = seeds.below(MOST_SEEDS);
        grow(&mut grouped(&bootstrap(count, seed)), &rules, seed, &mut nodes);
    }
    reply(&nodes)
}

/// How often each link is drawn.
fn bootstrap(count: usize, seed: u32) -> Vec<u32> {
    let (mut random, mut weights) = (Twister::new(seed), vec![0; count]);
    for _ in 0..count {
        weights[random.below(count as u32) as usize] += 1;
    }
    weights
}

/// # Safety
/// `input` holds the bytes that `fit` gave, and then `count` rows of `width` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn predict(
    input: *const u8,
    node_bytes: usize,
    count: usize,
    width: usize,
    is_summed: bool,
) -> *const usize {
    let nodes = unsafe { from_raw_parts(input.cast(), node_bytes / size_of::<Node>()) };
    let rows = unsafe { from_raw_parts(input.add(node_bytes), count * width) };
    reply(&predicting::shares(nodes, rows, width, is_summed))
}
