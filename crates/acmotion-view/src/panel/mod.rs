//! The panel, the timeline and all other words on the screen.

mod body;
mod timeline;

use std::collections::VecDeque;

use egui::{Align2, Color32, Id, RichText, Ui};

use crate::controls::{Action, HELP};
use crate::overlay::Overlay;
use crate::playback::Playback;
use crate::scene::Scene;

const WIDTH: f32 = 290.0;

/// How many notices show at once, and for how many seconds each.
const NOTICES: usize = 4;
const NOTICE_SECONDS: f64 = 8.0;

const DEGREES_PER_POINT: f32 = 0.35;

pub struct Panel {
    pub is_open: bool,
    pub shows_keys: bool,
    /// The location that is being typed, and why the last one was refused.
    pub destination: String,
    pub refusal: Option<String>,
    wants_cursor: bool,
    /// Each with the time when it first showed.
    notices: VecDeque<(String, Option<f64>)>,
}

impl Panel {
    pub fn new(is_open: bool) -> Self {
        let (destination, refusal, notices) = Default::default();
        Self { is_open, shows_keys: false, wants_cursor: false, destination, refusal, notices }
    }

    pub fn ask_for_destination(&mut self) {
        (self.is_open, self.wants_cursor) = (true, true);
    }

    /// Shows a line for a while.
    pub fn post(&mut self, line: String) {
        if self.notices.len() == NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back((line, None));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        playback: &mut Playback,
        scene: &mut Scene,
        actions: &mut Vec<Action>,
    ) {
        let screen = ui.max_rect();
        labels(ui, scene);
        if self.is_open {
            let glass = egui::Frame::NONE.fill(Color32::from_black_alpha(205)).inner_margin(8);
            ui.visuals_mut().override_text_color = Some(Color32::from_gray(215));
            egui::Panel::bottom("timeline").frame(glass).show(ui, |ui| {
                timeline::show(ui, playback, actions);
            });
            let side = egui::Panel::right("panel").resizable(false).exact_size(WIDTH).frame(glass);
            side.show(ui, |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    self.contents(ui, playback, scene, actions);
                });
            });
        }
        let free = ui.available_rect_before_wrap();
        orbit(ui, free, scene);
        if let Some(charge) = playback.session.charge() {
            let middle = egui::pos2(screen.center().x, free.bottom() - 24.0);
            let mut bar = egui::Rect::from_center_size(middle, egui::vec2(160.0, 10.0));
            ui.painter().rect_filled(bar.expand(2.0), 4.0, Color32::from_black_alpha(170));
            bar.set_width(bar.width() * charge);
            ui.painter().rect_filled(bar, 3.0, Color32::GOLD);
        }
        self.corner(ui, free);
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        playback: &mut Playback,
        scene: &Scene,
        actions: &mut Vec<Action>,
    ) {
        body::location(ui, &playback.session, actions);
        if playback.session.is_live() {
            self.go_to(ui, actions);
            body::run_skill(ui, playback);
        }
        heading(ui, "Overlays");
        egui::Grid::new("overlays").show(ui, |ui| {
            for (index, (overlay, label)) in Overlay::LABELS.into_iter().enumerate() {
                if ui.checkbox(&mut scene.overlays.contains(&overlay), label).clicked() {
                    actions.push(Action::Overlay(overlay));
                }
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
        body::state(ui, &playback.session);
    }

    fn go_to(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.destination)
                .hint_text("Paste a location (L)")
                .char_limit(500)
                .desired_width(WIDTH - 64.0);
            let field = ui.add(field);
            if std::mem::take(&mut self.wants_cursor) {
                field.request_focus();
            }
            let entered = field.lost_focus() && ui.input(|i| i.key_pressed(egui::Key::Enter));
            if ui.button("Go").clicked() || entered {
                actions.push(Action::GoTo);
            }
        });
        if let Some(refusal) = &self.refusal {
            ui.label(RichText::new(refusal).color(Color32::LIGHT_RED));
        }
    }

    /// The keys and the notices.
    fn corner(&mut self, ui: &mut Ui, free: egui::Rect) {
        let now = ui.input(|input| input.time);
        self.notices.retain_mut(|(_, since)| now - *since.get_or_insert(now) < NOTICE_SECONDS);
        let glass = egui::Frame::NONE.fill(Color32::from_black_alpha(190)).inner_margin(6);
        ui.scope_builder(egui::UiBuilder::new().max_rect(free.shrink(8.0)), |ui| {
            ui.style_mut().interaction.selectable_labels = false;
            if self.shows_keys {
                glass.show(ui, |ui| {
                    egui::Grid::new("keys").show(ui, |ui| {
                        for (keys, meaning) in HELP {
                            ui.label(RichText::new(keys).color(Color32::GOLD));
                            ui.label(RichText::new(meaning).color(Color32::WHITE));
                            ui.end_row();
                        }
                    });
                });
            }
            for (line, _) in &self.notices {
                glass.show(ui, |ui| ui.label(RichText::new(line).color(Color32::WHITE)));
            }
        });
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).color(Color32::GOLD));
}

/// Dragging and scrolling over the scene move the camera.
fn orbit(ui: &mut Ui, free: egui::Rect, scene: &mut Scene) {
    let response = ui.interact(free, Id::unique("scene"), egui::Sense::DRAG);
    let orbit = &mut scene.camera.orbit;
    orbit.around += response.drag_delta().x * DEGREES_PER_POINT;
    orbit.above += response.drag_delta().y * DEGREES_PER_POINT;
    if response.contains_pointer() {
        orbit.distance *= (-ui.input(|input| input.smooth_scroll_delta.y) / 300.0).exp();
    }
    *orbit = orbit.limited();
}

fn labels(ui: &Ui, scene: &Scene) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    for label in &scene.labels {
        // Words whose place is out of view go to the top of the screen.
        let at = scene.list.lens.project(label.at).unwrap_or([0.5, 0.0]);
        let font = egui::FontId::proportional(14.0);
        let text = painter.layout(label.text.clone(), font, Color32::WHITE, 340.0);
        let mut place = Align2::CENTER_BOTTOM.anchor_size(screen.lerp_inside(at), text.size());
        place =
            place.translate((screen.min + egui::vec2(6.0, 6.0) - place.min).max(egui::Vec2::ZERO));
        painter.rect_filled(place.expand(4.0), 3.0, Color32::from_black_alpha(190));
        painter.galley(place.min, text, Color32::WHITE);
    }
}
