//! From keys to what the player wants at each tick.

use egui::Key;

use crate::overlay::Overlay;

/// What a key does for as long as it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    StepLeft,
    StepRight,
    Walk,
    Jump,
}

/// What a key or a button does once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    AutoRun,
    Pause,
    /// Pauses, and moves by this many ticks.
    Step(i32),
    Rewind,
    Restart,
    /// Doubles the speed of play so many times.
    Speed(i8),
    /// Adds to the player's run skill.
    RunSkill(i32),
    /// Puts the cursor in the panel's field for a location.
    TypeLocation,
    /// Goes to the location that is typed in the panel.
    GoTo,
    /// Follows the next body, or previews the next motion.
    NextBody,
    /// Or with content, the next finding.
    NextParting,
    PreviousFinding,
    UseDoor,
    /// Starts or ends the preview of motions.
    Preview,
    /// Previews the setup and the table that are typed in the panel.
    PreviewTyped,
    /// Sends the player to this point of the picture, in 65,535ths across and down.
    Click([u16; 2]),
    SetPack,
    ResetCamera,
    Save,
    Overlay(Overlay),
    Panel,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Hold(Control),
    Once(Action),
}

/// The list that the help key shows.
pub const HELP: &[(&str, &str)] = &[
    ("W or Up", "run forward"),
    ("X, S or Down", "walk back"),
    ("A, D or Left, Right", "turn"),
    ("Z, C", "sidestep"),
    ("Shift", "walk, while held"),
    ("Q", "keep running"),
    ("Space", "hold to charge a jump, let go to jump"),
    ("Click", "find a way there, and run it"),
    ("K", "send monsters after you"),
    ("Drag", "orbit the camera"),
    ("Wheel", "zoom"),
    ("V", "put the camera back"),
    // In a browser, Tab leads on to the page's own controls.
    (
        if cfg!(target_family = "wasm") { "T" } else { "Tab or T" },
        "the next body, or the next motion",
    ),
    ("N, B", "the next missed report or finding; the finding before"),
    ("E", "open or shut a spawned door"),
    ("M", "pick and scrub motions"),
    ("P", "pause or resume"),
    ("Comma, full stop", "one tick back, one tick on"),
    ("R or Backspace", "rewind a second"),
    ("Home", "rewind to the start"),
    ("Minus, equals", "play slower, faster"),
    ("[ and ]", "less run skill, more"),
    ("L", "type or paste a location to go to"),
    ("1 to 5", "overlays"),
    ("F5", "save as a scenario"),
    ("F2", "hide or show the panel"),
    ("F1 or H", "hide or show these keys"),
    #[cfg(not(target_family = "wasm"))]
    ("Ctrl+Q", "quit"),
];

/// Keys go by their place on the keyboard, not by their letter.
pub fn binding(key: Key) -> Option<Binding> {
    use Binding::{Hold, Once};
    Some(match key {
        Key::W | Key::ArrowUp => Hold(Control::Forward),
        Key::X | Key::S | Key::ArrowDown => Hold(Control::Back),
        Key::A | Key::ArrowLeft => Hold(Control::TurnLeft),
        Key::D | Key::ArrowRight => Hold(Control::TurnRight),
        Key::Z => Hold(Control::StepLeft),
        Key::C => Hold(Control::StepRight),
        Key::ShiftLeft | Key::ShiftRight => Hold(Control::Walk),
        Key::Space => Hold(Control::Jump),
        Key::Q => Once(Action::AutoRun),
        Key::L => Once(Action::TypeLocation),
        Key::K => Once(Action::SetPack),
        Key::V => Once(Action::ResetCamera),
        Key::Tab | Key::T => Once(Action::NextBody),
        Key::N => Once(Action::NextParting),
        Key::B => Once(Action::PreviousFinding),
        Key::E => Once(Action::UseDoor),
        Key::M => Once(Action::Preview),
        Key::P => Once(Action::Pause),
        Key::Comma => Once(Action::Step(-1)),
        Key::Period => Once(Action::Step(1)),
        Key::R | Key::Backspace => Once(Action::Rewind),
        Key::Home => Once(Action::Restart),
        Key::Minus => Once(Action::Speed(-1)),
        Key::Equals => Once(Action::Speed(1)),
        Key::OpenBracket => Once(Action::RunSkill(-50)),
        Key::CloseBracket => Once(Action::RunSkill(50)),
        Key::Num1 => Once(Action::Overlay(Overlay::Shapes)),
        Key::Num2 => Once(Action::Overlay(Overlay::Cells)),
        Key::Num3 => Once(Action::Overlay(Overlay::Walkable)),
        Key::Num4 => Once(Action::Overlay(Overlay::Contact)),
        Key::Num5 => Once(Action::Overlay(Overlay::Sweep)),
        Key::F5 => Once(Action::Save),
        Key::F2 => Once(Action::Panel),
        Key::F1 | Key::H => Once(Action::Help),
        _ => return None,
    })
}

