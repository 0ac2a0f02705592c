//! Where the stage and the text go. The stage takes all that it can, and the text fits round it.
//!
//! Everything is in points, from the bottom left.

use glam::{UVec2, Vec2};

use crate::app::camera::Fit;
use crate::model::frame::{Frame, Rect};

pub const STRIP_HEIGHT: f32 = 34.0;
pub const NARRATION_HEIGHT: f32 = 84.0;
pub const MARGIN: f32 = 14.0;
pub const SCORE_SIZE: Vec2 = Vec2::new(200.0, 48.0);
/// With this much room on each side of the stage, the text goes there.
const MIN_SIDE: f32 = 230.0;
const MAX_SIDE: f32 = 330.0;
/// Between a stage that no text may cover and the text.
const GAP: f32 = 8.0;

/// Between two runs that are side by side, as a share of their height, and the room above them.
const PANE_GAP: f32 = 0.03;
const PANE_HEADING: f32 = 80.0;
/// The share of a picture that a card takes, if it must not cover the stage.
const CARD_SHARE: f32 = 0.3;

/// Text grows with a window that has more points than this, so that it reads on a projector.
const GROW_ABOVE: Vec2 = Vec2::new(1280.0, 800.0);
/// It shrinks, whatever the scale factor, rather than leave the window fewer than this.
const SHRINK_BELOW: Vec2 = Vec2::new(900.0, 660.0);
/// Between those sizes, a point is this share of the desktop's point.
const MIN_POINT: f32 = 0.9;

/// Pixels to a point. It goes in steps, since the panel draws its letters afresh at each new size.
pub fn point(size: UVec2, scale_factor: f32) -> f32 {
    let [min, max] = [GROW_ABOVE, SHRINK_BELOW].map(|least| (size.as_vec2() / least).min_element());
    let point = (scale_factor * MIN_POINT).clamp(min, max);
    if point < 0.125 { point } else { (point * 32.0).floor() / 32.0 }
}

/// How the caption is set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// In a column to the left of the stage, with the scoreboard to its right.
    Sides,
    /// Along the foot, in more rows the narrower that is.
    TwoRows,
    ThreeRows,
    FiveRows,
}

pub struct Layout {
    pub arrangement: Arrangement,
    pub has_panel: bool,
    /// Pixels to a point.
    pub point: f32,
    /// The whole picture.
    pub size: Vec2,
    /// All that is under the strip and beside the panel.
    pub viewport: Rect,
    /// Where the stage is before any zooming.
    pub stage: Rect,
    pub caption: Rect,
}

impl Layout {
    /// `panel_left` is the panel's first column of pixels, if it is open.
    pub fn new(pixels: UVec2, point: f32, panel_left: Option<u32>, scene: &Frame) -> Self {
        let size = pixels.as_vec2() / point;
        let width = panel_left.map_or(size.x, |left| left.max(1) as f32 / point);
        let band = if scene.caption.narration.is_some() { NARRATION_HEIGHT } else { 0.0 };
        let viewport =
            Rect { min: Vec2::ZERO, max: Vec2::new(width, size.y - STRIP_HEIGHT - band) };
        let largest_in = |room: Rect| largest_in(room, scene);
        let may_cover = scene.caption.may_cover_stage && scene.beside.is_none() && band == 0.0;
        let inset = if may_cover { 0.0 } else { GAP };
        let whole = largest_in(viewport.grown(-inset));

        let (arrangement, foot) = match width {
            _ if whole.min.x >= MIN_SIDE => (Arrangement::Sides, 0.0),
            1050.0.. => (Arrangement::TwoRows, 62.0),
            800.0.. => (Arrangement::ThreeRows, 82.0),
            _ => (Arrangement::FiveRows, 122.0),
        };
        let has_scores = !scene.caption.scoreboard.is_empty() && arrangement != Arrangement::Sides;
        let scores = if has_scores { SCORE_SIZE.y + GAP } else { 0.0 };
        let head = if scene.beside.is_some() { PANE_HEADING } else { scores };
        let has_machine = scene.inspection.as_ref().is_some_and(|it| it.machine.is_some());
        let has_card = has_machine
            && has_scores
            && !may_cover
            && panel_left.is_none()
            && scene.beside.is_none();
        let left = if has_card { (width * CARD_SHARE).min(MAX_SIDE) } else { 0.0 };
        let between = Rect { min: Vec2::new(left, foot), max: viewport.max - Vec2::Y * head };
        let stage = if may_cover {
            // As far out from under the text as the viewport lets it go.
            let spare = whole.min.y;
            let rise = (between.centre().y - viewport.centre().y).min(spare).max(-spare);
            Rect::around(whole.centre() + Vec2::Y * rise, whole.size())
        } else {
            largest_in(between.grown(-inset))
        };
        let caption = match arrangement {
            Arrangement::Sides => Vec2::new(whole.min.x.min(MAX_SIDE), viewport.max.y),
            _ => Vec2::new(width, foot),
        };
        let caption = Rect { min: Vec2::X * MARGIN, max: caption - Vec2::X * MARGIN };
        Self { arrangement, has_panel: panel_left.is_some(), point, size, viewport, stage, caption }
    }

