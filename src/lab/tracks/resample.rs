//! Gives shared frames to agents that each have times of their own.

use super::clock::Clock;
use super::rows::StatedMotion;
use super::sample::median;
use super::sighting::{MAX_UNORDERED_ROWS, Sighting};
use crate::text::numbers::grouped;

/// An agent is absent between two rows that are this many times further apart than is usual for it.
const MAX_BRIDGED: f64 = 5.0;

type Rows<Extra> = Vec<(f64, Option<Sighting<Extra>>)>;

/// Each agent at every multiple of `step`, on the straight line from its row before to its row after.
pub fn resampled<Extra: Clone>(
    rows: Rows<Extra>,
    step: f64,
    clock: &Clock,
) -> Result<Rows<Extra>, String> {
    let mut rows = Vec::from_iter(rows.into_iter().filter_map(|(stamp, it)| Some((stamp, it?))));
    rows.sort_unstable_by(|a, b| a.1.agent.cmp(&b.1.agent).then(a.0.total_cmp(&b.0)));
    let mut frames = Rows::new();
    for track in rows.chunk_by(|a, b| a.1.agent == b.1.agent) {
        let usual = median(track.array_windows().map(|[a, b]| b.0 - a.0)).unwrap_or(0.0);
        let mut next = f64::MIN;
        for [(from, a), (to, b)] in track.array_windows() {
            if from == to {
                return Err(format!("lines {} and {} have one agent at one time", a.line, b.line));
            } else if to - from > usual * MAX_BRIDGED {
                continue;
            }
            // A row that is on a frame stays on it, despite rounding.
            let (first, last) = ((from / step - 1e-6).ceil().max(next), (to / step + 1e-6).floor());
            let count = (last - first + 1.0).max(0.0);
            if frames.len() as f64 + count > MAX_UNORDERED_ROWS as f64 {
                let most = grouped(MAX_UNORDERED_ROWS as u64);
                return Err(format!(
                    "at this --fps it would have over {most} rows; give a lower one"
                ));
            }
            let motion = match a.motion {
                stated @ StatedMotion::Velocity(_) => stated,
                _ => StatedMotion::Velocity(
                    clock.per_second(b.position - a.position, [*from, *to]).as_vec2(),
                ),
            };
            frames.extend((0..count as u64).map(|index| {
                let stamp = (first + index as f64) * step;
                let position = a.position.lerp(b.position, (stamp - from) / (to - from));
                (stamp, Some(Sighting { position, motion, ..a.clone() }))
            }));
            next = last + 1.0;
        }
    }
    if frames.is_empty() {
        return Err("at this --fps no frame falls within its tracks; give a higher one".into());
    }
    Ok(frames)
}
