//! The span of a slider. Most parameters allow so much that all of it would leave no room to tune.

use std::ops::RangeInclusive;

use crate::model::params::Allowed;

/// Whole numbers that go beyond this are on a log scale.
const MAX_STEPS: u32 = 300;
/// A slider of whole numbers ends here. More agents take seconds a tick, so they have to be typed.
const MAX_WHOLE: f64 = 1e6;
/// A linear slider goes to this many times its parameter's usual value.
const REACH: f64 = 4.0;
/// It covers the whole allowed range if that is at most this many times the usual value.
const WHOLE_RANGE: f64 = 12.0;

#[derive(Debug, PartialEq)]
pub struct Scale {
    pub range: RangeInclusive<f64>,
    pub is_log: bool,
    pub is_whole: bool,
}

impl Scale {
    /// `usual` are the values that the parameter has by default and in the preset.
    pub fn of(allowed: Allowed, usual: impl IntoIterator<Item = f64>) -> Option<Self> {
        let usual = usual.into_iter().filter(|value| value.is_finite()).fold(0.0, f64::max);
        let real = |range, is_log| Self { range, is_log, is_whole: false };
        Some(match allowed {
            Allowed::OrAuto(given) => return Self::of(*given, [usual]),
            Allowed::Whole { min, max } => {
                let end = f64::from(max).min(MAX_WHOLE.max(usual));
                Self { range: min.into()..=end, is_log: max > MAX_STEPS, is_whole: true }
            }
            Allowed::Real { min, max, .. } if max <= usual * WHOLE_RANGE => real(min..=max, false),
            // A usual value near 0 says nothing about a useful range.
            Allowed::Real { min, max, .. } if usual < 0.05 => real(min..=max, true),
            Allowed::Real { min, .. } => real(min..=usual * REACH, false),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::steering;

    #[test]
    fn the_count_is_on_a_log_scale_and_a_speed_spans_what_is_worth_trying() {
        let params = (steering::INFO.defaults)();
        let scale = |key, usual| {
            let Scale { range, is_log, .. } =
                Scale::of(params.setting(key)?.declaration().allowed, [usual])?;
            Some((range, is_log))
        };
        assert_eq!(scale("count", 240.0), Some((0.0..=1e6, true)));
        assert_eq!(scale("max_speed", 300.0), Some((0.01..=1200.0, false)));
        assert_eq!(scale("min_speed", 0.0), Some((0.0..=1e6, true)));
        assert_eq!(scale("wander.jitter", 20.0), Some((0.0..=180.0, false)));
        assert_eq!(scale("target", 0.0), None);
    }
}
