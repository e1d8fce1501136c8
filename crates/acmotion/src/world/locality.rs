//! Keeps each thread's bodies together in memory.
//!
//! A core reads ahead of what it is asked for. If another core's bodies lie there, the two take cache
//! lines from each other, and a tick on two threads is slower than on one. Boxes cannot be allocated
//! anew in a steady tick, so bodies trade the boxes that they have.

use super::arena::Bodies;
use super::threads::MOST_THREADS;
use crate::broad_phase::ProxySlot;

#[derive(Default)]
pub(super) struct Locality {
    /// The address of each box, and the slot whose value is in it.
    boxes: Vec<(usize, usize)>,
}

impl Locality {
    /// `holders` gives each slot's share.
    pub(super) fn arrange(
        &mut self,
        holders: &[u8],
        bodies: &mut Bodies,
        proxies: &mut [ProxySlot],
    ) {
        self.sort(holders, &mut bodies.0, Option::as_mut);
        self.sort(holders, &mut bodies.0, |body| body.as_mut()?.steering.boxed());
        self.sort(holders, proxies, |slot| slot.proxy.as_mut());
    }

    /// Gives the first share the boxes with the lowest addresses, and so on. Values that are in their
    /// share's range already stay where they are.
    fn sort<S, T>(
        &mut self,
        holders: &[u8],
        slots: &mut [S],
        boxed: impl Fn(&mut S) -> Option<&mut Box<T>>,
    ) {
        let Self { boxes } = self;
        boxes.clear();
        boxes.reserve(slots.len());
        let mut ends = [0; MOST_THREADS];
        for (slot, value) in slots.iter_mut().enumerate() {
            if let Some(value) = boxed(value) {
                boxes.push((std::ptr::from_ref::<T>(value).addr(), slot));
                ends[usize::from(holders[slot])] += 1;
            }
        }
        boxes.sort_unstable();
        let (mut next, mut sum) = ([0; MOST_THREADS], 0);
        for (start, end) in next.iter_mut().zip(&mut ends) {
            (*start, sum) = (sum, sum + *end);
            *end = sum;
        }

        let share_at = |boxes: &[(usize, usize)], at: usize| usize::from(holders[boxes[at].1]);
        for share in 0..MOST_THREADS {
            while next[share] < ends[share] {
                let (here, home) = (next[share], share_at(boxes, next[share]));
                if home == share {
                    next[share] += 1;
                    continue;
                }
                while share_at(boxes, next[home]) == home {
                    next[home] += 1;
                }
                let there = next[home];
                let (one, other) = (boxes[here].1, boxes[there].1);
                if let Ok([Some(one), Some(other)]) =
                    slots.get_disjoint_mut([one, other]).map(|pair| pair.map(&boxed))
                {
                    std::mem::swap::<T>(one, other);
                    std::mem::swap::<Box<T>>(one, other);
                }
                (boxes[here].1, boxes[there].1) = (other, one);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Locality;

    #[test]
    fn values_keep_their_slots_and_each_share_gets_one_range_of_addresses() {
        let mut random = fastrand::Rng::with_seed(1);
        let holders: Vec<_> = (0..500).map(|_| random.u8(..5)).collect();
        let before: Vec<_> = (0..500).map(|n| (n % 7 > 0).then(|| Box::new(n))).collect();
        let mut after = before.clone();

        Locality::default().sort(&holders, &mut after, Option::as_mut);

        assert_eq!(after, before);
        let mut values: Vec<&usize> = after.iter().flatten().map(Box::as_ref).collect();
        values.sort_by_key(|&value| std::ptr::from_ref(value));
        assert!(values.is_sorted_by_key(|&&slot| holders[slot]));
    }
}