    /// With no strip and no caption. The caption's place is then the room for a card, if there is one.
    pub fn bare(self, scene: &Frame, has_card: bool) -> Self {
        let viewport = Rect { max: self.viewport.max + Vec2::Y * STRIP_HEIGHT, ..self.viewport };
        let share = if has_card { CARD_SHARE } else { 0.0 };
        // Beside the stage, or under it in a tall picture.
        let axis = if viewport.max.x >= viewport.max.y { Vec2::X } else { Vec2::Y };
        let cut = viewport.max * axis * share;
        let card = Rect { min: Vec2::ZERO, max: viewport.max * (1.0 - axis) + cut };
        let stage = largest_in(Rect { min: cut, ..viewport }, scene);
        Self {
            viewport: Rect { min: cut, ..viewport },
            stage,
            caption: card.grown(-MARGIN),
            ..self
        }
    }

    /// The cards of a scoreboard. They keep to the right of a plan.
    pub fn score_cards(&self, count: usize, has_plan: bool) -> impl Iterator<Item = Rect> + use<> {
        let Self { viewport, stage, .. } = *self;
        let (top_right, size, step) = if self.arrangement == Arrangement::Sides {
            let size = SCORE_SIZE.with_x(self.caption.size().x);
            let top_right = Vec2::new(stage.max.x + MARGIN + size.x, viewport.max.y - GAP);
            (top_right, size, Vec2::NEG_Y * (size.y + GAP))
        } else {
            let pitch = ((viewport.max.x - GAP) / count as f32).min(SCORE_SIZE.x);
            let all = pitch * count as f32 - GAP;
            let left =
                if has_plan { stage.max.x - GAP - all } else { stage.centre().x - all * 0.5 };
            let left = left.min(viewport.max.x - GAP - all).max(0.0);
            let top = (stage.max.y + GAP + SCORE_SIZE.y).min(viewport.max.y - GAP);
            (Vec2::new(left + pitch - GAP, top), SCORE_SIZE.with_x(pitch - GAP), Vec2::X * pitch)
        };
        (0..count).map(move |index| {
            let max = top_right + step * index as f32;
            Rect { min: max - size, max }
        })
    }

    /// The lowest that a banner goes.
    pub fn banner_floor(&self) -> f32 {
        let foot = if self.arrangement == Arrangement::Sides { 0.0 } else { self.caption.max.y };
        foot + MARGIN
    }

    /// The stages of two runs that are side by side.
    pub fn panes(&self, scene: &Frame) -> Option<[Rect; 2]> {
        let Rect { min, max } = self.stage;
        let [left, right] =
            [scene, &scene.beside.as_ref()?.frame].map(|it| aspect(it) * (max.y - min.y));
        Some([
            Rect { min, max: max.with_x(min.x + left) },
            Rect { min: min.with_x(max.x - right), max },
        ])
    }

    /// That of the scene, and that of any that is beside it.
    pub fn fits(&self, scene: &Frame) -> (Fit, Option<Fit>) {
        let fit =
            |frame: &Frame, points| Fit { stage: frame.stage, pixels: self.in_pixels(points) };
        match self.panes(scene).zip(scene.beside.as_ref()) {
            Some(([left, right], other)) => (fit(scene, left), Some(fit(&other.frame, right))),
            None => (fit(scene, self.stage), None),
        }
    }

    pub fn in_pixels(&self, points: Rect) -> Rect {
        Rect { min: points.min * self.point, max: points.max * self.point }
    }
}

fn aspect(scene: &Frame) -> f32 {
    scene.stage.size().x / scene.stage.size().y
}

/// The place of the stage, or of two that are side by side.
fn largest_in(room: Rect, scene: &Frame) -> Rect {
    let both = |other: &Frame| Vec2::new(aspect(scene) + PANE_GAP + aspect(other), 1.0);
    let shape = scene.beside.as_ref().map_or(scene.stage.size(), |it| both(&it.frame));
    Rect::around(room.centre(), shape * (room.size().max(Vec2::ONE) / shape).min_element())
}
