//! The bar that pauses, steps, seeks and saves: a run's, or a motion's.

use egui::{Align, Color32, Layout, Rect, Sense, Ui};

use crate::controls::Action;
use crate::playback::{FASTEST, Playback, SLOWEST};
use crate::preview::Preview;

const PARTING: Color32 = Color32::from_rgb(255, 70, 50);
const OTHERS_PARTING: Color32 = Color32::from_rgb(255, 170, 70);

/// The pointer is on a mark within this many points of it.
const MARK_REACH: f32 = 4.0;

/// A moment of note, as a share of the whole.
struct Mark<T> {
    share: f32,
    color: Color32,
    about: T,
}

pub fn of_run(ui: &mut Ui, playback: &mut Playback, actions: &mut Vec<Action>) {
    let (session, tick) = (&playback.session, playback.cursor());
    let (length, followed) = (session.length(), session.followed_object());
    let share = |tick: u32| tick as f32 / length.max(1) as f32;
    let mut marks: Vec<_> = (session.partings().iter())
        .map(|about| {
            let color = if Some(about.object) == followed { PARTING } else { OTHERS_PARTING };
            Mark { share: share(about.tick), color, about }
        })
        .collect();
    marks.sort_by_key(|mark| mark.color == PARTING);
    let (seconds, has_partings) = (f64::from(tick) * session.run().dt(), !marks.is_empty());
    let digits = length.to_string().len();
    let readout = format!("tick {tick:>digits$} of {length} {seconds:>7.2} s");
    let sought = bar(ui, &readout, share(tick), &marks, |it| {
        format!("{} is {:.2} m off its report at tick {}", it.object, it.error, it.tick)
    });
    if let Some(share) = sought {
        playback.paused = true;
        playback.seek((share * length as f32).round() as u32);
    }
    ui.horizontal(|ui| {
        transport(ui, playback.paused, &mut playback.speed, "tick", actions);
        if has_partings {
            button(ui, "Next miss", "N", Action::NextParting, actions);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Keys", "F1", Action::Help, actions);
            button(ui, "Motions", "M: pick and scrub any motion", Action::Preview, actions);
            if playback.session.is_live() {
                button(
                    ui,
                    "Save",
                    "F5: a scenario that `acmotion sim` repeats",
                    Action::Save,
                    actions,
                );
            }
        });
    });
}

pub fn of_motion(ui: &mut Ui, preview: &mut Preview, actions: &mut Vec<Action>) {
    let ((frame, last), seconds, length) = (preview.frame(), preview.seconds(), preview.length());
    let share = |seconds: f32| if length > 0.0 { seconds / length } else { 0.0 };
    let hooks = preview.keys().into_iter().flat_map(|keys| &keys.hooks);
    let marks: Vec<_> =
        hooks.map(|about| Mark { share: share(about.0), color: Color32::GOLD, about }).collect();
    let readout = format!("frame {frame:>3} of {last} {seconds:>6.3} s");
    let describe = |it: &&(f32, acmotion::Hook)| format!("{} at {:.3} s", it.1, it.0);
    if let Some(share) = bar(ui, &readout, share(seconds), &marks, describe) {
        preview.seek(share * length);
    }
    ui.horizontal(|ui| {
        transport(ui, preview.paused, &mut preview.speed, "frame", actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Keys", "F1", Action::Help, actions);
            button(ui, "Back", "M: back to the world", Action::Preview, actions);
        });
    });
}

fn transport(ui: &mut Ui, paused: bool, speed: &mut f64, step: &str, actions: &mut Vec<Action>) {
    button(ui, if paused { "Play" } else { "Pause" }, "P", Action::Pause, actions);
    button(ui, "-1 s", "R", Action::Rewind, actions);
    button(ui, &format!("-1 {step}"), "Comma", Action::Step(-1), actions);
    button(ui, &format!("+1 {step}"), "Full stop", Action::Step(1), actions);
    let speed = egui::DragValue::new(speed).range(SLOWEST..=FASTEST).speed(0.01);
    ui.add(speed.fixed_decimals(2).suffix("×")).on_hover_text("Speed");
}

fn button(ui: &mut Ui, text: &str, hint: &str, action: Action, actions: &mut Vec<Action>) {
    let button = egui::Button::new(text).min_size(egui::vec2(44.0, 0.0));
    if ui.add(button).on_hover_text(hint).clicked() {
        actions.push(action);
    }
}

/// A row with a bar that is filled to `share`. Gives the share that the pointer has dragged it to.
fn bar<T>(
    ui: &mut Ui,
    readout: &str,
    share: f32,
    marks: &[Mark<T>],
    describe: impl Fn(&T) -> String,
) -> Option<f32> {
    let size = egui::vec2(ui.available_width(), 18.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.monospace(readout);
        ui.allocate_exact_size(
            egui::vec2(ui.available_width().max(20.0), size.y),
            Sense::CLICK | Sense::DRAG,
        )
    });
    let (place, response) = row.inner;
    let (track, painter) = (place.shrink2(egui::vec2(4.0, 5.0)), ui.painter());
    let x_of = |share: f32| egui::lerp(track.x_range(), share);
    painter.rect_filled(track, 2.0, Color32::from_gray(60));
    painter.rect_filled(track.with_max_x(x_of(share)), 2.0, ui.visuals().selection.bg_fill);
    for mark in marks {
        // Those of other objects stay out of the way, below the bar.
        let below = egui::Rangef::new(track.bottom() + 1.0, place.bottom());
        let span = if mark.color == OTHERS_PARTING { below } else { track.y_range() };
        painter.vline(x_of(mark.share), span, (1.5, mark.color));
    }
    let handle = Rect::from_x_y_ranges(x_of(share) - 2.0..=x_of(share) + 2.0, place.y_range());
    painter.rect_filled(handle, 2.0, Color32::WHITE);

    let sought = response
        .interact_pointer_pos()
        .map(|at| egui::remap_clamp(at.x, track.x_range(), 0.0..=1.0));
    let is_pointed_at = |mark: &&Mark<T>| {
        response.hover_pos().is_some_and(|at| (at.x - x_of(mark.share)).abs() < MARK_REACH)
    };
    if let Some(mark) = marks.iter().rfind(is_pointed_at) {
        response.on_hover_text_at_pointer(describe(&mark.about));
    }
    sought
}
