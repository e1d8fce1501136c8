//! Finds the spawns that reach a place, the nearest in height first, and skips the rest of a crowd.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use acmotion::Vec3;

use crate::verdict::HIGHEST;

/// More metres than `f32` loses of a point anywhere on the map.
pub(crate) const ROUNDING: f32 = 0.02;

/// A spawn that others could stand on.
#[derive(Clone, Copy)]
pub(crate) struct Support {
    /// Among the placements.
    pub index: usize,
    /// Metres from the world's south-west corner.
    pub origin: Vec3,
    /// Metres from its origin to its furthest point.
    pub reach: f32,
}

/// A k-d tree of supports, which finds only those that have been [settled](Self::settle).
/// A support's rank is its place in the list that the tree was made from.
pub(crate) struct SupportTree {
    /// A subtree is a range of these, with its root in the middle.
    nodes: Vec<Node>,
    /// For each placement, its node.
    slots: Vec<Option<usize>>,
}

struct Node {
    support: Support,
    rank: usize,
    is_settled: bool,
    /// Of the settled supports in its subtree.
    bounds: Option<Bounds>,
}

#[derive(Clone, Copy)]
struct Bounds {
    least: [f32; 3],
    most: [f32; 3],
    reach: f32,
    first_rank: usize,
}

impl SupportTree {
    pub fn new(supports: Vec<Support>, placements: usize) -> Self {
        let node = |(rank, support)| Node { support, rank, is_settled: false, bounds: None };
        let mut nodes: Vec<_> = supports.into_iter().enumerate().map(node).collect();
        arrange(&mut nodes);
        let mut slots = vec![None; placements];
        nodes.iter().enumerate().for_each(|(slot, node)| slots[node.support.index] = Some(slot));
        Self { nodes, slots }
    }

    /// Lets a placement be found, if it is a support.
    pub fn settle(&mut self, index: usize) {
        let Some(slot) = self.slots[index] else { return };
        self.nodes[slot].is_settled = true;
        let (own, mut subtree) = (self.nodes[slot].own_bounds(), 0..self.nodes.len());
        while subtree.contains(&slot) {
            let (before, root, after) = split(subtree);
            let bounds = &mut self.nodes[root].bounds;
            *bounds = Some(bounds.map_or(own, |bounds| bounds.with(own)));
            subtree = if slot < root { before } else { after };
        }
    }

    /// The supports that reach `point`, or all but do: the nearest in height first, and then by rank.
    pub fn around(&self, point: Vec3) -> impl Iterator<Item = Support> {
        // Each entry is a subtree, or with an empty range one node.
        let entry = move |bounds: Option<Bounds>, nodes: Range<usize>| {
            Some(Reverse((bounds?.earliest(point)?, nodes.start, nodes.end)))
        };
        let subtree = move |nodes: Range<usize>| {
            entry(self.nodes[nodes.clone()].get(nodes.len() / 2)?.bounds, nodes)
        };
        let mut waiting = BinaryHeap::from_iter(subtree(0..self.nodes.len()));
        std::iter::from_fn(move || {
            loop {
                let Reverse((_, start, end)) = waiting.pop()?;
                if start == end {
                    return Some(self.nodes[start].support);
                }
                let (before, root, after) = split(start..end);
                let node = &self.nodes[root];
                let own = entry(node.is_settled.then(|| node.own_bounds()), root..root);
                waiting.extend([own, subtree(before), subtree(after)].into_iter().flatten());
            }
        })
    }
}

fn split(subtree: Range<usize>) -> (Range<usize>, usize, Range<usize>) {
    let root = subtree.start + subtree.len() / 2;
    (subtree.start..root, root, root + 1..subtree.end)
}

/// Halves the nodes along their longest side, again and again. Reach counts as a side, so that a
/// few large supports do not widen the bounds of all the small ones.
fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let sides = |Node { support: Support { origin, reach, .. }, .. }: &Node| {
        [origin.x, origin.y, origin.z, *reach]
    };
    let (mut least, mut most) = ([f32::MAX; 4], [f32::MIN; 4]);
    for node in nodes.iter() {
        for (side, value) in sides(node).into_iter().enumerate() {
            (least[side], most[side]) = (least[side].min(value), most[side].max(value));
        }
    }
    let length = |side: &usize| most[*side] - least[*side];
    let side = (0..4).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
    let (before, _, after) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        sides(a)[side].total_cmp(&sides(b)[side]).then(a.rank.cmp(&b.rank))
    });
    arrange(before);
    arrange(after);
}

impl Node {
    fn own_bounds(&self) -> Bounds {
        let Support { origin, reach, .. } = self.support;
        Bounds { least: origin.into(), most: origin.into(), reach, first_rank: self.rank }
    }
}

impl Bounds {
    fn with(self, other: Self) -> Self {
        Self {
            least: std::array::from_fn(|axis| self.least[axis].min(other.least[axis])),
            most: std::array::from_fn(|axis| self.most[axis].max(other.most[axis])),
            reach: self.reach.max(other.reach),
            first_rank: self.first_rank.min(other.first_rank),
        }
    }

    /// A height from `point`, as bits that sort, and a rank: no support within comes before these.
    /// `None` if none reaches it.
    fn earliest(&self, point: Vec3) -> Option<(u32, usize)> {
        let gap = |axis: usize, at: f32| (at.max(self.least[axis]).min(self.most[axis]) - at).abs();
        let (level, height) = (Vec3::new(gap(0, point.x), gap(1, point.y), 0.0), gap(2, point.z));
        (level.length() <= self.reach + ROUNDING && height <= self.reach + HIGHEST)
            .then_some((height.to_bits(), self.first_rank))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_a_look_at_every_support_would() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 2, 3, 500] {
            // Few values, so that many tie.
            let mut point = || Vec3::from([8, 8, 4].map(|most| f32::from(random.u8(..most))));
            let mut support = |index| Support { index, origin: point(), reach: 0.1 + point().z };
            let supports: Vec<_> = (0..count).map(&mut support).collect();
            let (mut tree, mut settled) = (SupportTree::new(supports.clone(), count), Vec::new());
            for support in supports.iter().rev() {
                let from = point();
                let height = |it: &Support| (it.origin.z - from.z).abs();
                let mut expected: Vec<Support> = settled.clone();
                expected.retain(|it| {
                    (it.origin - from).with_z(0.0).length() <= it.reach
                        && height(it) <= it.reach + HIGHEST
                });
                expected.sort_by_key(|it| (height(it).to_bits(), it.index));
                assert!(
                    tree.around(from).map(|it| it.index).eq(expected.iter().map(|it| it.index))
                );
                tree.settle(support.index);
                settled.push(*support);
            }
        }
    }
}
