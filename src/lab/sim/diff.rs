//! Runs two scenarios together, up to the first tick on which they differ.

use steerlab::SimdLevel;

use super::difference::agree;
use super::ending::Ending;
use super::feedback::Feedback;
use super::run::Run;
use crate::lab::scenario::Scenario;

pub struct Diff {
    /// Where they first differ, or else the last that was compared.
    pub tick: u64,
    pub differ: bool,
    /// Of a difference from an exercise's answer.
    pub explanation: String,
}

impl Diff {
    /// `feedback` is for a second scenario that is an answer.
    pub fn of(
        both: &[Scenario; 2],
        ending: &Ending,
        mut feedback: Option<Feedback>,
        simd: SimdLevel,
        on_tick: impl Fn(),
    ) -> Self {
        let [mut a, mut b] = both.each_ref().map(|scenario| Run::new(scenario, simd));
        while agree(a.scene(), b.scene()) && !ending.is_reached(&a) {
            a.step();
            b.step();
            feedback.iter_mut().for_each(|it| it.observe([&a, &b]));
            on_tick();
        }
        let is_one_scene = both[0].scene.name == both[1].scene.name;
        let differ = !is_one_scene || !agree(a.scene(), b.scene());
        let explain = |it: Feedback| it.explain([&a, &b], both[0].scene);
        let explanation = feedback.filter(|_| differ && is_one_scene).map(explain);
        Self { tick: a.tick(), differ, explanation: explanation.unwrap_or_default() }
    }
}
