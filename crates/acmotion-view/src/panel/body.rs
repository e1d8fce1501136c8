//! The panel's account of the body in view.

use acmotion::{Body, Motion, Position, Support};
use egui::{ProgressBar, Ui};

use super::heading;
use crate::controls::Action;
use crate::playback::{MAX_RUN_SKILL, Playback};
use crate::session::{Session, is_incident};

/// Root motion comes in whole frames, so the speed is a mean over this many ticks.
const SPEED_TICKS: usize = 15;

pub fn location(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let Some(body) = session.subject() else {
        ui.label("There is no body in the world.");
        return;
    };
    let position = session.run().location(body);
    heading(ui, &session.run().label(body));
    ui.horizontal(|ui| {
        if let Some(position) = position
            && ui.button("Copy /loc").clicked()
        {
            ui.ctx().copy_text(position.to_string());
        }
        if !session.is_live() && ui.button("Next body").on_hover_text("T").clicked() {
            actions.push(Action::NextBody);
        }
    });
    ui.monospace(position.map_or(
        "not reported yet".into(),
        |Position { cell, origin: at, .. }| {
            format!("{cell} [{:.2}\u{A0}{:.2}\u{A0}{:.2}]", at.x, at.y, at.z)
        },
    ));
    let trail = &session.watch().trail;
    let moves = trail.iter().rev().zip(trail.iter().rev().skip(1)).take(SPEED_TICKS);
    let way = moves.fold(0.0, |way, (to, from)| way + from.distance_to(to));
    let ticks = trail.len().saturating_sub(1).clamp(1, SPEED_TICKS);
    let speed = f64::from(way) / (ticks as f64 * session.run().dt());
    ui.monospace(format!("heading {:>5.1}°  {speed:>5.2} m/s", body.position().heading()));
    if let Some([reported, ours]) = session.watch().reports.back() {
        ui.label(format!("Last report (orange): {:.2} m off", ours.distance_to(reported)));
    }
}

pub fn run_skill(ui: &mut Ui, playback: &mut Playback) {
    let Some(mut skill) = playback.run_skill() else { return };
    ui.spacing_mut().slider_width = (ui.available_width() - 110.0).max(20.0);
    if ui.add(egui::Slider::new(&mut skill, 0..=MAX_RUN_SKILL).text("run skill")).changed() {
        playback.set_run_skill(skill);
    }
}

pub fn state(ui: &mut Ui, session: &Session) {
    let Some(body) = session.subject() else { return };
    heading(ui, "Motion");
    motion(ui, body);
    heading(ui, if session.run().is_levelled() { "The stand-in's clips" } else { "Clips" });
    clips(ui, body);
    heading(ui, "Hooks");
    for (tick, name) in session.watch().hooks.iter().rev() {
        ui.monospace(format!("tick {tick}: {name}"));
    }
    if let Some((tick, steps)) = &session.watch().incident {
        heading(ui, &format!("Last collision, at tick {tick}"));
        let mut lines: Vec<_> =
            steps.iter().filter(|s| is_incident(s)).map(|s| session.run().describe(s)).collect();
        lines.dedup();
        lines.into_iter().for_each(|line| _ = ui.label(line));
    }
}

fn motion(ui: &mut Ui, body: &Body) {
    let slope = |z: f32| z.clamp(-1.0, 1.0).acos().to_degrees();
    let support = match body.support() {
        Support::Walkable(plane) => format!("a {:.0}° floor", slope(plane.normal.z)),
        Support::Steep(plane) => format!("a {:.0}° slope, too steep", slope(plane.normal.z)),
        _ => format!("none, {:+.2} m/s up", body.velocity().z),
    };
    let state = body.motion_state();
    let channel = |motion: Option<Motion>, speed: f32| {
        motion.map_or("none".into(), |motion| format!("{motion} × {speed:.2}"))
    };
    for (name, value) in [
        ("ground", support),
        ("stance", state.stance.to_string()),
        ("forward", channel(Some(state.forward), state.forward_speed)),
        ("sidestep", channel(state.sidestep, state.sidestep_speed)),
        ("turn", channel(state.turn, state.turn_speed)),
    ] {
        ui.monospace(format!("{name:<9}{value}"));
    }
    for action in &state.actions {
        ui.monospace(format!("action   {}", channel(Some(action.motion), action.speed)));
    }
}

/// The first clip plays, and the last loops.
fn clips(ui: &mut Ui, body: &Body) {
    let mut cursor = body.playing().map(|(_, cursor)| cursor as f32);
    for clip in body.clips() {
        let (low, high) = (clip.low, clip.high);
        let text = format!("{} {low}-{high} {:.1}/s", clip.animation, clip.rate);
        let (share, text) = match cursor.take() {
            Some(at) => ((at - low as f32) / (high - low + 1) as f32, format!("{text} at {at:.2}")),
            None => (0.0, text),
        };
        let text = egui::RichText::new(text).monospace().size(10.5);
        ui.add(ProgressBar::new(share).corner_radius(2).text(text));
    }
}
