//! Sending rows down the trees, 64 at a time, each as one bit.

use crate::{LEVELS, Node};

/// The trees' shares for each row: summed, or else tree after tree.
pub fn shares(nodes: &[Node], rows: &[u8], width: usize, is_summed: bool) -> Vec<f64> {
    let after =
        |&root: &usize| Some(root + nodes[root].size as usize).filter(|&next| next < nodes.len());
    let roots: Vec<usize> = std::iter::successors(Some(0), after).collect();
    let count = rows.len() / width;
    let stride = if is_summed { 0 } else { count };
    let mut sums = vec![0.0; count + stride * (roots.len() - 1)];
    for (number, block) in rows.chunks(64 * width).enumerate() {
        let (at_most, all) = (rows_at_most(block, width), u64::MAX >> (64 - block.len() / width));
        for (tree, &root) in roots.iter().enumerate() {
            descend(&nodes[root..], all, &at_most, &mut sums[tree * stride + 64 * number..]);
        }
    }
    sums
}

/// By feature and level.
fn rows_at_most(block: &[u8], width: usize) -> Vec<[u64; LEVELS]> {
    let mut features = vec![[0; LEVELS]; width];
    for (bit, row) in block.chunks(width).enumerate() {
        for (levels, &level) in features.iter_mut().zip(row) {
            levels[usize::from(level)] |= 1 << bit;
        }
    }
    for levels in &mut features {
        for level in 1..LEVELS {
            levels[level] |= levels[level - 1];
        }
    }
    features
}

fn descend(nodes: &[Node], mut rows: u64, at_most: &[[u64; LEVELS]], sums: &mut [f64]) {
    let node = &nodes[0];
    if node.size == 1 {
        while rows != 0 {
            sums[rows.trailing_zeros() as usize] += node.share;
            rows &= rows - 1;
        }
        return;
    }
    let left = rows & at_most[usize::from(node.feature)][usize::from(node.level)];
    if left != 0 {
        descend(&nodes[1..], left, at_most, sums);
    }
    if left != rows {
        descend(&nodes[1 + nodes[1].size as usize..], rows ^ left, at_most, sums);
    }
}
