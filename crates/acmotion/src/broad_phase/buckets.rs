//! Lists of discs that share one pool of memory, and are searched four discs at a time.

use super::Disc;

const LANES: usize = 4;
const END: u32 = u32::MAX;

/// A list, by its first chunk. Only that one may have free lanes.
#[derive(Clone, Copy)]
pub(super) struct Bucket(u32);

/// Where one disc is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane(u32);

#[derive(Clone)]
pub(super) struct Buckets {
    chunks: Vec<Chunk>,
    /// The chunks that are in no list.
    free: u32,
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Chunk {
    x: [f32; LANES],
    y: [f32; LANES],
    radius: [f32; LANES],
    slots: [u32; LANES],
    len: u32,
    next: u32,
}

impl Bucket {
    pub(super) const EMPTY: Self = Self(END);
}

impl Lane {
    fn new(chunk: u32, index: u32) -> Self {
        Self(chunk * LANES as u32 + index)
    }

    fn parts(self) -> (usize, usize) {
        (self.0 as usize / LANES, self.0 as usize % LANES)
    }
}

impl Buckets {
    /// With room for so many `discs`, however they are spread over the lists.
    pub(super) fn new(discs: usize) -> Self {
        let zeros = [0.0; LANES];
        let chunk =
            |next| Chunk { x: zeros, y: zeros, radius: zeros, slots: [0; LANES], len: 0, next };
        Self { chunks: (1..=discs as u32).map(chunk).collect(), free: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, bucket: &mut Bucket, slot: u32, disc: Disc) -> Lane {
        if self.chunks.get(bucket.0 as usize).is_none_or(|first| first.len as usize == LANES) {
            let after = std::mem::replace(&mut self.chunks[self.free as usize].next, bucket.0);
            bucket.0 = std::mem::replace(&mut self.free, after);
        }
        let first = &mut self.chunks[bucket.0 as usize];
        let lane = Lane::new(bucket.0, first.len);
        first.len += 1;
        self.set(lane, slot, disc);
        lane
    }

    #[inline]
    fn set(&mut self, lane: Lane, slot: u32, Disc { x, y, radius }: Disc) {
        let (chunk, index) = lane.parts();
        let chunk = &mut self.chunks[chunk];
        (chunk.x[index], chunk.y[index], chunk.radius[index]) = (x, y, radius);
        chunk.slots[index] = slot;
    }

    /// Fills `lane` with the list's newest disc. Returns that disc's slot.
    #[inline]
    pub(super) fn swap_remove(&mut self, bucket: &mut Bucket, lane: Lane) -> u32 {
        let first = &mut self.chunks[bucket.0 as usize];
        first.len -= 1;
        let (slot, disc) = first.get(first.len);
        if first.len == 0 {
            let after = std::mem::replace(&mut first.next, self.free);
            self.free = std::mem::replace(&mut bucket.0, after);
        }
        self.set(lane, slot, disc);
        slot
    }

    /// Visits the slots in `bucket` whose discs overlap `disc`, with those discs.
    #[inline]
    pub(super) fn search(&self, bucket: Bucket, disc: Disc, mut visit: impl FnMut(u32, Disc)) {
        let mut next = bucket.0;
        while let Some(chunk) = self.chunks.get(next as usize) {
            let overlaps = disc.overlaps_four(chunk.x.into(), chunk.y.into(), chunk.radius.into());
            let mut hits = overlaps & !(u32::MAX << chunk.len);
            while hits != 0 {
                let (slot, other) = chunk.get(hits.trailing_zeros());
                visit(slot, other);
                hits &= hits - 1;
            }
            next = chunk.next;
        }
    }
}

impl Chunk {
    #[inline]
    fn get(&self, index: u32) -> (u32, Disc) {
        let index = index as usize % LANES;
        (self.slots[index], Disc { x: self.x[index], y: self.y[index], radius: self.radius[index] })
    }
}
