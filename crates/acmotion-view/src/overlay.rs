//! What the engine sees, drawn over what the player sees.

use acmotion::geometry::{Cylinder, Plane, Sphere};
use acmotion::{Body, CellId, Outline, Position, Support, SweepStep, Vec3};
use acmotion_mesh::{Rgba, face_normal};

use crate::camera::Lens;
use crate::draw_list::{Ink, circle};
use crate::landblock::Block;
use crate::session::{Session, is_incident};

/// Overlays reach this many metres from the body in view.
const REACH: f32 = 40.0;

const MAP_SHAPE: Rgba = [90, 235, 255, 200];
const BODY_SHAPE: Rgba = [255, 225, 70, 230];
const CELL: Rgba = [255, 255, 255, 130];
const OWN_CELL: Rgba = [255, 225, 70, 255];
const PORTAL: Rgba = [190, 110, 255, 255];
const WALKABLE: Rgba = [50, 230, 110, 255];
const STEEP: Rgba = [255, 70, 50, 255];
const OURS: Rgba = [70, 160, 255, 255];
const REPORTED: Rgba = [255, 150, 30, 255];

/// Something that can be drawn over the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// The polygons, spheres and cylinders that collide.
    Shapes,
    /// Cells and portals.
    Cells,
    /// Ground, coloured by whether it can be walked.
    Walkable,
    /// The plane that holds the body up.
    Contact,
    /// The last sweep that met something.
    Sweep,
}

impl Overlay {
    /// Each with the name that `--overlay` and the page's address give it.
    pub const NAMES: [(&str, Self); 5] = [
        ("shapes", Self::Shapes),
        ("cells", Self::Cells),
        ("walkable", Self::Walkable),
        ("contact", Self::Contact),
        ("sweep", Self::Sweep),
    ];

    pub(crate) const LABELS: [(Self, &str); 5] = [
        (Self::Shapes, "1  Collision shapes"),
        (Self::Cells, "2  Cells and portals"),
        (Self::Walkable, "3  Walkable ground"),
        (Self::Contact, "4  Contact plane"),
        (Self::Sweep, "5  Why did I stop?"),
    ];
}

/// Words that belong to a place in the scene.
pub struct Label {
    pub at: Vec3,
    pub text: String,
}

/// Draws overlays for one frame.
pub struct Pen<'a> {
    pub ink: &'a mut Ink,
    pub labels: &'a mut Vec<Label>,
    pub lens: Lens,
    pub daylight: bool,
}

