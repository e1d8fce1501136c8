//! The bar that pauses, steps, rewinds and saves.

use egui::{Align, Layout, Ui};

use crate::controls::Action;
use crate::playback::Playback;

pub fn show(ui: &mut Ui, playback: &mut Playback, actions: &mut Vec<Action>) {
    let mut button = |ui: &mut Ui, text: &str, hint: &str, action| {
        let button = egui::Button::new(text).min_size(egui::vec2(46.0, 0.0));
        if ui.add(button).on_hover_text(hint).clicked() {
            actions.push(action);
        }
    };
    ui.horizontal(|ui| {
        button(ui, if playback.paused { "Play" } else { "Pause" }, "P", Action::Pause);
        button(ui, "-1 s", "R", Action::Rewind);
        button(ui, "-1 tick", "Comma", Action::Step(-1));
        button(ui, "+1 tick", "Full stop", Action::Step(1));
        let speed = egui::DragValue::new(&mut playback.speed).range(0.05..=8.0).speed(0.01);
        ui.add(speed.fixed_decimals(2).suffix("×")).on_hover_text("Speed");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Keys", "F1", Action::Help);
            if playback.session.is_live() {
                button(ui, "Save", "F5: a scenario that `acmotion sim` repeats", Action::Save);
            }
            let (mut tick, length) = (playback.cursor(), playback.session.length());
            let seconds = f64::from(tick) * playback.session.run().dt();
            ui.monospace(format!("tick {tick:>5} of {length:<5} {seconds:>7.2} s"));
            ui.spacing_mut().slider_width = ui.available_width().max(20.0);
            let bar = egui::Slider::new(&mut tick, 0..=length).smart_aim(false).show_value(false);
            if ui.add(bar.trailing_fill(true)).changed() {
                playback.paused = true;
                playback.seek(tick);
            }
        });
    });
}
