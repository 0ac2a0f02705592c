//! Draws a run without a window.

use std::cell::{Cell, RefCell};

use glam::UVec2;

use crate::app::camera::CameraController;
use crate::app::figure::Style;
use crate::app::picture::compose_still;
use crate::gl::compute::GpuThread;
use crate::gl::render::{Composition, Offscreen, Picture, RenderError, Timing};
use crate::lab::sim::Report;
use crate::model::frame::Theme;

pub struct OffscreenRenderer {
    offscreen: RefCell<Offscreen>,
    size: UVec2,
    theme: Theme,
    is_bare: Cell<bool>,
}

impl OffscreenRenderer {
    pub fn new(size: UVec2, theme: Theme) -> Result<Self, RenderError> {
        Ok(Self { offscreen: Offscreen::new()?.into(), size, theme, is_bare: false.into() })
    }

    /// Its pictures then have no caption or scoreboard.
    pub fn make_bare(&self) {
        self.is_bare.set(true);
    }

    pub fn take(&self, report: &Report) -> Result<Picture, RenderError> {
        self.offscreen.borrow_mut().renew_if_reset()?;
        self.offscreen.borrow().renderer().picture(&self.compose(report))
    }

    /// How long that picture takes to draw.
    pub fn time(&self, report: &Report) -> Result<Timing, RenderError> {
        self.offscreen.borrow().renderer().time(&self.compose(report))
    }

    fn compose<'a>(&self, report: &'a Report) -> Composition<'a> {
        let style = Style { theme: self.theme, is_bare: self.is_bare.get() };
        compose_still(report, self.size, style, &mut CameraController::default())
    }

    /// Its flocks can be in these pictures. It must be dropped before this is.
    pub fn start_gpu(&self) -> Result<GpuThread, RenderError> {
        self.offscreen.borrow().compute_context().and_then(GpuThread::start)
    }

    pub fn renderer_name(&self) -> String {
        self.offscreen.borrow().renderer().name()
    }
}

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::scenario::Scenario;
    use crate::lab::sim::Run;
    use crate::scenes::SCENES;

    #[test]
    #[ignore = "needs OpenGL"]
    fn pictures_of_every_preset_in_ever_new_sizes_leave_no_objects_behind() {
        let mut offscreen_renderer =
            OffscreenRenderer::new(UVec2::new(160, 100), Theme::Dark).unwrap();
        let mut after_a_round = || {
            for scene in SCENES {
                for preset in scene.presets {
                    let scenario = Scenario::from_preset(scene, preset);
                    let run = Run::new(&scenario, SimdLevel::default());
                    offscreen_renderer.size += 1;
                    offscreen_renderer.take(&Report::of(&scenario, &run)).unwrap();
                }
            }
            offscreen_renderer.offscreen.borrow().renderer().live_objects()
        };
        let counts = [(); 3].map(|()| after_a_round());
        assert!(counts[0] > 10 && counts == [counts[0]; 3], "{counts:?}");
    }
}
