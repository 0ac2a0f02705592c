//! What a window shows that a saved picture does not.

use crate::app::figure::FigureChoices;
use crate::lab::sim::{Message, Report};
use crate::scenes::ToolSettings;

#[derive(Clone, Copy)]
pub struct WindowState<'a> {
    pub report: &'a Report,
    /// Whether the report reflects all the input that has been sent.
    pub is_up_to_date: bool,
    pub is_following: bool,
    /// The tick that has been marked as the start of a GIF.
    pub gif_start: Option<u64>,
    pub figure: FigureChoices,
    /// Frames and ticks, each a second.
    pub rates: [Option<f64>; 2],
    pub message: Option<&'a Message>,
    /// What to say while the simulation is slow to answer.
    pub slow_work: Option<&'a str>,
    /// The editor's, while that is open.
    pub tool: Option<ToolSettings>,
}

#[cfg(test)]
impl<'a> WindowState<'a> {
    pub fn of(report: &'a Report) -> Self {
        let (is_following, gif_start, figure, message, slow_work, tool) = Default::default();
        let rates = [Some(240.0), Some(1e6)];
        Self {
            report,
            is_up_to_date: true,
            is_following,
            gif_start,
            figure,
            rates,
            message,
            slow_work,
            tool,
        }
    }
}
