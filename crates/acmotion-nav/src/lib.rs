//! Reads, checks and finds routes in Asheron's Call, and aims jumps.
//!
//! [`read`] and [`Format`] deal with the files of VTank and metaf. A [`Navigator`] answers for one
//! [`Walker`] in one world, and each of its answers is one that the engine has walked or jumped.
//!
//! ```
//! use acmotion::{Assets, Skills, World};
//! use acmotion_nav::{Format, Navigator, Search, Walker};
//!
//! let world = World::new(Assets::new(acmotion_build::demo::world())); // or Assets::open(folder)?
//! let mut navigator = Navigator::new(&world, Walker::HUMAN.with_skills(Skills::new(300, 200)))?;
//!
//! let garden = "0xA9B40023 [100 66 50]".parse()?;
//! let cellar = "0xA9B4010A [108 107 46.8]".parse()?;
//! let Search::Found(path) = navigator.find(garden, cellar)? else { panic!("no way") };
//! let saved = Format::Nav.write(&[path.route()])?;
//!
//! let routes = acmotion_nav::parse(saved.as_bytes())?;
//! assert!(navigator.check(&routes[0])?.iter().all(|leg| leg.stuck.is_none()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chat;
mod check;
mod error;
mod file;
mod find;
mod finite;
mod fixture;
mod flight;
mod follow;
mod jump;
mod legs;
mod locate;
mod navigator;
mod repair;
mod route;
mod scene;
mod trial;
mod walker;

pub use chat::JumpCommand;
pub use check::{Cause, Leg, Stuck};
pub use error::{Error, Result};
pub use file::{Format, RouteFile, Skipped, parse, read};
pub use find::{Leap, Moves, Path, Search, Via, Waypoint};
pub use fixture::{Fixture, FixtureKind};
pub use follow::{FollowEvent, Follower, Followers, GaveUp};
pub use jump::{Gait, Jump, Jumps, Miss, Slack};
pub use legs::{Doubt, Unjudged};
pub use navigator::Navigator;
pub use route::{Action, Known, MapPoint, Mode, Node, Route, Sought};
pub use walker::Walker;
