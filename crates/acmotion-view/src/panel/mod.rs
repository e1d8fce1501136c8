//! The panel, the timeline and all other words on the screen.

mod body;
mod labels;
mod motions;
mod timeline;

use std::collections::VecDeque;

use egui::{Color32, Id, Rect, RichText, Ui};

pub use self::motions::Picker;
use crate::controls::{Action, HELP};
use crate::layout::Layout;
use crate::overlay::Overlay;
use crate::playback::Playback;
use crate::preview::Preview;
use crate::scene::Scene;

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
    pub picker: Picker,
    wants_cursor: bool,
    /// Each with the time when it first showed.
    notices: VecDeque<(String, Option<f64>)>,
}

impl Panel {
    pub fn new(is_open: bool) -> Self {
        let (destination, refusal, picker, notices) = Default::default();
        Self {
            is_open,
            shows_keys: false,
            wants_cursor: false,
            destination,
            refusal,
            picker,
            notices,
        }
    }

    pub fn ask_for_destination(&mut self) {
        (self.is_open, self.wants_cursor) = (true, true);
    }

    pub fn ask_for_setup(&mut self) {
        (self.is_open, self.picker.wants_cursor) = (true, true);
    }

    pub fn awaits_cursor(&self) -> bool {
        self.wants_cursor || self.picker.wants_cursor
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
        preview: Option<&mut Preview>,
        scene: &mut Scene,
        actions: &mut Vec<Action>,
    ) {
        let Layout { picture, panel, timeline, .. } =
            Layout::new(ui.max_rect().size(), self.is_open);
        labels::show(ui, picture, scene);
        ui.visuals_mut().override_text_color = Some(Color32::from_gray(215));
        match preview {
            _ if !self.is_open => {}
            Some(preview) => {
                pane(ui, "timeline", timeline, |ui| timeline::of_motion(ui, preview, actions));
                pane(ui, "panel", panel, |ui| self.picker.show(ui, preview, actions));
            }
            None => {
                pane(ui, "timeline", timeline, |ui| timeline::of_run(ui, playback, actions));
                pane(ui, "panel", panel, |ui| {
                    let area = egui::ScrollArea::vertical().auto_shrink(false);
                    area.show(ui, |ui| self.contents(ui, playback, scene, actions));
                });
            }
        }
        // A field that did not show in this frame must not keep the keys.
        (self.wants_cursor, self.picker.wants_cursor) = (false, false);
        orbit(ui, picture, scene, actions);
        if let Some(charge) = playback.session.charge() {
            let middle = picture.center_bottom() - egui::vec2(0.0, 24.0);
            let mut bar = egui::Rect::from_center_size(middle, egui::vec2(160.0, 10.0));
            ui.painter().rect_filled(bar.expand(2.0), 4.0, Color32::from_black_alpha(170));
            bar.set_width(bar.width() * charge);
            ui.painter().rect_filled(bar, 3.0, Color32::GOLD);
        }
        self.corner(ui, picture);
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
        ui.horizontal_wrapped(|ui| {
            for (overlay, label) in Overlay::LABELS {
                let mut is_on = scene.overlays.contains(&overlay);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                if ui.checkbox(&mut is_on, label).clicked() {
                    actions.push(Action::Overlay(overlay));
                }
            }
        });
        body::state(ui, &playback.session);
    }

    fn go_to(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.destination)
                .hint_text("A location or a place (L)")
                .char_limit(500)
                .desired_width(ui.available_width() - 48.0);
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
    fn corner(&mut self, ui: &mut Ui, picture: Rect) {
        let now = ui.input(|input| input.time);
        self.notices.retain_mut(|(_, since)| now - *since.get_or_insert(now) < NOTICE_SECONDS);
        let glass = egui::Frame::NONE.fill(Color32::from_black_alpha(190)).inner_margin(6);
        ui.scope_builder(egui::UiBuilder::new().max_rect(picture.shrink(8.0)), |ui| {
            ui.set_clip_rect(picture);
            ui.style_mut().interaction.selectable_labels = false;
            if self.shows_keys {
                glass.show(ui, |ui| {
                    egui::ScrollArea::both().show(ui, |ui| {
                        egui::Grid::new("keys").min_row_height(0.0).spacing([8.0, 1.0]).show(
                            ui,
                            |ui| {
                                for (keys, meaning) in HELP {
                                    ui.label(RichText::new(*keys).color(Color32::GOLD));
                                    ui.label(RichText::new(*meaning).color(Color32::WHITE));
                                    ui.end_row();
                                }
                            },
                        );
                    });
                });
            }
            for (line, _) in &self.notices {
                glass.show(ui, |ui| ui.label(RichText::new(line).color(Color32::WHITE)));
            }
        });
    }
}

/// Lays `contents` out in `place`, and cuts off whatever passes its edges.
fn pane(ui: &mut Ui, name: &str, place: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(place.shrink(0.5), 0.0, Color32::from_gray(22));
    let inside = place.shrink2(egui::vec2(8.0, 7.0));
    if inside.is_positive() {
        let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(inside));
        ui.set_clip_rect(place);
        contents(&mut ui);
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).color(Color32::GOLD));
}

/// Dragging and scrolling over the scene move the camera, and a click sends the player there.
fn orbit(ui: &mut Ui, picture: Rect, scene: &mut Scene, actions: &mut Vec<Action>) {
    let response =
        ui.interact(picture, Id::unique("scene"), egui::Sense::CLICK | egui::Sense::DRAG);
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let share = (point - picture.min) / picture.size();
        actions.push(Action::Click([share.x, share.y].map(|it| (it * 65_535.0) as u16)));
    }
    let orbit = &mut scene.camera.orbit;
    orbit.around += response.drag_delta().x * DEGREES_PER_POINT;
    orbit.above += response.drag_delta().y * DEGREES_PER_POINT;
    if response.contains_pointer() {
        orbit.distance *= (-ui.input(|input| input.smooth_scroll_delta.y) / 300.0).exp();
    }
    *orbit = orbit.limited();
}
