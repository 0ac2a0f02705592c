//! Tests that use the library as a game does, through its public items.

mod bad_numbers;
mod many_agents;
mod one_agent;
#[path = "../../src/testing/seeded.rs"]
mod seeded;
