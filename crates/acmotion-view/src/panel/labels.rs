//! Words over the picture that belong to places in it.

use egui::{Align2, Color32, Rect, Ui};

use crate::scene::Scene;

/// More names than this would hide the bodies.
const MAX_NAMES: usize = 24;

pub fn show(ui: &Ui, picture: Rect, scene: &Scene) {
    let painter = ui.painter().with_clip_rect(picture);
    let mut taken: Vec<Rect> = Vec::new();
    let mut put = |text: &str, at: [f32; 2], size: f32| {
        let (font, width) = (egui::FontId::proportional(size), picture.width().min(352.0) - 12.0);
        let text = painter.layout(text.into(), font, Color32::WHITE, width);
        let place = Align2::CENTER_BOTTOM.anchor_size(picture.lerp_inside(at), text.size());
        let inside = picture.shrink(6.0);
        let corner = place.min.min(inside.max - place.size()).max(inside.min);
        let plate = Rect::from_min_size(corner, place.size()).expand(3.0);
        if taken.len() < MAX_NAMES && !taken.iter().any(|other| other.intersects(plate)) {
            painter.rect_filled(plate, 3.0, Color32::from_black_alpha(170));
            painter.galley(corner, text, Color32::WHITE);
            taken.push(plate);
        }
    };
    for label in &scene.labels {
        // An overlay's words go to the top of the picture if their place is out of view.
        put(&label.text, scene.list.lens.project(label.at).unwrap_or([0.5, 0.0]), 14.0);
    }
    for name in &scene.names {
        if let Some(at) = scene.list.lens.project(name.at) {
            put(&name.text, at, 11.0);
        }
    }
}
