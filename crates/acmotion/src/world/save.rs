//! A world to bytes and back.

use std::collections::{BTreeMap, BTreeSet};

use super::World;
use crate::body::Body;
use crate::broad_phase::Proxy;
use crate::saving::{self, Kind, LoadError, Reader, Writer, within};
use crate::space::{BodyId, MotionTableId, SetupId};
use crate::{Assets, Result};

impl World {
    /// The world's state as bytes, which [`Self::load`] takes in any process, on any platform and in
    /// any later release. The same state gives the same bytes.
    ///
    /// They hold ids and no game data. The first save reads the records that the bodies use, to
    /// take their digests.
    ///
    /// ```
    /// # use acmotion::*;
    /// # let assets = Assets::new(acmotion_build::demo::world());
    /// let mut world = World::new(assets.clone());
    /// let me = world.spawn(BodyDef::human().at("42.1N, 33.6E".parse()?))?;
    /// world.body_mut(me)?.jump(1.0)?;
    /// world.tick(0.1)?;
    /// let bytes = world.save();
    ///
    /// let mut later = World::new(assets);
    /// later.load(&bytes)?;
    /// world.tick(0.1)?;
    /// later.tick(0.1)?;
    /// assert_eq!(later.position(me)?, world.position(me)?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        saving::write(Kind::World, |to| self.save_to(to))
    }

    /// Replaces the bodies, the time and the events with those that were [saved](Self::save). The
    /// world then goes on bit for bit as the saved one would, and the saved handles hold.
    ///
    /// It keeps its assets and its threads. [Add](Self::add_landblock) any landblocks that the saved
    /// world had been given first.
    ///
    /// # Errors
    /// [`Error::Load`](crate::Error::Load) if the bytes are cut short, damaged, of a later version or
    /// for other game files. The world is then as it was.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        *self = saving::read(bytes, Kind::World, |from| self.loaded_from(from))?;
        Ok(())
    }

    /// Writes the world as a part of any state.
    #[doc(hidden)]
    pub fn save_to(&self, to: &mut Writer) {
        let Self {
            map,
            time,
            arena,
            broad_phase,
            events,
            coming_events,
            tracking,
            attachments: _, // `holds`
            // Only the order of arrivals counts, and each body's steering has its target.
            order: _,
            followers: _,
            threads: _,
        } = self;
        save_figures(self.assets(), arena.iter(), to);
        map.save(distinct(arena.iter().map(|body| body.position().cell.landblock())), to);
        to.put(time).all(&arena.free_ids().collect::<Vec<_>>());

        let proxy = |body: &Body| broad_phase.get(body.id).expect("each body has a proxy");
        to.list(arena.iter(), |body, to| body.save(proxy(body), to));
        let mut arrivals: Vec<_> =
            arena.iter().map(|it| (proxy(it).arrival, it.id.index)).collect();
        arrivals.sort_unstable();
        to.all(arrivals.iter().map(|(_, slot)| slot));

        to.list(self.holds(), |(held, attachment), to| attachment.save(to.put(&held)));
        to.put(events).put(coming_events).put(&tracking.is_some());
        tracking.iter().for_each(|tracking| tracking.save(self, to));
    }

    /// Reads what [`Self::save_to`] wrote, into a new world with this one's assets and threads.
    #[doc(hidden)]
    pub fn loaded_from(&self, from: &mut Reader) -> Result<Self> {
        check_figures(self.assets(), from)?;
        let (map, threads) = (self.map.restored(from)?, self.threads.clone());
        let mut world = Self { map, threads, ..Self::new(self.assets().clone()) };
        world.time = within(0.0..=1e18)(from)?;
        world.load_bodies(from)?;
        for _ in 0..from.get::<u32>()? {
            world.load_hold(from)?;
        }
        (world.events, world.coming_events) = from.get()?;
        if from.get()? {
            world.load_tracking(from)?;
        }
        Ok(world)
    }

    fn load_bodies(&mut self, from: &mut Reader) -> Result<()> {
        let free: Vec<BodyId> = from.get()?;
        let (bodies, proxies): (Vec<_>, Vec<Box<Proxy>>) = from.list(|from| {
            Body::load(self.assets(), from).map(|(body, proxy)| (Box::new(body), Box::new(proxy)))
        })?;
        self.arena = super::BodyArena::restored(bodies, &free)
            .ok_or_else(|| from.damage("the bodies' handles do not agree"))?;
        self.broad_phase.reserve(proxies.len() + free.len());
        proxies.into_iter().for_each(|proxy| self.broad_phase.insert(proxy));

        for _ in 0..from.get::<u32>()? {
            let slot = from.get()?;
            let is_new = self.broad_phase.at(slot).is_some_and(|proxy| proxy.arrival == 0);
            from.require(is_new, "the order of arrival names a wrong body")?;
            self.order += 1;
            self.broad_phase.update(slot, |proxy| proxy.arrival = self.order);
        }
        let has_all = self.order == self.bodies().count() as u64;
        from.require(has_all, "the order of arrival leaves a body out")?;

        for body in self.arena.iter() {
            if let Some(target) = body.steering.target() {
                from.require(self.arena.get(target).is_some(), "a body's target is missing")?;
                self.followers.set_target(body.id, target);
            }
        }
        Ok(())
    }

    fn load_hold(&mut self, from: &mut Reader) -> Result<()> {
        let (held, holder, location) = from.get()?;
        // Each body is listed before all that it holds, so there can be no loop.
        let is_in_order = held != holder
            && self.attachments.of(held).is_none()
            && self.attachments.held_by(held).next().is_none();
        let attachment = self.body(holder).ok().map(|it| self.attachment_to(it, location));
        let (Some(attachment), Some(body), true) =
            (attachment, self.arena.get_mut(held), is_in_order)
        else {
            return Err(from.damage("a held body or its holder is wrong"));
        };
        body.restore_hold(&mut self.broad_phase);
        self.attachments.push(held, attachment);
        Ok(())
    }
}

/// Lists the setups and the motion tables that are in use, each with its digest.
fn save_figures<'a>(assets: &Assets, bodies: impl Iterator<Item = &'a Body>, to: &mut Writer) {
    let figures = distinct(bodies.map(|body| (body.setup(), body.motion_table())));
    let setups = distinct(figures.iter().map(|(setup, _)| setup.0));
    let tables = distinct(figures.iter().filter_map(|(_, table)| Some(table.as_ref()?.0)));
    for ids in [setups, tables] {
        to.list(ids, |id, to| _ = to.put(&id).put(&assets.digest(id)));
    }
}

fn check_figures(assets: &Assets, from: &mut Reader) -> Result<()> {
    let mut first_other = || -> Result<_> {
        let digests: BTreeMap<u32, u64> = from.get()?;
        Ok(digests.into_iter().find(|&(id, digest)| assets.digest(id) != digest))
    };
    if let Some((id, _)) = first_other()? {
        return Err(LoadError::other_record("setup", SetupId(id)));
    }
    match first_other()? {
        Some((id, _)) => Err(LoadError::other_record("motion table", MotionTableId(id))),
        None => Ok(()),
    }
}

/// Inserts one by one, since `collect` would first sort all of the repeats.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}
