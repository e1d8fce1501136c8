//! What a bot's chat lines and jump nodes do to its player.

use acmotion::{Motion, Vec3};

use crate::{Action, Doubt};

/// The game's commands that only speak or print.
const QUIET_COMMANDS: &str = "a ab afk age allegiance c cg clfg covassals crp cs ct day e em emote \
    f fellow loc m me monarch myquests p patron r reply retell rt s say t tell v vassals";
/// The same of UtilityBelt (`/ub`), Mag-Tools (`/mt`) and VTank (`/vt`), with those that change only
/// settings, the selection or equipment.
const QUIET_PLUGIN_COMMANDS: &str = "combatstate dequip echo equip equipp fellow id opt playsound \
    pos select selecti selectl selectp selectip selectlp vitae";
/// A full charge, in milliseconds.
const FULL_CHARGE: f64 = 1000.0;

/// A jump that a route asks for, by a jump node or by a chat line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JumpCommand {
    /// Degrees clockwise from north. `None` if the player jumps as it faces.
    pub heading: Option<f64>,
    /// [`Motion::WALK_FORWARD`] or [`Motion::WALK_BACKWARDS`], if either key is down.
    pub forward: Option<Motion>,
    /// [`Motion::SIDE_STEP_LEFT`] or [`Motion::SIDE_STEP_RIGHT`], if either key is down.
    pub sidestep: Option<Motion>,
    /// Whether the shift key is down, so that the player jumps at a walk.
    pub shift: bool,
    /// How long the jump key is held, in milliseconds.
    pub ms: f64,
}

/// What a node does to the player's position.
pub(crate) enum Effect {
    WalksThere,
    None,
    Faces(f64),
    Jumps(JumpCommand),
    Unknown(Doubt),
}

impl Action {
    /// The jump of a jump node, or of a chat line such as `/ub jumpsw 90 400` or `/mt jumpw 400`.
    pub fn jump(&self) -> Option<JumpCommand> {
        if let Effect::Jumps(jump) = self.effect() { Some(jump) } else { None }
    }

    pub(crate) fn effect(&self) -> Effect {
        match self {
            Self::Point | Self::Checkpoint => Effect::WalksThere,
            Self::Pause(_) | Self::Vendor(_) | Self::Talk(_) => Effect::None,
            Self::Portal(_) | Self::Recall(_) | Self::Use(_) => Effect::Unknown(Doubt::Teleport),
            Self::Follow(_) => Effect::Unknown(Doubt::Follow),
            Self::Chat(line) => chat_effect(line),
            &Self::Jump { heading, shift, ms } => Effect::Jumps(node_jump(heading, shift, ms)),
        }
    }
}

impl JumpCommand {
    /// Which way it goes from its heading: `ahead`, `back`, `left`, `right`, one such as
    /// `ahead-left`, or `up`.
    pub fn direction(&self) -> &'static str {
        const NAMES: [[&str; 3]; 3] = [
            ["back-left", "back", "back-right"],
            ["left", "up", "right"],
            ["ahead-left", "ahead", "ahead-right"],
        ];
        let axes = self.axes();
        NAMES[(axes.y + 1.0) as usize][(axes.x + 1.0) as usize]
    }

    /// The keys in the body's axes, each as -1, 0 or 1.
    pub(crate) fn axes(&self) -> Vec3 {
        let sign = |key: Option<Motion>, positive| {
            key.map_or(0.0, |key| if key == positive { 1.0 } else { -1.0 })
        };
        let right = sign(self.sidestep, Motion::SIDE_STEP_RIGHT);
        Vec3::new(right, sign(self.forward, Motion::WALK_FORWARD), 0.0)
    }

    /// The charge as [`BodyMut::jump`](acmotion::BodyMut::jump) takes it. A tap is 1 ms.
    pub fn extent(&self) -> f32 {
        (self.ms.clamp(1.0, FULL_CHARGE) / FULL_CHARGE) as f32
    }

    pub(crate) fn ahead(heading: f64, shift: bool, ms: f64) -> Self {
        let forward = Some(Motion::WALK_FORWARD);
        Self { heading: Some(heading), forward, sidestep: None, shift, ms }
    }

    /// `keys` are letters of the game's default key map, with `s` for shift. `None` for any other
    /// letter, and for opposite keys, where the plugin's order of pressing would decide.
    fn with_keys(keys: &str, heading: Option<f64>, ms: f64) -> Option<Self> {
        let mut jump = Self { heading, forward: None, sidestep: None, shift: false, ms };
        for letter in keys.chars() {
            let (channel, key) = match letter {
                'w' => (&mut jump.forward, Motion::WALK_FORWARD),
                'x' => (&mut jump.forward, Motion::WALK_BACKWARDS),
                'z' => (&mut jump.sidestep, Motion::SIDE_STEP_LEFT),
                'c' => (&mut jump.sidestep, Motion::SIDE_STEP_RIGHT),
                's' => {
                    jump.shift = true;
                    continue;
                }
                _ => return None,
            };
            if channel.replace(key).is_some_and(|former| former != key) {
                return None;
            }
        }
        Some(jump)
    }
}