impl Action {
    /// Whether holding the key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(_) | Self::Rewind)
    }
}

/// What the player wants for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wish {
    /// Forward or back, which way to turn, and which way to sidestep.
    pub axes: [Option<Control>; 3],
    pub walk: bool,
    pub jump: bool,
}

/// The keys that are down.
#[derive(Default)]
pub struct Controls {
    /// In the order of pressing.
    held: Vec<Held>,
    auto_run: bool,
}

struct Held {
    key: Key,
    control: Control,
    phase: Phase,
}

/// A key counts for at least one tick, however short the tap.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Fresh,
    Tapped,
    Counted,
}

impl Controls {
    pub fn press(&mut self, key: Key, control: Control) {
        if matches!(control, Control::Forward | Control::Back) {
            self.auto_run = false;
        }
        self.held.retain(|held| held.key != key);
        self.held.push(Held { key, control, phase: Phase::Fresh });
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|held| held.key != key || held.phase != Phase::Counted);
        for held in self.held.iter_mut().filter(|held| held.key == key) {
            held.phase = Phase::Tapped;
        }
    }

    /// For when the keyboard goes elsewhere, and no more releases will come.
    pub fn release_all(&mut self) {
        *self = Self::default();
    }

    /// Forgets keys that went down and up while no tick ran.
    pub fn drop_taps(&mut self) {
        self.held.retain(|held| held.phase != Phase::Tapped);
    }

    pub fn toggle_auto_run(&mut self) {
        self.auto_run = !self.auto_run;
    }

    /// The wish for the next tick. Of two opposed keys the later wins, as in the game.
    pub fn take_wish(&mut self) -> Wish {
        let latest = |among: &[Control]| {
            self.held.iter().map(|held| held.control).rfind(|control| among.contains(control))
        };
        let wish = Wish {
            axes: [
                latest(&[Control::Forward, Control::Back])
                    .or(self.auto_run.then_some(Control::Forward)),
                latest(&[Control::TurnLeft, Control::TurnRight]),
                latest(&[Control::StepLeft, Control::StepRight]),
            ],
            walk: latest(&[Control::Walk]).is_some(),
            jump: latest(&[Control::Jump]).is_some(),
        };
        self.drop_taps();
        self.held.iter_mut().for_each(|held| held.phase = Phase::Counted);
        wish
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_counts_for_one() {
        let mut controls = Controls::default();
        controls.press(Key::Space, Control::Jump);
        controls.release(Key::Space);
        assert!(controls.take_wish().jump);
        assert_eq!(controls.take_wish(), Wish::default());
    }

    #[test]
    fn the_later_of_two_opposed_keys_wins_until_it_is_let_go() {
        let mut controls = Controls::default();
        controls.press(Key::A, Control::TurnLeft);
        controls.press(Key::D, Control::TurnRight);
        assert_eq!(controls.take_wish().axes[1], Some(Control::TurnRight));
        controls.release(Key::D);
        assert_eq!(controls.take_wish().axes[1], Some(Control::TurnLeft));
    }

    #[test]
    fn a_forward_key_ends_auto_run() {
        let mut controls = Controls::default();
        controls.toggle_auto_run();
        assert_eq!(controls.take_wish().axes[0], Some(Control::Forward));
        controls.press(Key::S, Control::Back);
        controls.take_wish();
        controls.release(Key::S);
        assert_eq!(controls.take_wish(), Wish::default());
    }
}
