//! What the page does with files. It uses no browser types, so it is tested natively.
//!
//! [`Jobs`] starts a [`Job`] for each thing that the user asks for. The page steps that between its
//! frames, or drops it to cancel. It ends with [`Report`]s, also when it fails.
//!
//! ```
//! use acmotion_web::jobs::{Jobs, Step, Tone};
//!
//! let mut job = Jobs::demo().find_route("start", "cellar", false);
//! let reports = loop {
//!     match job.step() {
//!         Step::Working(progress) => println!("{}", progress.doing),
//!         Step::Done(reports) => break reports,
//!     }
//! };
//! assert_eq!(reports[0].tone, Tone::Good);
//! assert_eq!(reports[0].downloads[0].name, "route.nav");
//! ```

mod capture;
mod content;
mod download;
mod dropped;
mod export;
mod find;
mod job;
mod places;
mod referee;
mod report;
mod routes;
mod scenario;
mod verify;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use acmotion::{Assets, Skills, World};
use acmotion_audit::Content;
use acmotion_build::demo;
use acmotion_dat::Dats;
use acmotion_report::Places;
pub use acmotion_report::content::Spawn;

pub use self::download::Download;
pub use self::dropped::Dropped;
pub use self::job::{Job, Progress, Step};
pub use self::report::{Column, Note, Place, Report, Row, Show, Tone};

/// Starts jobs in one world: the demo's or a game's.
#[derive(Clone)]
pub struct Jobs {
    /// Those of the walker that checks and finds routes, and of a player whose reports give none.
    pub skills: Skills,
    assets: Assets,
    /// `None` for the demo world.
    dats: Option<Dats>,
    /// The content that was dropped last. Routes go round its solid things.
    content: Rc<RefCell<Arc<Content>>>,
}

impl Jobs {
    /// In the demo world.
    pub fn demo() -> Self {
        Self::new(Assets::new(demo::world()), None)
    }

    /// In the world of a game's files.
    pub fn game(dats: Dats) -> Self {
        Self::new(Assets::new(dats.clone()), Some(dats))
    }

    fn new(assets: Assets, dats: Option<Dats>) -> Self {
        Self { skills: Skills::new(100, 100), assets, dats, content: Rc::default() }
    }

    /// What the jobs' worlds are made from. The viewer should share it.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The names that stand for locations in this world.
    pub fn places(&self) -> Places {
        if self.is_demo() { demo::PLACES } else { &[] }
    }

    /// Whether this is the demo world.
    pub fn is_demo(&self) -> bool {
        self.dats.is_none()
    }

    /// Checks every record of the world's files.
    pub fn verify(&self) -> Job {
        let dats = self.dats.clone();
        Job::single("The game's files", async move |pace| verify::run(dats, pace).await)
    }

    /// Reads the files of one drop. Content gives one report and so do routes; any other file gives
    /// its own. There is at least one.
    pub fn open(&self, files: Vec<Dropped>) -> Job {
        let jobs = self.clone();
        Job::new(async move |pace| dropped::open(&jobs, files, pace).await)
    }

    /// Finds a route between two locations in any spelling, on foot or also with jumps.
    pub fn find_route(&self, from: &str, to: &str, jumps: bool) -> Job {
        let (jobs, ends) = (self.clone(), [from, to].map(str::to_owned));
        Job::single("Route", async move |pace| find::run(&jobs, &ends, jumps, pace).await)
    }

    /// Makes a glTF file of what is drawn, or else of what collides. `what` is a landblock's four
    /// digits, a location in it, or the id of a mesh or a setup. A motion table's id may follow that.
    pub fn export(&self, what: &str, collision: bool) -> Job {
        let (jobs, what) = (self.clone(), what.to_owned());
        Job::single("Export", async move |pace| export::run(&jobs, &what, collision, pace).await)
    }

    fn world(&self) -> World {
        World::new(self.assets.clone())
    }

    /// In the demo world, any place of the game's is a fault.
    fn qualify_faults(&self, report: &mut Report) {
        if self.is_demo() {
            let text = "This is the demo world. If the file is for the game, open your game first.";
            report.notes.insert(0, Note { tone: Tone::Warning, text: text.into() });
        }
    }
}
