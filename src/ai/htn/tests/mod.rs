//! Domains whose answers are known.

mod blocks;
mod morning;
mod register;

use super::planner::plan;
use super::{Domain, Plan};

fn steps<D: Domain>(plan: &Plan<D>) -> Vec<D::Simple> {
    plan.steps().collect()
}

#[track_caller]
fn planned<D: Domain>(domain: &D, goal: D::Compound, state: &D::State) -> Plan<D> {
    plan(domain, goal, state).unwrap()
}

#[track_caller]
fn refusal<D: Domain>(domain: &D, goal: D::Compound, state: &D::State) -> String {
    plan(domain, goal, state).err().expect("there should be no plan").to_string()
}
