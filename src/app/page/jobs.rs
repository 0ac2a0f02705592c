//! The work that a page does in a worker, where it can take long and can be stopped.

use std::io;

use serde_json::json;
use steerlab::SimdLevel;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use web_sys::js_sys::Function;
use web_time::{Duration, Instant};

use super::text::{parse, without_name};
use crate::app::overdraw::{MAX_OVERDRAW, overdraw};
use crate::lab::maps;
use crate::lab::scenario::{
    DecisionsWriter, Detail, LESSONS, MAX_BYTES, MeasuresWriter, Request, Scenario, TraceWriter,
};
use crate::lab::sim::{Diff, Ending, Feedback, Run, Stills, Summary};
use crate::model::event::Event;
use crate::text::files;
use crate::text::input::{Remark, read_text};
use crate::text::numbers::grouped;

/// A rehearsal goes on for this many ticks after the last change.
const REHEARSED_TICKS: u64 = 3;
/// On the way to a saved tick, it draws and measures one in this many.
const DRAWN_EVERY: u64 = 32;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Table {
    Measures = "measures",
    Decisions = "decisions",
    Trace = "trace",
}

/// The JSON of `steerlab run --json`.
#[wasm_bindgen]
pub fn run(text: &str) -> Result<String, JsError> {
    let scenario = parse(text)?;
    let (run, stepping) = run_through(&scenario, |_| Ok(()))?;
    Ok(Summary::of(&scenario, &run, stepping, None).json().to_string())
}

/// The CSV that `steerlab run` writes for the flag of that name.
#[wasm_bindgen]
pub fn table(text: &str, table: Table) -> Result<Vec<u8>, JsError> {
    let scenario = parse(text)?;
    Ok(match table {
        Table::Measures => {
            let mut writer = MeasuresWriter::new(Vec::new(), scenario.scene.measures)?;
            run_through(&scenario, |run| writer.record(run.tick(), &run.scene().measures()))?;
            writer.finish()?
        }
        Table::Decisions => {
            let mut writer = DecisionsWriter::new(Vec::new())?;
            run_through(&scenario, |run| writer.record(run.tick(), &run.decisions()))?;
            writer.finish()?
        }
        _ => {
            let mut writer = TraceWriter::new(Vec::new(), &scenario)?;
            run_through(&scenario, |run| writer.record(run.tick(), run.scene(), run.keys()))?;
            writer.finish()?
        }
    })
}

/// Also gives the time that went into the ticks alone.
fn run_through(
    scenario: &Scenario,
    mut record: impl FnMut(&Run) -> io::Result<()>,
) -> io::Result<(Run, Duration)> {
    let (ending, mut stepping) = (Ending::of(scenario, None), Duration::ZERO);
    let mut run = Run::new(scenario, SimdLevel::default());
    loop {
        ending.settle(&mut run);
        record(&run)?;
        if ending.is_reached(&run) {
            return Ok((run, stepping));
        }
        let began = Instant::now();
        run.step();
        stepping += began.elapsed();
    }
}

/// Does all that opening `text` would do on the page's own thread, and calls `on_step` with the share
/// that is done after each step, so that the page can refuse a run that would freeze it. A saved run
/// is run to its tick. Any later change is brought forward. Returns the warnings.
#[wasm_bindgen]
pub fn rehearse(text: &str, on_step: &Function) -> Result<Vec<String>, JsError> {
    let report_step = |done: f64| _ = on_step.call1(&JsValue::UNDEFINED, &done.into());
    let mut scenario = parse(text)?;
    report_step(0.0);
    let saved_on = scenario.saved_at().map_or(0, |(tick, _)| tick);
    scenario.events.retain(|it| it.tick <= saved_on || !matches!(it.event, Event::Hold(_)));
    let past = scenario.events.partition_point(|it| it.tick <= saved_on);
    let mut last = saved_on;
    for events in scenario.events[past..].chunk_by_mut(|a, b| a.tick == b.tick) {
        last = last.saturating_add(1);
        events.iter_mut().for_each(|it| it.tick = last);
    }
    let last = last.saturating_add(REHEARSED_TICKS);
    let (mut run, mut stills) = (Run::new(&scenario, SimdLevel::default()), Stills::new(&scenario));
    while run.tick() < last && !(run.tick() < saved_on && run.scene().is_finished()) {
        let done = run.tick() as f64 / last as f64;
        report_step(done);
        stills.observe(&run);
        if run.tick() >= saved_on || run.tick().is_multiple_of(DRAWN_EVERY) {
            if overdraw(&stills.report(&run).frame) > MAX_OVERDRAW {
                return Err(JsError::new(
                    "It draws so many large things over each other that it would freeze the page",
                ));
            }
            std::hint::black_box(run.scene().measures());
            report_step(done);
        }
        run.step();
    }
    let words = |(Remark::Note(text) | Remark::Warning(text))| without_name(&text);
    Ok(scenario.remarks().into_iter().map(words).collect())
}

/// Compares an exercise with its answer. Gives the JSON of `is_right` and `words`.
#[wasm_bindgen]
pub fn check(text: &str, answer: &str) -> Result<String, JsError> {
    let both = [parse(text)?, parse(answer)?];
    let ending = Ending::of(&both[0], None).later(Ending::of(&both[1], None));
    let Diff { tick, differ, explanation } =
        Diff::of(&both, &ending, Some(Feedback::default()), SimdLevel::default(), || {});
    let words = match differ {
        true => format!("Not yet. It first differs at tick {}.\n{explanation}", grouped(tick)),
        false => format!("Right. It acts as the answer does, up to tick {}.", grouped(tick)),
    };
    Ok(json!({ "is_right": !differ, "words": words }).to_string())
}

/// Makes a file that the user has picked readable by [`read`].
#[wasm_bindgen]
pub fn add_file(name: &str, bytes: &[u8]) {
    files::add(name, bytes);
}

/// The text of a scenario's file, or of a scenario on a map.
#[wasm_bindgen]
pub fn read(name: &str) -> Result<String, JsError> {
    if !maps::is_map(name.as_ref()) {
        return Ok(read_text(name.as_ref(), MAX_BYTES)?);
    }
    let request = Request { what: name.into(), ..Request::default() };
    Ok(Scenario::load(&request)?.to_file(Detail::Bare)?)
}

/// JSON: the `name`, `title`, `exercise` and `answer` of each built-in lesson.
#[wasm_bindgen]
pub fn lessons() -> String {
    let all = LESSONS.iter().map(|it| {
        // The lines that give commands are left out.
        let lines = it.exercise.split_inclusive('\n').filter(|it| !it.contains("with: steerlab"));
        let exercise = String::from_iter(lines);
        json!({ "name": it.name(), "title": it.title, "exercise": exercise, "answer": it.sources[1] })
    });
    serde_json::Value::from_iter(all).to_string()
}
