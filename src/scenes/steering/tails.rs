//! The short tail behind every vehicle, kept for drawing only.

use std::collections::VecDeque;

use glam::Vec2;
use steerlab::{Agent, Space};

use super::ranges::DT;
use crate::model::frame::{Frame, TailSegment};

const TICKS_PER_SEGMENT: usize = 3;

/// For each recent tick, the newest first, where each vehicle was, by id.
#[derive(Clone, Default)]
pub struct Tails(VecDeque<Vec<Vec2>>);

impl Tails {
    pub fn record(&mut self, vehicles: &[Agent], seconds: f32) {
        if seconds == 0.0 || vehicles.len() > TailSegment::MAX_CROWD {
            return self.0.clear();
        }
        // One tick more than is drawn, for the velocity of the last point.
        let ticks = (seconds / DT) as usize + 2;
        self.0.truncate(ticks);
        let mut positions =
            if self.0.len() == ticks { self.0.pop_back() } else { None }.unwrap_or_default();
        positions.resize(vehicles.len(), Vec2::ZERO);
        vehicles.iter().for_each(|vehicle| positions[vehicle.id as usize] = vehicle.position);
        self.0.push_front(positions);
    }

    pub fn draw(&self, space: &Space, frame: &mut Frame) {
        frame.tail_width = frame.boid_length * TailSegment::WIDTH;
        let segments = self.0.len().saturating_sub(2) / TICKS_PER_SEGMENT;
        // Anything longer is a jump across the seam.
        let longest = space.size().min_element() * 0.5;
        for segment in 0..segments {
            let ages = [segment, segment + 1].map(|it| it * TICKS_PER_SEGMENT);
            let strengths = [segment, segment + 1].map(|it| 1.0 - it as f32 / segments as f32);
            for id in 0..self.0[0].len() {
                let ends = ages.map(|age| self.0[age][id]);
                let velocities =
                    ages.map(|age| space.offset(self.0[age + 1][id], self.0[age][id]) / DT);
                if ends[0] != ends[1] && ends[0].distance(ends[1]) < longest {
                    frame.tails.push(TailSegment { ends, velocities, strengths });
                }
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.iter().map(|positions| size_of_val(&**positions)).sum()
    }
}
