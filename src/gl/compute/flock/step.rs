//! One tick on the GPU.

use std::sync::atomic::Ordering;

use glam::Vec2;
use steerlab::{Agent, FlockConfig};

use super::GpuFlock;
use crate::gl::compute::crowding::Crowding;
use crate::gl::compute::flocking::{Passes, Search};
use crate::gl::compute::kernels::{Kernels, Progress, Work};
use crate::gl::compute::records::Summary;
use crate::gl::compute::{GpuError, Unfinished, Uniforms};

/// Personal space looks at no more agents than this for one vehicle.
const MAX_SEARCHED: u32 = 16_384;
/// All that the step does for a vehicle, beside its pairs, costs about this many pairs.
const STEP_PAIRS: u32 = 64;
/// The second try has the right sort, and so the third has room for all. A faulty driver may never.
const MAX_TRIES: usize = 4;

/// All that the scene tells step.comp about one tick.
#[derive(Default)]
pub struct StepInputs {
    pub uniforms: Uniforms,
    pub smooths_turns: bool,
    pub places: Places,
}

/// What followers steer by.
#[derive(Default)]
pub enum Places {
    #[default]
    None,
    /// A copy of the vehicles by id, for their positions.
    Positions,
    Table(Vec<Vec2>),
    /// The last tick's table, with these in place of its first points.
    Changed(Vec<Vec2>),
}

impl GpuFlock {
    /// Returns vehicle 0 after the move, and how many vehicles saw only a sample.
    pub fn step(
        &mut self,
        config: &FlockConfig,
        (dt, tick): (f32, u64),
        inputs: StepInputs,
        progress: Progress,
    ) -> Result<(Agent, usize), Unfinished> {
        let (search, mut last) = (Search::new(config, self.count, dt, tick), self.clone());
        let StepInputs { uniforms: own, smooths_turns, places } = inputs;
        let unsorted = || Uniforms::of_flock(config, self.count, dt);
        let mut uniforms = search.as_ref().map_or_else(unsorted, |it| it.uniforms.clone());
        uniforms.extend(own);
        uniforms.set("has_goals", self.goals.is_some()).set("smooths", smooths_turns);
        if !uniforms.are_usable() {
            return Err(Unfinished::NeedsCpu);
        }
        let summary;
        (*self, summary) = self.gpu.call(move |kernels| {
            if kernels.emulation.reset_on_tick == Some(tick) {
                kernels.compute.reset_flag().store(true, Ordering::Relaxed);
            }
            last.update_places(kernels, places)?;
            last.turns = match last.turns.take().filter(|_| smooths_turns) {
                None if smooths_turns => Some(kernels.zeros(last.len() * 4)?),
                turns => turns,
            };
            for _ in 0..MAX_TRIES {
                match last.advanced(kernels, search.as_ref(), uniforms.clone(), &progress)? {
                    Ok(done) => return Ok::<_, Unfinished>(done),
                    Err(outgrown) => last.crowding = outgrown,
                }
            }
            Err(GpuError::new("the graphics driver ignores the limits that a kernel is given")
                .into())
        })?;
        Ok((summary.leader.into(), summary.sampled as usize))
    }

    /// The flock a tick later, or else how crowded it proved to be, if that was past the limits.
    fn advanced(
        &self,
        kernels: &Kernels,
        search: Option<&Search>,
        mut uniforms: Uniforms,
        progress: &Progress,
    ) -> Result<Result<(Self, Summary), Crowding>, Unfinished> {
        let (storage, summary) = (kernels.storage(), kernels.zeros(size_of::<Summary>())?);
        let limits = self.crowding.with_room();
        let sorted = search.map(|it| it.sort(kernels, &self.agents, &summary, &limits));
        let sorted = sorted.transpose()?;
        let shared = [
            &self.slot_buffers(sorted.as_ref())[..],
            &[("FallbackDirections", Some(&self.fallback_directions)), ("Summary", Some(&summary))],
        ]
        .concat();
        let passes = search.map(|it| it.early_passes(kernels, &shared, &limits, progress));
        let passes = passes.transpose()?.flatten();
        let max_searched = limits.most_searched.min(MAX_SEARCHED);
        uniforms.set("flocks", passes.is_some()).set("max_searched", max_searched);
        let Passes { sums, uniforms: last_pass, count, candidates_each } =
            passes.unwrap_or_default();
        uniforms.extend(last_pass);

        let agents = storage.buffer(self.agents.bytes())?;
        let turns = self.turns.as_ref().map(|it| storage.buffer(it.bytes())).transpose()?;
        let own = [
            ("PartialSums", sums.as_ref()),
            ("AngleDirections", Some(&kernels.angle_directions)),
            ("Goals", self.goals.as_ref()),
            ("Places", self.places.as_ref()),
            ("LastTurns", self.turns.as_ref()),
            ("Turns", turns.as_ref()),
            ("Moved", Some(&agents)),
        ];
        let work = Work {
            items: self.count,
            expected_pairs: self.crowding.mean_pairs(self.count) + STEP_PAIRS,
            max_pairs: candidates_each + max_searched + STEP_PAIRS,
        };
        let progress = |agents| progress(agents / count.max(1) as usize);
        kernels.run_long(
            &kernels.step,
            work,
            &[&shared, &own[..]].concat(),
            &uniforms,
            &progress,
        )?;

        let summary @ Summary { crowding, .. } = kernels.read_one(&summary)?;
        let has_outgrown = sorted.is_some_and(|it| crowding.fullest_cell > it.max_cell)
            || crowding.most_candidates > count * candidates_each;
        let was_cut_short = crowding.most_searched > max_searched;
        if has_outgrown || (was_cut_short && max_searched < MAX_SEARCHED) {
            return Ok(Err(crowding.at_least(&self.crowding)));
        }
        if was_cut_short || summary.needs_cpu != 0 {
            return Err(Unfinished::NeedsCpu);
        }
        Ok(Ok((Self { agents, turns, crowding, ..self.clone() }, summary)))
    }

    fn update_places(&mut self, kernels: &Kernels, places: Places) -> Result<(), GpuError> {
        let storage = kernels.storage();
        self.places = match places {
            Places::None => None,
            Places::Table(points) => Some(storage.buffer_of(&points)?),
            Places::Changed(points) => self.places.take().inspect(|it| storage.write(it, &points)),
            Places::Positions => Some(self.by_id(kernels)?),
        };
        Ok(())
    }
}
