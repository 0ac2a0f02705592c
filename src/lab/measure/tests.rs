//! What measuring costs, in ways that can be counted rather than timed.

use std::io::{BufWriter, Write};

use super::*;
use crate::lab::tracks::{Scope, TrackOptions};
use crate::testing::on_one_thread;
use crate::text::table::TableSource;

/// The most bytes that are held while a file of ten agents is measured.
fn peak_bytes(frames: u32) -> u64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut text = BufWriter::new(&file);
    writeln!(text, "time,id,x,y").unwrap();
    (0..frames * 10).for_each(|row| {
        writeln!(text, "{},{},{},{}", row / 10, row % 10, row % 97, row % 89).unwrap()
    });
    drop(text);
    let work = || {
        let source = TableSource::open(file.path(), u64::MAX).unwrap();
        let tracks = Tracks::survey(source, &TrackOptions::default(), Scope::Whole).unwrap();
        let mut series = Series::new(&tracks);
        let add = |it: MeasuredFrame| {
            series.add(&it);
            Ok::<_, InputError>(())
        };
        for_each_frame(&tracks, &SteeringConfig::default(), KnownLengths::ALL, add).unwrap();
        assert!(series.bins.len() as u64 * series.stride >= frames.into());
    };
    on_one_thread(|| allocation_counter::measure(work).bytes_max)
}

#[test]
fn a_longer_file_takes_no_more_memory() {
    let [short, long] = [1000, 10_000].map(peak_bytes);
    assert!(long < short + 1000 && short < 1 << 20, "{short}, then {long}");
}
