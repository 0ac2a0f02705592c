//! Tells a student what their agent did, and what the answer's did, up to where the two differ.

use std::collections::VecDeque;
use std::fmt::Write;

use super::run::Run;
use crate::model::frame::{Frame, Overlays};
use crate::scenes::{Focus, SceneInfo, unlike_settings};

/// Of each run.
const DECISIONS: usize = 3;

/// The latest decisions of the student's run, and of the answer's.
#[derive(Default)]
pub struct Feedback([VecDeque<String>; 2]);

impl Feedback {
    /// Call it on every tick.
    pub fn observe(&mut self, runs: [&Run; 2]) {
        for (latest, run) in self.0.iter_mut().zip(runs) {
            let lines = run
                .decisions()
                .into_iter()
                .map(|it| format!("tick {}: {} ({})", run.tick(), it.headline(), it.reason));
            latest.extend(lines);
            latest.drain(..latest.len().saturating_sub(DECISIONS));
        }
    }

    /// For runs of this scene, on the first tick that they differ.
    pub fn explain(&self, runs @ [ours, theirs]: [&Run; 2], scene: &SceneInfo) -> String {
        let rows = runs.map(|run| trace_rows(run, scene));
        let index =
            rows[0].iter().zip(&rows[1]).position(|(ours, theirs)| ours != theirs).unwrap_or(0);
        // Steering has a row for each vehicle, in the order of the ids.
        let id = if scene.is_game() { 0 } else { index as u32 };
        let mut text = String::new();
        for (side, heading) in ["What yours did", "What was expected"].into_iter().enumerate() {
            _ = writeln!(text, "\n{heading}:");
            let reason = reason(runs[side], id);
            self.0[side]
                .iter()
                .chain(&reason)
                .chain(rows[side].get(index))
                .for_each(|line| _ = writeln!(text, "  {line}"));
        }
        let seed = (ours.seed() != theirs.seed())
            .then(|| format!("seed is {}, and not {}", ours.seed(), theirs.seed()));
        let settings = Vec::from_iter(
            seed.into_iter().chain(unlike_settings(ours.scene().config(), theirs.scene().config())),
        );
        if !settings.is_empty() {
            _ = writeln!(text, "\nIn yours, {}.", settings.join("; "));
        }
        text
    }
}

/// Each with the names of its columns.
fn trace_rows(run: &Run, scene: &SceneInfo) -> Vec<String> {
    let mut rows = Vec::new();
    _ = run.scene().trace(run.keys(), &mut |cells| {
        let named =
            scene.trace_columns.iter().zip(cells).map(|(name, cell)| format!("{name} {cell}"));
        rows.push(format!("tick {}: {}", run.tick(), Vec::from_iter(named).join(", ")));
        Ok(())
    });
    rows
}

/// In the inspector's words.
fn reason(run: &Run, id: u32) -> Option<String> {
    let (mut frame, tick) = (Frame::default(), run.tick());
    run.scene().draw(&mut frame, Overlays::Hidden);
    let it = run
        .scene()
        .interactive()?
        .inspect(&Focus { id, tick, trail: &[], search_stops: None }, &mut frame)?;
    Some(format!("tick {tick}: {}: {}", it.name, it.summary))
}
