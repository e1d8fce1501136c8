//! Moves a body's spheres through the map and the crowd. It changes nothing: the caller takes the
//! outcome or leaves it.
//!
//! A move is cut into steps ([`advance`]). Each step's end is tried against the cells that it
//! reaches ([`cells`]), where the first obstacle ([`terrain`], [`mesh`], [`round`]) may move it, and
//! then it is tried again. [`walk`] settles a step on the ground, and [`place`] finds room for a
//! body that has no start.

mod advance;
mod cells;
mod company;
mod explain;
mod mesh;
mod mover;
mod place;
mod round;
mod slide;
mod stroll;
mod terrain;
mod walk;

use smallvec::SmallVec;

pub(crate) use self::advance::Failure;
use self::company::Company;
use self::explain::Struck;
pub use self::explain::{Obstacle, Response, Surface, SweepStep};
pub(crate) use self::mover::Edges;
pub use self::mover::Mover;
pub(crate) use self::stroll::Stroll;
use crate::geometry::{Axes, Plane, Polygon, Sphere};
use crate::map::{Map, Reach, Site};
use crate::space::{CellId, LandblockId, Position, Quat, Vec3};

/// What a body keeps from one sweep to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grip {
    pub(crate) stance: Stance,
    /// In the axes of the body's landblock.
    pub(crate) contact: Option<Contact>,
    /// The level unit normal of what it last ran into.
    pub(crate) sliding: Option<Vec3>,
    /// How many steps in a row it has failed to fall.
    pub(crate) stalls: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stance {
    #[default]
    Airborne,
    /// In contact, but not held up.
    Touching,
    Standing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub(crate) plane: Plane,
    /// Whether the foot is kept a radius clear of it. Not so in water, or on a sphere or cylinder.
    pub(crate) is_firm: bool,
}

/// Where a sweep ended, and what it met on the way.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) position: Position,
    pub(crate) grip: Grip,
    pub(crate) cells: SmallVec<[CellId; 6]>,
    /// The unit normal of the last hit.
    pub(crate) normal: Option<Vec3>,
    /// Whether a blocked step took the body's velocity.
    pub(crate) is_stopped: bool,
    /// Whether it met the map while in the air.
    pub(crate) hit_map: bool,
    /// The slots of the bodies that it met.
    pub(crate) touched: SmallVec<[u32; 4]>,
}

/// An obstacle's answer to a place that is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
enum Verdict {
    Clear,
    /// The place was changed. Try again.
    Moved,
    /// Likewise, and it has lost its ground.
    Slid,
    Blocked,
}

/// The question that obstacles are asked.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Probe {
    /// Did the move here run into you?
    Step,
    /// Can a falling foot, backed out along its move, rest on you?
    Land,
    /// Can the foot, lifted by as much as `height`, rest on you?
    Down { height: f32 },
    /// Are you under the middle of the foot?
    Footing,
    /// Do the spheres overlap you?
    Fit,
    /// Push the spheres out of you.
    Push,
}

/// A place for the mover.
#[derive(Clone, Copy)]
struct Spot<'a> {
    /// `None` when no cell holds it.
    site: Option<Site<'a>>,
    origin: Vec3,
    rotation: Quat,
    /// From the origin to the centres of the foot and the head, and to the foot's underside.
    arms: [Vec3; 3],
}

/// The polygon that the foot was last set down on.
#[derive(Clone, Copy)]
struct Rest<'a> {
    polygon: &'a Polygon,
    axes: Axes,
    /// The foot, in `axes`.
    foot: Sphere,
    cell: CellId,
    surface: Surface,
}

/// A polygon that was touched without being approached. It counts only if nothing else is hit.
#[derive(Clone, Copy)]
struct Graze<'a> {
    struck: Struck<'a>,
    by_foot: bool,
}

/// One sweep or placement. All its points are in the axes of `home`.
pub(crate) struct Sweep<'a> {
    map: &'a Map,
    company: Company<'a>,
    mover: &'a Mover,
    home: LandblockId,

    /// Where the step began, and the place that is being tried.
    from: Spot<'a>,
    at: Spot<'a>,
    reach: Reach<'a>,
    probe: Probe,
    /// The share of the probe's movement that has not been backed out of.
    share: f32,
    /// A surface holds the probing foot if its normal's z is above this.
    least_up: f32,

    stance: Stance,
    contact: Option<Contact>,
    /// The contact at the start of the step.
    last_contact: Option<Contact>,
    /// Whose the latest contact was, for explaining.
    ground: (CellId, Surface),
    sliding: Option<Vec3>,
    stalls: u8,
    rest: Option<Rest<'a>>,
    graze: Option<Graze<'a>>,
    /// What a falling foot hit, and where it then was.
    landing: Option<(Struck<'a>, Spot<'a>)>,
    /// The body that left no room for this step to go up or down.
    crowding: Option<(CellId, Surface)>,

    normal: Option<Vec3>,
    is_stopped: bool,
    hit_map: bool,
    touched: SmallVec<[u32; 4]>,

    /// Whether the place that is being tried is known to be no stroll.
    pub(crate) expects_trouble: bool,
    /// What last held the mover back.
    pub(crate) obstacle: Option<Obstacle>,
    log: Option<&'a mut Vec<SweepStep>>,
}

