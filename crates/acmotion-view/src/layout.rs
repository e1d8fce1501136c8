//! How the screen is shared between the picture, the panel and the timeline. None covers another.

use egui::{Rect, Vec2};

/// In points, like every size here.
const PANEL_WIDTHS: [f32; 2] = [230.0, 300.0];
const TIMELINE_HEIGHT: f32 = 58.0;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    screen: Vec2,
    pub picture: Rect,
    pub panel: Rect,
    pub timeline: Rect,
}

impl Layout {
    /// The picture always keeps some room, and has all of it while the panel is shut.
    pub fn new(screen: Vec2, has_panel: bool) -> Self {
        let [narrow, wide] = PANEL_WIDTHS;
        let bars = egui::vec2((0.3 * screen.x).clamp(narrow, wide), TIMELINE_HEIGHT);
        let corner = screen - if has_panel { bars.min(0.5 * screen) } else { Vec2::ZERO };
        let whole = Rect::from_min_size(egui::Pos2::ZERO, screen);
        let (above, timeline) = whole.split_top_bottom_at_y(corner.y);
        let (picture, panel) = above.split_left_right_at_x(corner.x);
        Self { screen, picture, panel, timeline }
    }

    /// The picture's share of the screen's width and height, from the top left.
    pub fn picture_share(&self) -> [f32; 2] {
        (self.picture.size() / self.screen).into()
    }
}
