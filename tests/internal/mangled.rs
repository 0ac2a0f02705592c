//! Good files with random damage are read or refused in one line, and what is read can be run.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::lab::measure::{self, Series};
use crate::lab::plot::PanelChoice;
use crate::lab::scenario::{Scenario, Trace};
use crate::lab::tracks::{Scope, TrackOptions, Tracks};
use crate::text::input::{InputError, Source};

const SCENARIOS: &[&str] = &[
    "scene = 'steering'\nstart = '''\nx,y,vx,vy\n1,2,3,4\n5,6,7,8'''\n[params]\ntarget = [1, 2]\nflock.radius = 80",
    "format = 1\nscene = 'hunt'\nseed = 7\nticks = 9\nchecksum = 'ab'\n[params]\nsize = 5\nprey = 3",
    "scene = 'pacman'\n[[events]]\ntick = 1\nkeys = 'wd'\nset = { autopilot = true, orbs.count = 2 }",
    "scene = 'frogger'\npreset = 'rush-hour'\n[params.frog]\nleaps = 'off'\nbelly = 1",
    "title = 'T'\nscene = 'hunt'\nrules.states = [{ name = 'A', do = ['walk'] }]\nrules.transitions = [{ from = 'A', when = 'roll < 9', to = 'A' }]\n\
     events = [{ tick = 1, switch_off = 'A to A', caption = 'c', select = 1, camera = { at = [1, 2], zoom = 3 } }]",
];
const TRACES: &[&str] = &[
    "tick,id,x,y,vx,vy\n0,0,1.5,2,3,4\n0,1,5,6,7,8\n1,0,1,2,3,4\n1,1,5,6,7,8\n",
    "Run 3\n\nTick;X;Y;VX;VY;Note\n0;1,5;2;3;4;\"a\nb\"\n2;1,125;2;3;4;é\n",
];
const TRACKS: &[&str] = &[
    include_str!("../data/tracks/deeplabcut.csv"),
    include_str!("../data/tracks/idtrackerai-gaps.csv"),
    include_str!("../data/tracks/netlogo.csv"),
    include_str!("../data/tracks/petrack.txt"),
    include_str!("../data/tracks/trackmate.csv"),
    "t,id,x,y,vx,vy\n0,a,1,2,3,4\n1,a,4,6,3,4\n",
];
const SCRAPS: &[&str] = &[
    "",
    "\n",
    "\"",
    "'",
    "'''",
    ",",
    ";",
    "\t",
    "#",
    "# ",
    "=",
    ".",
    "[",
    "]",
    "{",
    "}",
    "-",
    "0",
    "9",
    "e99",
    "nan",
    "inf",
    "é",
    "\u{feff}",
    "\\",
    "\\u0000",
    "18446744073709551616",
    "1979-05-27",
    "0x",
    "true",
];

/// A scrap is put in place of a few letters, here and there.
fn mangled(files: &'static [&str]) -> impl Strategy<Value = String> {
    let cuts = prop::collection::vec((any::<Index>(), 0..3_usize, select(SCRAPS)), 1..4);
    (select(files), cuts).prop_map(|(file, cuts)| {
        let mut letters = Vec::from_iter(file.chars());
        for (place, length, scrap) in cuts {
            let from = place.index(letters.len() + 1);
            letters.splice(from..letters.len().min(from + length), scrap.chars());
        }
        String::from_iter(letters)
    })
}

fn assert_is_one_line(error: &InputError) {
    let message = error.to_string();
    assert!(!message.contains(char::is_control) && message.len() < 600, "{message:?}");
}

proptest! {
    #![proptest_config(super::seeded(4000))]

    #[test]
    fn a_scenario(text in mangled(SCENARIOS)) {
        match Scenario::parse(&text) {
            Ok(scenario) => super::extremes::check(&scenario),
            Err(error) => assert_is_one_line(&error),
        }
    }

    #[test]
    fn a_trace(text in mangled(TRACES)) {
        match Trace::parse("t.csv", &text) {
            Ok(trace) => prop_assert!(trace.ticks.iter().all(|it| it.vehicles.len() == trace.ids.len())),
            Err(error) => assert_is_one_line(&error),
        }
    }
}

proptest! {
    #![proptest_config(super::seeded(600))]

    #[test]
    fn a_file_of_tracks(text in mangled(TRACKS)) {
        if let Err(error) = measure_and_plot(&text) {
            assert_is_one_line(&error);
        }
    }
}

fn measure_and_plot(text: &str) -> Result<(), InputError> {
    // NetLogo's has one frame, and so no rate.
    let fps = (!text.contains("xcor")).then_some(25.0);
    let options = TrackOptions { fps, ..TrackOptions::default() };
    let tracks = Tracks::survey(Source::new("t.csv", text).into(), &options, Scope::Whole)?;
    let mut series = Series::new(&tracks);
    measure::for_each_frame(&tracks, &Default::default(), measure::KnownLengths::ALL, |frame| {
        assert!(frame.measures.iter().flatten().all(|it| it.as_f64().is_finite()));
        series.add(&frame);
        Ok::<_, InputError>(())
    })?;
    let choice = PanelChoice::new(&["mean_speed".into()], &measure::names()).unwrap();
    assert!(!measure::figure(&[series], &choice).to_svg().unwrap().contains("NaN"));
    Ok(())
}

#[test]
fn the_files_are_good_to_begin_with() {
    SCENARIOS.iter().for_each(|text| drop(Scenario::parse(text).unwrap()));
    TRACKS.iter().for_each(|text| measure_and_plot(text).unwrap());
    TRACES.iter().for_each(|text| drop(Trace::parse("t.csv", text).unwrap()));
}