impl<'a> Sweep<'a> {
    /// `site` is the cell of `position`.
    #[inline(always)]
    pub(crate) fn new(map: &'a Map, mover: &'a Mover, position: &Position, site: Site<'a>) -> Self {
        let (origin, rotation) = (position.origin, position.rotation);
        let start = Spot { site: Some(site), origin, rotation, arms: mover.arms(rotation) };
        Self {
            map,
            company: Company::around(mover.girth(rotation)),
            mover,
            home: position.cell.landblock(),
            from: start,
            at: start,
            reach: Reach::default(),
            probe: Probe::Step,
            share: 1.0,
            least_up: Plane::LANDABLE_Z,
            stance: Stance::Airborne,
            contact: None,
            last_contact: None,
            ground: (
                position.cell,
                if site.cell.id.is_indoors() { Surface::Room } else { Surface::Terrain },
            ),
            sliding: None,
            stalls: 0,
            rest: None,
            graze: None,
            landing: None,
            crowding: None,
            normal: None,
            is_stopped: false,
            hit_map: false,
            touched: SmallVec::new(),
            expects_trouble: false,
            obstacle: None,
            log: None,
        }
    }

    /// Adds each step to `log`.
    pub(crate) fn explain(&mut self, log: Option<&'a mut Vec<SweepStep>>) {
        self.log = log;
    }

    /// Starts from what the last sweep left. A body whose `velocity` leaves its ground starts in
    /// the air.
    #[inline]
    pub(crate) fn resume(&mut self, grip: &Grip, velocity: Vec3) {
        (self.last_contact, self.sliding, self.stalls) = (grip.contact, grip.sliding, grip.stalls);
        if grip.contact.is_some_and(|c| velocity.dot(c.plane.normal) <= crate::space::EPSILON) {
            (self.contact, self.stance) = (grip.contact, grip.stance);
        }
    }

    #[inline]
    fn foot(&self) -> Sphere {
        Sphere::new(self.at.foot(), self.mover.foot.radius)
    }

    #[inline]
    fn head(&self) -> Option<Sphere> {
        self.mover.head.map(|head| Sphere::new(self.at.origin + self.at.arms[1], head.radius))
    }

    #[inline]
    fn position_of(&self, spot: &Spot) -> Position {
        let cell = spot.site.map_or(self.home.cell(1), |site| site.cell.id);
        let origin = spot.site.map_or(spot.origin, |site| spot.origin - site.shift_from(self.home));
        Position { cell, origin, rotation: spot.rotation }
    }

    #[inline(always)]
    fn outcome(&mut self) -> Outcome {
        let position = self.position_of(&self.from);
        let mut contact = self.contact;
        if position.cell.landblock() != self.home
            && let Some(contact) = &mut contact
        {
            contact.plane = contact.plane.shifted(position.cell.landblock().offset_to(self.home));
        }
        let sliding = self.sliding;
        let mut cells = SmallVec::new();
        self.reach.sites.iter().for_each(|site| cells.push(site.cell.id));
        Outcome {
            position,
            grip: Grip { stance: Stance::on(contact), contact, sliding, stalls: self.stalls },
            cells,
            normal: self.normal,
            is_stopped: self.is_stopped,
            hit_map: self.hit_map,
            touched: std::mem::take(&mut self.touched),
        }
    }
}

impl Spot<'_> {
    /// The foot's centre.
    #[inline]
    fn foot(&self) -> Vec3 {
        self.origin + self.arms[0]
    }

    #[inline(always)]
    fn turn(&mut self, mover: &Mover, rotation: Quat) {
        (self.rotation, self.arms) = (rotation, mover.arms(rotation));
    }
}

impl Stance {
    #[inline]
    fn on(contact: Option<Contact>) -> Self {
        match contact {
            None => Self::Airborne,
            Some(contact) if contact.plane.is_walkable() => Self::Standing,
            Some(_) => Self::Touching,
        }
    }
}

impl Contact {
    /// On a sphere or a cylinder.
    fn rounded(normal: Vec3, point: Vec3) -> Self {
        Self { plane: Plane::new(normal, point), is_firm: false }
    }
}