/// VTank keeps a jump's direction in the fifth decimal of its charge: 3 ahead, 4 left, 5 right.
fn node_jump(heading: f64, shift: bool, ms: f64) -> JumpCommand {
    let scaled = libm::round(ms * 1e5);
    let digit = scaled % 10.0;
    let ahead = JumpCommand::ahead(heading, shift, (scaled - digit) / 1e5);
    let sideways = |key| JumpCommand { forward: None, sidestep: Some(key), ..ahead };
    match digit as u8 {
        3 => ahead,
        4 => sideways(Motion::SIDE_STEP_LEFT),
        5 => sideways(Motion::SIDE_STEP_RIGHT),
        _ => JumpCommand { ms, ..ahead },
    }
}

/// Any command that is not known to leave the player in place may move it.
fn chat_effect(line: &str) -> Effect {
    let line = line.to_ascii_lowercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let mut words = &words[..];
    // A broadcast runs its command in this client too. Its delay and tags come before the command.
    while let ["/ub", "bc" | "bct", rest @ ..] = words {
        let command = rest.iter().position(|word| word.starts_with(['/', '@']));
        words = &rest[command.unwrap_or(rest.len())..];
    }
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let jump = |jump: Option<_>| jump.map_or(Effect::Unknown(Doubt::BadJump), Effect::Jumps);
    let unknown = Effect::Unknown(Doubt::Command);
    match (words.first().and_then(|first| first.strip_prefix(['/', '@'])), words) {
        (None, _) => Effect::None,
        (Some("ub" | "mt"), [_, "face", heading]) => {
            whole(heading, 360).map_or(unknown, Effect::Faces)
        }
        (Some("ub"), [_, verb, numbers @ ..]) if verb.starts_with("jump") => {
            jump(utility_belt_jump(&verb["jump".len()..], numbers))
        }
        (Some("mt"), [_, verb, numbers @ ..])
            if verb.trim_start_matches('s').starts_with("jump") =>
        {
            jump(mag_tools_jump(verb, numbers))
        }
        (Some("ub" | "mt" | "vt"), [_, verb, ..]) if is_among(QUIET_PLUGIN_COMMANDS, verb) => {
            Effect::None
        }
        (Some(command), _) if is_among(QUIET_COMMANDS, command) => Effect::None,
        _ => unknown,
    }
}

/// `/ub jump[swzxc] [heading] [ms]`. UtilityBelt refuses numbers beyond these ranges.
fn utility_belt_jump(keys: &str, numbers: &[&str]) -> Option<JumpCommand> {
    let (heading, ms) = match numbers {
        [] => (None, 0.0),
        [ms] => (None, whole(ms, 1000)?),
        [heading, ms] => (Some(whole(heading, 359)?), whole(ms, 1000)?),
        _ => return None,
    };
    JumpCommand::with_keys(keys, heading, ms)
}

/// `/mt [s]jump[w|z|x|c] [ms]`. Mag-Tools holds the key for any time, and reads one direction.
fn mag_tools_jump(verb: &str, numbers: &[&str]) -> Option<JumpCommand> {
    let (shift, key) = verb.split_once("jump").filter(|(_, key)| key.len() <= 1 && *key != "s")?;
    let ms = match numbers {
        [] => 0.0,
        [ms] => whole(ms, u32::MAX)?,
        _ => return None,
    };
    JumpCommand::with_keys(&[shift, key].concat(), None, ms)
}

fn whole(word: &str, most: u32) -> Option<f64> {
    word.parse::<u32>().ok().filter(|&number| number <= most).map(f64::from)
}