impl Pen<'_> {
    /// Draws an overlay's share of one landblock.
    pub fn block(&mut self, overlay: Overlay, block: &Block) {
        let shift = self.lens.landblock.offset_to(block.baked.id());
        match overlay {
            Overlay::Shapes => self.each_outline(block, shift, |pen, outline| {
                pen.outline(outline, shift, MAP_SHAPE);
            }),
            Overlay::Cells => self.cells(block, shift),
            Overlay::Walkable => {
                self.each_outline(block, shift, |pen, outline| {
                    if let Outline::Face(corners) = outline {
                        pen.ground(&shifted(corners, shift), true);
                    }
                });
                let terrain = block.baked.terrain();
                let daylight = self.daylight;
                for face in block.drawn.terrain.triangles().filter(|_| daylight) {
                    self.ground(&shifted(&face, shift), !terrain.is_open_sea());
                }
            }
            Overlay::Contact | Overlay::Sweep => {}
        }
    }

    /// Draws an overlay's share of one body, which is drawn at `drawn` between two ticks.
    pub fn body(&mut self, overlay: Overlay, body: &Body, drawn: Position) {
        let feet = self.place(drawn);
        if !self.is_near(&[feet]) {
            return;
        }
        match overlay {
            Overlay::Shapes => {
                let shift = feet - body.position().origin;
                body.outlines().iter().for_each(|shape| self.outline(shape, shift, BODY_SHAPE));
            }
            Overlay::Contact => match body.support() {
                Support::Walkable(plane) => self.contact(plane, drawn, WALKABLE),
                Support::Steep(plane) => self.contact(plane, drawn, STEEP),
                _ => {}
            },
            Overlay::Cells | Overlay::Walkable | Overlay::Sweep => {}
        }
    }

    /// The way that the body in view came, and the last thing that it met.
    pub fn sweep(&mut self, session: &Session) {
        self.trail(session);
        let Some((_, steps)) = &session.watch().incident else { return };
        steps.iter().filter(|step| is_incident(step)).for_each(|step| self.incident(step));
        let incidents = steps.iter().filter(|step| is_incident(step));
        if let Some(step) = incidents.max_by_key(|step| step.obstacle.is_some()) {
            let at = self.place(step.position) + Vec3::Z * 2.2;
            if self.is_near(&[at]) {
                self.labels.push(Label { at, text: session.run().describe(step) });
            }
        }
    }

    /// A capture's reported positions, each tied to where the engine has or had the body.
    pub fn reports(&mut self, session: &Session) {
        self.trail(session);
        let latest = (session.world().bodies())
            .filter_map(|body| Some([session.run().report(body.id())?, body.position()]));
        for [reported, ours] in latest.chain(session.watch().reports.iter().copied()) {
            let (at, ours) = (self.place(reported), self.place(ours));
            if self.is_near(&[at]) {
                self.ink.outline(&circle(at + Vec3::Z * 0.03, Vec3::Z, 0.3), REPORTED);
                self.ink.outline(&[at, at + reported.rotation * Vec3::Y * 0.6], REPORTED);
                self.ink.outline(&[at, at + Vec3::Z * 0.9], REPORTED);
                if self.is_near(&[ours]) {
                    self.ink.outline(&[at + Vec3::Z * 0.9, ours], faded(REPORTED, 150));
                }
            }
        }
    }

    fn trail(&mut self, session: &Session) {
        let trail = &session.watch().trail;
        for (&from, &to) in trail.iter().zip(trail.iter().skip(1)) {
            let ends = [from, to].map(|end| self.place(end) + Vec3::Z * 0.05);
            if self.is_near(&ends[..1]) && self.is_near(&ends[1..]) {
                self.ink.outline(&ends, OURS);
            }
        }
    }

    fn incident(&mut self, step: &SweepStep) {
        let feet = self.place(step.position);
        let face = shifted(&step.outline, feet - step.position.origin);
        if !self.is_near(&[feet]) {
            return;
        }
        self.ink.fill(&face, faded(STEEP, 80));
        self.ink.mark(&face, STEEP);
        self.ink.mark(&circle(feet, Vec3::Z, 0.15), STEEP);
        if let Some(obstacle) = step.obstacle {
            self.arrow(feet + Vec3::Z * 0.5, obstacle.normal, STEEP);
        }
    }

    fn contact(&mut self, plane: Plane, body: Position, color: Rgba) {
        let on_plane = self.place(body) - plane.normal * plane.distance(body.origin);
        let disc = circle(on_plane, plane.normal, 1.0);
        self.ink.fill(&disc, faded(color, 90));
        self.ink.mark(&disc, color);
        self.arrow(on_plane, plane.normal, color);
    }

    fn arrow(&mut self, from: Vec3, direction: Vec3, color: Rgba) {
        let tip = from + direction;
        self.ink.mark(&[from, tip], color);
        for barb in circle(tip - direction * 0.2, direction, 0.07).into_iter().step_by(6) {
            self.ink.mark(&[tip, barb], color);
        }
    }

    fn cells(&mut self, block: &Block, shift: Vec3) {
        let (own, daylight) = (self.lens.cell, self.daylight);
        for room in block.baked.rooms().filter(|room| block.is_dungeon(room.id()) != daylight) {
            for opening in room.openings() {
                let corners = shifted(opening.corners, shift);
                // Each portal is in two rooms' lists.
                if self.is_near(&corners) && opening.to.is_none_or(|other| other > room.id()) {
                    self.ink.fill(&corners, faded(PORTAL, 24));
                    self.ink.mark(&corners, faded(PORTAL, 170));
                }
            }
            if room.id() == own {
                room.faces().for_each(|face| self.ink.mark(&shifted(&face, shift), OWN_CELL));
            }
        }
        let heights = block.baked.terrain().heights();
        for index in (0..64).filter(|_| daylight) {
            let corners = [0, 9, 10, 1].map(|corner| {
                let at = index / 8 * 9 + index % 8 + corner;
                let [x, y] = [at / 9, at % 9].map(|line| line as f32 * CellId::SIZE);
                Vec3::new(x, y, heights[at] + 0.03) + shift
            });
            if block.baked.id().cell(index as u16 + 1) == own {
                self.ink.mark(&corners, OWN_CELL);
            } else if self.is_near(&corners) {
                self.ink.outline(&corners, CELL);
            }
        }
    }

    /// Tints a face that a body can come down on.
    fn ground(&mut self, corners: &[Vec3], is_open: bool) {
        let Some(normal) = face_normal(corners).filter(|n| n.z > Plane::LANDABLE_Z) else { return };
        let color = if is_open && normal.z >= Plane::WALKABLE_Z { WALKABLE } else { STEEP };
        if self.is_near(corners) {
            self.ink.fill(corners, faded(color, 90));
        }
    }

    fn each_outline(&mut self, block: &Block, shift: Vec3, draw: impl Fn(&mut Self, &Outline)) {
        for (cell, outlines) in &block.outlines {
            if block.is_dungeon(*cell) == self.daylight {
                continue;
            }
            for outline in outlines {
                let points = match outline {
                    Outline::Sphere(sphere) => std::slice::from_ref(&sphere.center),
                    Outline::Cylinder(cylinder) => std::slice::from_ref(&cylinder.base),
                    Outline::Face(corners) => corners,
                    _ => &[],
                };
                if is_within_reach(points, self.lens.focus - shift) {
                    draw(self, outline);
                }
            }
        }
    }

    fn outline(&mut self, outline: &Outline, shift: Vec3, color: Rgba) {
        match *outline {
            Outline::Sphere(Sphere { center, radius }) => {
                for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
                    self.ink.outline(&circle(center + shift, axis, radius), color);
                }
            }
            Outline::Cylinder(Cylinder { base, radius, height }) => {
                let rims =
                    [0.0, height].map(|z| circle(base + shift + Vec3::Z * z, Vec3::Z, radius));
                rims.iter().for_each(|rim| self.ink.outline(rim, color));
                for (low, high) in rims[0].into_iter().zip(rims[1]).step_by(3) {
                    self.ink.outline(&[low, high], color);
                }
            }
            Outline::Face(ref corners) => self.ink.outline(&shifted(corners, shift), color),
            _ => {}
        }
    }

    fn place(&self, position: Position) -> Vec3 {
        position.origin_in(self.lens.landblock)
    }

    fn is_near(&self, points: &[Vec3]) -> bool {
        is_within_reach(points, self.lens.focus)
    }
}

/// Whether the box around `points` comes within reach of `focus` along every axis.
fn is_within_reach(points: &[Vec3], focus: Vec3) -> bool {
    [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z, -Vec3::Z]
        .into_iter()
        .all(|axis| points.iter().any(|&point| (point - focus).dot(axis) < REACH))
}

fn shifted(points: &[Vec3], by: Vec3) -> Vec<Vec3> {
    points.iter().map(|&point| point + by).collect()
}

fn faded([r, g, b, _]: Rgba, opacity: u8) -> Rgba {
    [r, g, b, opacity]
}
