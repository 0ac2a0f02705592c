//! The GPU against the CPU. They are compared on every tick, so that a failure names the first.

use glam::UVec2;
use steerlab::Agent;

use super::*;
use crate::app::OffscreenRenderer;
use crate::gl::compute::{Emulation, Fma, GpuThread, SOFTWARE_SLOWNESS};
use crate::gl::render::{Offscreen, is_software};
use crate::lab::scenario::Request;
use crate::lab::sim::Report;
use crate::model::event::Event;
use crate::model::frame::Frame;
use crate::scenes::Focus;
use crate::scenes::steering::Steering;

const KEYS: [&str; 7] = ["seek", "arrive", "containment", "wander", "flock", "leader", "flee"];

fn with_gpu(test: impl FnOnce(&Gpu)) {
    with_emulation(Emulation::default(), test);
}

fn with_emulation(emulation: Emulation, test: impl FnOnce(&Gpu)) {
    let offscreen = Offscreen::new().unwrap();
    let thread = GpuThread::spawn(offscreen.compute_context().unwrap(), emulation).unwrap();
    thread.gpu().name().unwrap();
    test(thread.gpu());
}

/// `text` is a preset and then any changes to it.
fn scenario(text: &str) -> Scenario {
    let mut words = text.split_whitespace().map(String::from);
    let (what, preset) = ("steering".into(), words.next());
    Scenario::load(&Request { what, preset, sets: words.collect(), ..Request::default() }).unwrap()
}

/// One scenario, run on each device.
struct Pair {
    name: String,
    scenario: Scenario,
    on_cpu: Run,
    on_gpu: Run,
}

impl Pair {
    fn new(text: &str, gpu: &Gpu) -> Self {
        let scenario = scenario(text);
        let [on_cpu, on_gpu] = [(); 2].map(|()| Run::new(&scenario, SimdLevel::default()));
        on_gpu.device().set(Some(gpu.clone()));
        Self { name: text.into(), scenario, on_cpu, on_gpu }
    }

    fn set(&mut self, assignment: &str) {
        self.name += &format!(", then {assignment}");
        for run in [&mut self.on_cpu, &mut self.on_gpu] {
            run.inject(Event::Set(self.scenario.change(assignment).unwrap()));
        }
    }

    /// Returns how many of the ticks the GPU did.
    fn run(&mut self, ticks: u64) -> u64 {
        let before = self.on_gpu.device().gpu_ticks();
        for _ in 0..ticks {
            self.on_cpu.step();
            self.on_gpu.step();
            self.assert_equal();
        }
        self.on_gpu.device().gpu_ticks() - before
    }

    fn run_on_gpu(&mut self, ticks: u64) {
        assert_eq!(self.run(ticks), ticks, "{}: the CPU did some of the ticks", self.name);
    }

    /// The order of the slots counts too, since the next tick's sums depend on it.
    fn assert_equal(&mut self) {
        let Self { name, on_cpu, on_gpu, .. } = self;
        let tick = on_cpu.tick();
        let bits = |it: &Agent| {
            let vectors =
                [it.position, it.velocity, it.heading].map(|v| v.to_array().map(f32::to_bits));
            (it.id, vectors, it.wander_angle)
        };
        let [ours, theirs] = [&mut *on_cpu, on_gpu].map(|run| run.scene_as::<Steering>().unwrap());
        for (cpu, gpu) in ours.vehicles().agents().iter().zip(theirs.vehicles().agents()) {
            assert!(bits(cpu) == bits(gpu), "{name}, tick {tick}:\nCPU {cpu:?}\nGPU {gpu:?}");
        }
        assert_eq!(on_cpu.scene().checksum(), on_gpu.scene().checksum(), "{name}, tick {tick}");
    }

    fn measure(run: &Run, name: &str) -> f64 {
        let place = crate::scenes::steering::INFO.measures.iter().position(|it| *it == name);
        run.scene().measures()[place.unwrap()].as_f64()
    }
}

