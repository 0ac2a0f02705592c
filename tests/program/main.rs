//! Tests that run the program as a user does. They are one binary, so that it is linked once.

mod against;
mod against_hunt;
mod animations;
mod bad_input;
mod behaviours;
mod bench;
mod compare;
mod compare_pictures;
#[cfg(target_os = "linux")]
mod compare_windows;
mod courses;
mod crowds;
mod deciding;
mod decisions;
mod defaults;
mod determinism;
mod devices;
mod diff;
#[cfg(target_os = "linux")]
mod editor_window;
mod examples;
mod extending;
mod figures;
mod frogger;
mod frogger_pictures;
mod frogger_referee;
mod game_pictures;
#[cfg(target_os = "linux")]
mod game_windows;
mod groups;
mod haze;
mod hunt;
#[cfg(target_os = "linux")]
mod idle;
mod key_pairs;
#[cfg(target_os = "linux")]
mod lab;
#[cfg(target_os = "linux")]
mod lesson_windows;
mod lessons;
#[cfg(target_os = "linux")]
mod lost_work_window;
mod maps;
mod measures;
#[cfg(target_os = "linux")]
mod menu_window;
mod mixing;
mod navigation;
mod outputs;
mod pacman;
mod pictures;
mod pinned;
mod presets;
mod routes;
mod rules;
mod samples;
mod saved_runs;
mod scale;
mod scenarios;
#[path = "../internal/seeded.rs"]
mod seeded;
mod settings;
mod shaders;
mod showcase;
mod start_files;
mod support;
mod track_faults;
mod track_files;
#[cfg(target_os = "linux")]
mod tracks_window;
mod trials;
#[cfg(target_os = "linux")]
mod unfit_machines;
mod vicsek;
#[cfg(target_os = "linux")]
mod window;
mod world;
