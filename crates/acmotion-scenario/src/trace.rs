//! The trace: one line of JSON for each body in each tick.

use std::fmt::Display;
use std::io::{self, Write};

use acmotion::{AnimationId, CellId, EventKind, Frame};
use serde::{Serialize, Serializer};

use crate::Runner;

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    body: &'a str,
    cell: Text<CellId>,
    pos: [f32; 3],
    rot: [f32; 4],
    vel: [f32; 3],
    on_ground: bool,
    anim: Option<Text<AnimationId>>,
    frame: Option<f64>,
    hooks: &'a [&'static str],
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<[f32; 7]>>,
}

/// A value written as it prints.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Runner {
    /// Writes the trace's lines for the tick just played.
    pub fn write_trace(&self, out: &mut impl Write) -> io::Result<()> {
        let hooks = self.hooks();
        for ((index, body), hooks) in self.bodies().enumerate().zip(&hooks) {
            let (position, playing) = (body.position(), body.playing());
            let parts = self.scenario().parts.then(|| {
                let mut frames = vec![Frame::IDENTITY; body.part_count()];
                body.key_pose(&mut frames);
                let numbers =
                    |Frame { origin: o, rotation: q }| [o.x, o.y, o.z, q.w, q.x, q.y, q.z];
                frames.into_iter().map(numbers).collect()
            });
            let line = Line {
                tick: self.tick(),
                body: self.name(index),
                cell: Text(position.cell),
                pos: position.origin.into(),
                rot: position.rotation.into(),
                vel: body.velocity().into(),
                on_ground: body.on_ground(),
                anim: playing.map(|(animation, _)| Text(animation)),
                frame: playing.map(|(_, frame)| frame),
                hooks,
                parts,
            };
            writeln!(out, "{}", acmotion_text::printable_json(&serde_json::to_string(&line)?))?;
        }
        Ok(())
    }

    /// For each body, the names of the hooks that fired in the tick just played.
    fn hooks(&self) -> Vec<Vec<&'static str>> {
        let mut hooks = vec![Vec::new(); self.scenario().bodies.len()];
        for event in self.world().events().iter().filter(|_| self.tick() > 0) {
            if let (EventKind::Hook(hook), Some(index)) = (&event.kind, self.index_of(event.body)) {
                hooks[index].push(hook.name());
            }
        }
        hooks
    }
}
