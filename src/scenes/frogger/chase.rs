//! The frog's second goal, getting near the fly. It only says what it would like to do.

use super::level::{Level, Move};
use super::params::{Params, TICKS_A_SECOND};
use super::road::{GOAL_ROW, Hop};

/// How long the frog supposes that the fly will hold its course. It cannot know.
const COURSE_TICKS: f32 = TICKS_A_SECOND;

/// A wait if the fly is coming into reach, or else a side-step toward where it will pass.
pub fn wish(level: &Level, params: &Params) -> Option<Move> {
    let Level { frog, fly, .. } = level;
    let is_nearly_across = frog.cell.row + 1 == GOAL_ROW;
    if !params.chases_fly || frog.flies >= params.belly || is_nearly_across {
        return None;
    }
    let offset = fly.position - frog.cell.centre();
    let nearest_in = -offset.dot(fly.last_step) / fly.last_step.length_squared().max(f32::EPSILON);
    let nearest = offset + fly.last_step * nearest_in.clamp(0.0, COURSE_TICKS);
    if nearest.length() <= params.reach {
        return Some(Move::Wait);
    }
    let side = if nearest.x < 0.0 { Hop::Left } else { Hop::Right };
    (nearest.x.abs() > params.reach * 0.5).then_some(Move::Hop(side))
}
