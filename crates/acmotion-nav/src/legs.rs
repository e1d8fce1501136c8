//! Cuts one round of a route into legs, and says which of them cannot be judged.

use std::fmt;

use crate::chat::Effect;
use crate::{JumpCommand, Mode, Node, Route};

/// A leg that [`Navigator::check`](crate::Navigator::check) cannot walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unjudged {
    /// The index of the point that it starts at, unless it comes before the first.
    pub from: Option<usize>,
    /// The index of the point that it heads for, unless it comes after the last.
    pub to: Option<usize>,
    /// The index of the first node on it whose outcome is not known.
    pub node: usize,
    /// Why that is not known.
    pub doubt: Doubt,
}

/// Why a leg is [`Unjudged`]. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// A portal, a recall or a used object takes the player to a place that only the server knows.
    Teleport,
    /// A chat command that is not known to leave the player in place.
    Command,
    /// A jump command with keys or numbers that its plugin does not take.
    BadJump,
    /// A jump with no heading, and no walk or turn before it that gives one.
    NoHeading,
    /// A jump with no point before it to take off from.
    NoTakeOff,
    /// A jump with no point after it to reach.
    NoTarget,
    /// The route follows someone.
    Follow,
}

/// A leg that can be walked.
pub(crate) struct PlannedLeg {
    pub from: usize,
    pub to: usize,
    /// The jumps to make before the walk. One without a heading faces as the last walk ended.
    pub jumps: Vec<JumpCommand>,
}

/// The nodes since the last point.
#[derive(Default)]
struct Between {
    from: Option<usize>,
    /// Whether the player has walked to `from`, and so faces a known way.
    has_walked: bool,
    heading: Option<f64>,
    jumps: Vec<JumpCommand>,
    first_jump: Option<usize>,
    doubt: Option<(usize, Doubt)>,
}

impl Route {
    /// The straight walks of one whole round, each as the indices of the nodes that it joins.
    ///
    /// They join successive points and checkpoints, and pass over pauses, vendors, talks and chat
    /// lines that move nobody. A circular route has a leg back to its start, and a linear one has
    /// every leg backwards too. Legs with a jump, and [unjudged](Self::unjudged) ones, are left out.
    pub fn legs(&self) -> impl Iterator<Item = (usize, usize)> {
        let walks = self.plan().into_iter().flatten().filter(|leg| leg.jumps.is_empty());
        walks.map(|leg| (leg.from, leg.to))
    }

    /// The legs of one whole round that no check can judge, in order.
    pub fn unjudged(&self) -> Vec<Unjudged> {
        self.plan().into_iter().filter_map(Result::err).collect()
    }

    pub(crate) fn plan(&self) -> Vec<Result<PlannedLeg, Unjudged>> {
        let (mut legs, mut between) = (Vec::new(), Between::default());
        for index in self.round() {
            match self.nodes[index].action.effect() {
                Effect::WalksThere => {
                    let leg = between.end(Some(index));
                    let has_walked = matches!(leg, Some(Ok(_)));
                    between = Between { from: Some(index), has_walked, ..Between::default() };
                    legs.extend(leg);
                }
                effect => between.add(index, effect),
            }
        }
        legs.extend(between.end(None));
        legs
    }

    /// The indices of the nodes in the order of one round. A round that repeats starts and ends at
    /// the first point.
    fn round(&self) -> impl Iterator<Item = usize> {
        let count = self.nodes.len();
        let (out, back, again) = match (self.mode, self.nodes.iter().position(Node::is_point)) {
            (Mode::Circular, Some(first)) => (first..count, 0..0, 0..first + 1),
            (Mode::Linear, Some(first)) => (first..count, 0..count - 1, 1..first + 1),
            _ => (0..count, 0..0, 0..0),
        };
        out.chain(back.rev()).chain(again)
    }
}

impl Between {
    fn add(&mut self, index: usize, effect: Effect) {
        let doubt = match effect {
            Effect::WalksThere | Effect::None => None,
            Effect::Unknown(doubt) => Some(doubt),
            Effect::Faces(heading) => {
                self.heading = Some(heading);
                None
            }
            Effect::Jumps(jump) => {
                self.heading = jump.heading.or(self.heading);
                self.jumps.push(JumpCommand { heading: self.heading, ..jump });
                self.first_jump.get_or_insert(index);
                match self.from {
                    None => Some(Doubt::NoTakeOff),
                    _ => (self.heading.is_none() && !self.has_walked).then_some(Doubt::NoHeading),
                }
            }
        };
        self.doubt = self.doubt.or(doubt.map(|doubt| (index, doubt)));
    }

    /// The leg that ends at a point or at the route's end, if there is one.
    fn end(self, to: Option<usize>) -> Option<Result<PlannedLeg, Unjudged>> {
        let Self { from, jumps, first_jump, doubt, .. } = self;
        // No walk follows a teleport or a command that ends a route.
        let is_leg =
            |&(_, doubt): &_| to.is_some() || !matches!(doubt, Doubt::Teleport | Doubt::Command);
        let aimless = first_jump.filter(|_| to.is_none()).map(|node| (node, Doubt::NoTarget));
        if let Some((node, doubt)) = doubt.filter(is_leg).or(aimless) {
            return Some(Err(Unjudged { from, to, node, doubt }));
        }
        let (from, to) = from.zip(to)?;
        (from != to || !jumps.is_empty()).then_some(Ok(PlannedLeg { from, to, jumps }))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Teleport => "only the server knows where it takes the player",
            Self::Command => "this command may move the player",
            Self::BadJump => {
                "the plugin does not take this jump: a heading is 0 to 359, a charge 0 to 1000 ms"
            }
            Self::NoHeading => "the jump has no heading, and no walk or turn before it gives one",
            Self::NoTakeOff => "no point comes before the jump",
            Self::NoTarget => "no point comes after the jump",
            Self::Follow => "the route follows someone",
        })
    }
}
