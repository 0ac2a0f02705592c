//! Tests that use the library as a game does, through its public items.

mod avoid;
mod bad_numbers;
mod chasing;
mod deciding;
mod flow;
mod formation;
mod many_agents;
mod navigation;
mod one_agent;
mod orca;
mod paths;
mod routes;
#[path = "../internal/seeded.rs"]
mod seeded;
mod simulation;
mod world;