fn assert_devices_agree(gpu: &Gpu) {
    // Each key in turn, as a user presses them. The worlds are walled, open, wrapping and walled.
    for preset in ["default", "original", "swarm count=900", "showcase"] {
        let mut pair = Pair::new(preset, gpu);
        for mix in KEYS.into_iter().chain(["flock+wander+flee", "arrive+flock", &KEYS.join("+")]) {
            pair.set(&format!("behaviour={mix}"));
            pair.run_on_gpu(20);
        }
        for mixing in ["priority", "budget"] {
            pair.set(&format!("mixing={mixing}"));
            pair.run_on_gpu(10);
        }
    }

    // On one point, in a corner of the seam: sampled, and then in several passes over all of them.
    let heap = "swarm count=4500 start.spread=0.01 start.velocity=[0,0] start.centre=[700,700] world.size=1400";
    for (limit, sampled) in [(300, 1.0), (0, 0.0)] {
        let mut pair = Pair::new(&format!("{heap} flock.max_candidates={limit}"), gpu);
        pair.run_on_gpu(if limit == 0 { 1 } else { 12 });
        assert_eq!(
            [&pair.on_cpu, &pair.on_gpu].map(|it| Pair::measure(it, "sampled")),
            [sampled; 2]
        );
    }
    for count in [1, 2, 9, 257] {
        Pair::new(&format!("showcase count={count} behaviour=flock+leader"), gpu).run_on_gpu(5);
    }

    // The device changes while there are turns, huddles and a chain to hand over.
    let mut pair =
        Pair::new("showcase leader.rule=chain start.spread=5 behaviour=flee+leader", gpu);
    for (turn, ticks) in [3, 1, 1, 7, 20, 4, 9].into_iter().enumerate() {
        let device = (turn % 2 == 0).then(|| gpu.clone());
        let expected = if device.is_some() { ticks } else { 0 };
        pair.on_gpu.device().set(device);
        assert_eq!(pair.run(ticks), expected);
    }
    assert_eq!(check_gpu(gpu).unwrap(), gpu.name().unwrap());
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn both_devices_give_the_same_bits() {
    with_gpu(assert_devices_agree);
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn they_do_with_estimates_three_units_off_and_a_fused_fma() {
    assert_agree_three_units_off(Fma::Emulated);
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn they_do_with_estimates_three_units_off_and_no_fused_fma() {
    assert_agree_three_units_off(Fma::Off);
}

fn assert_agree_three_units_off(fma: Fma) {
    with_emulation(Emulation { estimate_error: 3, fma, ..Emulation::default() }, |gpu| {
        assert_eq!(gpu.fma(), fma);
        assert_devices_agree(gpu);
    });
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn a_tick_of_ten_million_takes_at_most_twenty_submissions_and_one_wait() {
    with_gpu(|gpu| {
        // Software has submissions that are so many times smaller.
        let scale = if is_software(gpu.name().unwrap()) { SOFTWARE_SLOWNESS } else { 1 };
        let text = format!("swarm count={}", 10_000_000 / scale);
        let mut run = Run::new(&scenario(&text), SimdLevel::default());
        run.device().set(Some(gpu.clone()));
        run.step();
        let before = gpu.traffic();
        run.step();
        let after = gpu.traffic();
        assert_eq!((run.device().gpu_ticks(), after.waits - before.waits), (2, 1));
        assert!(
            (2..=20).contains(&(after.submissions - before.submissions)),
            "{before:?} {after:?}"
        );
    });
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn after_a_reset_of_the_driver_the_run_and_its_snapshots_go_on_with_the_cpu() {
    for count in [300, 6000] {
        with_emulation(Emulation { reset_on_tick: Some(9), ..Emulation::default() }, |gpu| {
            let mut pair = Pair::new(&format!("showcase count={count} behaviour=flock"), gpu);
            pair.run_on_gpu(3);
            pair.set("behaviour=flock+wander");
            pair.run_on_gpu(2);
            let (snapshot, checksum) = (pair.on_gpu.snapshot(None), pair.on_cpu.scene().checksum());
            // Nothing is read back from here on, so all that the GPU has done is lost.
            [&mut pair.on_cpu, &mut pair.on_gpu].into_iter().for_each(|run| run.run_to(12));
            assert_eq!(pair.on_gpu.device().gpu_ticks(), 9);
            pair.assert_equal();
            let failure = pair.on_gpu.device().take_failure().unwrap().to_string();
            assert_eq!(failure, "the graphics driver was reset");
            assert_eq!(pair.on_gpu.copy_at(Some(&snapshot)).scene().checksum(), checksum);
        });
    }
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn a_gpu_that_is_too_far_off_fails_the_self_check_and_the_window_keeps_to_the_cpu() {
    with_emulation(Emulation { estimate_error: 2000, ..Emulation::default() }, |gpu| {
        let mut choice = DeviceChoice::default();
        let Message { text, is_warning } = choice.toggle(Ok(gpu.clone()));
        assert!(is_warning && text.contains("failed the self-check"), "{text}");
        assert!(!choice.wants_gpu());
    });
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn the_cpu_does_the_ticks_that_have_subnormal_numbers() {
    with_gpu(|gpu| {
        for text in ["default start.velocity=[1e-40,0]", "default start.velocity=[1e-20,0]"] {
            let mut pair = Pair::new(text, gpu);
            assert_eq!(pair.run(1), 0, "{text}");
            assert!(pair.run(70) > 0, "{text}: the GPU takes over again");
        }
    });
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn vehicles_that_come_to_rest_stay_on_the_gpu() {
    with_gpu(|gpu| {
        for preset in ["default", "original", "showcase"] {
            let text = format!("{preset} count=40 behaviour=arrive target=[0,0]");
            Pair::new(&text, gpu).run_on_gpu(900);
        }
    });
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn a_large_flock_is_stepped_drawn_and_inspected_where_it_lies() {
    let renderer = OffscreenRenderer::new(UVec2::new(320, 200), Default::default()).unwrap();
    let thread = renderer.start_gpu().unwrap();
    let gpu = thread.gpu();
    gpu.name().unwrap();
    let Pair { scenario, mut on_cpu, mut on_gpu, .. } =
        Pair::new("swarm count=20000 behaviour=flock+wander", gpu);
    let looks = [&mut on_cpu, &mut on_gpu].map(|run| {
        run.run_to(3);
        let snapshot = run.snapshot(None);
        run.run_to(5);
        // A rewind replays from a snapshot.
        let mut replay = run.copy_at(Some(&snapshot));
        replay.run_to(5);
        let focus = Focus { id: 777, tick: 5, trail: &[], search_stops: None };
        let inspection =
            replay.scene().interactive().unwrap().inspect(&focus, &mut Frame::default());
        let forces = inspection.unwrap().dynamics.unwrap().forces;
        let mut report = Report::of(&scenario, &replay);
        // It names the device.
        report.frame.caption = Default::default();
        (forces, renderer.take(&report).unwrap().rgb)
    });
    // The inspector adds up the same neighbours, in another order.
    assert_eq!(looks[0].0.len(), looks[1].0.len());
    for (cpu, gpu) in looks[0].0.iter().zip(&looks[1].0) {
        assert!(cpu.name == gpu.name && cpu.value.abs_diff_eq(gpu.value, 0.01), "{cpu:?} {gpu:?}");
    }
    assert!(looks[0].1 == looks[1].1, "the pictures differ");
    assert_eq!(on_gpu.device().gpu_ticks(), 7);
    let (read, whole) = (gpu.traffic().bytes_read, 20_000 * size_of::<Agent>() as u64);
    assert!(read < whole / 100, "{read} bytes were read back");

    assert_eq!(on_gpu.scene().checksum(), on_cpu.scene().checksum());
    assert_eq!(gpu.traffic().bytes_read - read, whole);
}

#[test]
#[ignore = "needs OpenGL 4.3"]
fn the_window_says_once_what_the_gpu_lacks_and_goes_back_to_it_afterwards() {
    with_gpu(|gpu| {
        let (mut choice, mut pair) = (DeviceChoice::default(), Pair::new("default", gpu));
        assert!(choice.toggle(Ok(gpu.clone())).text.contains(gpu.name().unwrap()));
        assert!(choice.apply_to(&pair.on_gpu).is_none());
        pair.run_on_gpu(2);
        pair.set("behaviour=flock+pursue");
        assert_eq!(pair.run(2), 0);
        let told = choice.apply_to(&pair.on_gpu).unwrap().text;
        assert_eq!(told, "Going on with the CPU: the GPU cannot step the behaviour `pursue`");
        assert!(choice.apply_to(&pair.on_gpu).is_none());
        pair.set("behaviour=flock");
        pair.run_on_gpu(2);
    });
}
