//! What a scenario says.

use acmotion::{Hold, Location, Motion, MotionState, MotionTableId, SetupId, Skills, Vec3};

/// Bodies, and what each is told at which tick.
#[derive(Debug, Clone, PartialEq)]
pub struct Scenario {
    /// Seconds per tick.
    pub dt: f64,
    /// The number of ticks after tick 0, in which the bodies enter.
    pub ticks: u32,
    /// Whether the trace has part poses.
    pub parts: bool,
    /// In the order in which they enter and move.
    pub bodies: Vec<Actor>,
}

impl Scenario {
    /// The version of the format that is written, and the newest that is read.
    pub const VERSION: u32 = 1;
    /// The largest file, in MiB.
    pub const MAX_MEBIBYTES: u64 = 64;
    /// The most ticks.
    pub const MAX_TICKS: u32 = 100_000_000;
    /// The most bodies.
    pub const MAX_BODIES: usize = 100_000;
    /// The most steps in one script.
    pub const MAX_STEPS: usize = 1_000_000;

    /// A scenario with no bodies yet.
    pub fn new(dt: f64, ticks: u32) -> Self {
        Self { dt, ticks, parts: false, bodies: Vec::new() }
    }
}

/// One body and its script.
#[derive(Debug, Clone, PartialEq)]
pub struct Actor {
    /// Names it in the trace and as a target. No two are the same.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Its model and shapes.
    pub setup: SetupId,
    /// The Setup's own default is not used.
    pub motion_table: Option<MotionTableId>,
    /// Where it enters. Without a height, on the terrain.
    pub at: Location,
    /// The tick in which it enters, before that tick's steps. No earlier body's is later.
    pub enters: u32,
    /// Multiplies its shapes and root motion.
    pub scale: f32,
    /// Whether it falls.
    pub gravity: bool,
    /// Whether other bodies pass through it.
    pub ethereal: bool,
    /// The share of its sliding speed that it loses in a second.
    pub friction: f32,
    /// How much it bounces; the engine keeps it from 0 to 0.1.
    pub elasticity: f32,
    /// Its run and jump skills and burden. A given run rate is not saved.
    pub skills: Skills,
    /// Steps of one tick run in this order.
    pub script: Vec<Step>,
    /// A step of tick t also runs every so many ticks after t.
    pub repeat: Option<u32>,
}

impl Actor {
    /// A player with no motion table, and the format's defaults.
    pub fn new(name: impl Into<String>, setup: SetupId, at: impl Into<Location>) -> Self {
        Self {
            name: name.into(),
            kind: Kind::Player,
            setup,
            motion_table: None,
            at: at.into(),
            enters: 0,
            scale: 1.0,
            gravity: true,
            ethereal: false,
            friction: 0.95,
            elasticity: 0.05,
            skills: Skills::default(),
            script: Vec::new(),
            repeat: None,
        }
    }

    /// A player with the human Setup and motion table.
    pub fn human(name: impl Into<String>, at: impl Into<Location>) -> Self {
        Self { motion_table: Some(MotionTableId::HUMAN), ..Self::new(name, SetupId::HUMAN, at) }
    }

    /// Adds a step to the script. Ticks count from 1.
    pub fn push(&mut self, tick: u32, command: Command) {
        self.script.push(Step { tick, command });
    }
}

/// What a body is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A creature that passes through other players.
    Player,
    /// A monster or a townsperson.
    Creature,
    /// A door, a ball or the like.
    Object,
    /// An arrow or a bolt.
    Missile,
}

impl Kind {
    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("player", Self::Player),
        ("creature", Self::Creature),
        ("object", Self::Object),
        ("missile", Self::Missile),
    ];
}

pub(crate) const HOLD_NAMES: [(&str, Hold); 3] =
    [("none", Hold::Walk), ("run", Hold::Run), ("run_key", Hold::Default)];

/// A command and its time.
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    /// It is given before the bodies move in this tick, 1 or more.
    pub tick: u32,
    /// What the body is told.
    pub command: Command,
}

/// What a body can be told: a step's `do`.
#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// A key goes down.
    Motion {
        /// The key, or a stance, posture or action.
        motion: Motion,
        /// Multiplies its clips' speed.
        speed: f32,
        /// Whether it walks, runs or follows the run key.
        hold: Hold,
    },
    /// A key comes up.
    Stop(Motion),
    /// Every motion stops. The velocity stays.
    StopAll,
    /// The run key goes down (true) or comes up.
    RunKey(bool),
    /// Jumps at once.
    Jump {
        /// The charge, from 0 to 1.
        extent: f32,
    },
    /// The jump key goes down.
    ChargeJump,
    /// The jump key comes up.
    ReleaseJump,
    /// The server's state replaces the body's. Stamps on actions are not saved.
    UpdateMotion(MotionState),
    /// Changes the skills that are given.
    Skills {
        /// The run skill.
        run: Option<u32>,
        /// The jump skill.
        jump: Option<u32>,
        /// The load, as a share of capacity.
        burden: Option<f32>,
    },
    /// Turns, then walks or runs to a goal.
    MoveTo {
        /// Where to.
        goal: Target,
        /// It arrives within this many metres; the format's default is 0.6.
        distance: f32,
    },
    /// Finds its own way to a goal, and runs it.
    GoTo {
        /// Where to.
        goal: Target,
        /// It stops so many metres from a place, or with such a gap to a body.
        distance: Option<f32>,
    },
    /// Stops and turns.
    TurnTo {
        /// Degrees clockwise from north.
        heading: f32,
    },
    /// Asks for a displacement in metres, in world axes, and takes what collision allows.
    Sweep(Vec3),
    /// Sets the physics velocity, in m/s and world axes.
    Velocity(Vec3),
    /// Places the body as at tick 0.
    Teleport(Location),
    /// The server's correction, blended in over time.
    Correct(Location),
}

/// The goal of a [`Command::MoveTo`] or a [`Command::GoTo`].
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    /// A place.
    Place(Location),
    /// The body with this name.
    Body(String),
}

impl Command {
    /// A key goes down, at speed 1.
    pub fn press(motion: Motion, hold: Hold) -> Self {
        Self::Motion { motion, speed: 1.0, hold }
    }

    /// Its `do` in a file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Motion { .. } => "motion",
            Self::Stop(_) => "stop",
            Self::StopAll => "stop_all",
            Self::RunKey(_) => "run_key",
            Self::Jump { .. } => "jump",
            Self::ChargeJump => "charge_jump",
            Self::ReleaseJump => "release_jump",
            Self::UpdateMotion(_) => "update_motion",
            Self::Skills { .. } => "skills",
            Self::MoveTo { .. } => "move_to",
            Self::GoTo { .. } => "go_to",
            Self::TurnTo { .. } => "turn_to",
            Self::Sweep(_) => "sweep",
            Self::Velocity(_) => "velocity",
            Self::Teleport(_) => "teleport",
            Self::Correct(_) => "correct",
        }
    }

    pub(crate) fn motion(&self) -> Option<Motion> {
        match *self {
            Self::Motion { motion, .. } | Self::Stop(motion) => Some(motion),
            _ => None,
        }
    }

    /// The name of the body that it heads for.
    pub(crate) fn target(&self) -> Option<&str> {
        match self {
            Self::MoveTo { goal: Target::Body(name), .. }
            | Self::GoTo { goal: Target::Body(name), .. } => Some(name),
            _ => None,
        }
    }

    pub(crate) fn needs_motion_table(&self) -> bool {
        use Command::*;
        !matches!(self, Skills { .. } | Sweep(_) | Velocity(_) | Teleport(_) | Correct(_))
    }
}
