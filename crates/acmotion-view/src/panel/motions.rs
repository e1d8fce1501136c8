//! The panel while a motion is previewed: which setup, and which of its motions.

use acmotion::{MotionTableId, SetupId};
use egui::{Color32, RichText, TextEdit, Ui};

use super::heading;
use crate::controls::Action;
use crate::preview::Preview;

/// What is typed into it.
#[derive(Default)]
pub struct Picker {
    pub setup: String,
    pub table: String,
    /// Whether the setup's field is to get the cursor.
    pub wants_cursor: bool,
    filter: String,
    refusal: Option<String>,
    /// The track that the list last scrolled to.
    shown: Option<usize>,
}

impl Picker {
    pub fn of(preview: &Preview) -> Self {
        let table = preview.table.map(|id| id.to_string()).unwrap_or_default();
        Self { setup: preview.setup.to_string(), table, ..Self::default() }
    }

    /// The ids that are typed. If one is no id, the panel says so.
    pub fn ids(&mut self) -> Option<(SetupId, Option<MotionTableId>)> {
        let table = (!self.table.trim().is_empty()).then(|| self.table.parse()).transpose();
        let ids = self.setup.parse().and_then(|setup| Ok((setup, table?)));
        ids.map_err(|error| self.refusal = Some(format!("{error}"))).ok()
    }

    pub fn show(&mut self, ui: &mut Ui, preview: &mut Preview, actions: &mut Vec<Action>) {
        egui::Grid::new("ids").num_columns(2).show(ui, |ui| {
            for (name, text, hint) in [
                ("Setup", &mut self.setup, "0x02......"),
                ("Motion table", &mut self.table, "its own"),
            ] {
                ui.label(name);
                let field = ui.add(TextEdit::singleline(text).hint_text(hint).char_limit(40));
                if std::mem::take(&mut self.wants_cursor) {
                    field.request_focus();
                }
                if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                    actions.push(Action::PreviewTyped);
                }
                ui.end_row();
            }
        });
        if let Some(refusal) = &self.refusal {
            ui.label(RichText::new(refusal).color(Color32::LIGHT_RED));
        }
        ui.checkbox(&mut preview.travels, "Move by root motion");
        let Some(track) = preview.tracks.get(preview.chosen()) else {
            ui.label("It has no motions. Type a motion table's id, and press Enter.");
            return;
        };
        heading(ui, track.name());
        details(ui, preview);
        heading(ui, "Motions");
        ui.add(TextEdit::singleline(&mut self.filter).hint_text("Search").char_limit(100));
        self.list(ui, preview);
    }

    fn list(&mut self, ui: &mut Ui, preview: &mut Preview) {
        let filter = self.filter.to_lowercase();
        let is_wanted = |&index: &usize| {
            let name = preview.tracks[index].name().to_lowercase();
            filter.split_whitespace().all(|word| name.contains(word))
        };
        let rows: Vec<_> = (0..preview.tracks.len()).filter(is_wanted).collect();
        let (height, chosen) = (ui.spacing().interact_size.y, preview.chosen());
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if self.shown.replace(chosen) != Some(chosen)
            && let Ok(row) = rows.binary_search(&chosen)
        {
            let above = row.saturating_sub(2) as f32;
            area = area.vertical_scroll_offset(above * (height + ui.spacing().item_spacing.y));
        }
        area.show_rows(ui, height, rows.len(), |ui, range| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for &index in &rows[range] {
                if ui.selectable_label(index == chosen, preview.tracks[index].name()).clicked() {
                    preview.choose(index);
                    self.shown = Some(index);
                }
            }
        });
    }
}

fn details(ui: &mut Ui, preview: &Preview) {
    const LISTED: usize = 4;
    let Some(keys) = preview.keys() else {
        ui.label("The table gives no way to play it.");
        return;
    };
    ui.monospace(format!("{:.3} s at {:.2} m/s", keys.seconds(), keys.velocity().length()));
    for clip in keys.clips.iter().take(LISTED) {
        ui.monospace(format!("{} {}-{} {}/s", clip.animation, clip.low, clip.high, clip.rate));
    }
    for (seconds, hook) in keys.hooks.iter().take(LISTED) {
        ui.monospace(format!("{seconds:.3} s: {hook}"));
    }
    if keys.clips.len().max(keys.hooks.len()) > LISTED {
        ui.label("`acmotion motions` lists the rest.");
    }
}
