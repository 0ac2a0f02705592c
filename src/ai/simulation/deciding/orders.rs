//! Turns what agents have decided into blends, aims and speeds.

use super::meanings::{BEHAVIOURS, BehaviourId};
use super::mind::{Mind, OrderPart, Program, Steering};
use crate::ai::simulation::columns::Column;
use crate::ai::simulation::context::OwnLimits;
use crate::ai::simulation::population::Roster;
use crate::simulation::*;

impl Roster {
    /// Returns whether the agent has changed its team.
    pub(super) fn obey(&mut self, index: u32, mind: &Mind, program: &Program) -> bool {
        let steerings = || mind.intent.steerings.iter().filter_map(|it| it.1);
        for (slot, aim) in steerings().filter_map(|it| it.aim).enumerate() {
            self.aims.resize_with(self.aims.len().max(slot + 1), Column::default);
            self.aims[slot].resize(self.numbers.len() as usize);
            self.aims[slot].0[index as usize] = aim;
        }
        if let Some(pace) = mind.knowledge.pace {
            let max_speed = (pace != 1.0).then(|| (self.kind.max_speed * pace).clamp(1e-6, 1e9));
            self.limits.set(index, OwnLimits { max_speed, ..self.limits.get(index) });
        }
        let parts = || steerings().map(|Steering { part, .. }| part);
        let fits = |order: &Option<Vec<OrderPart>>| {
            order.as_ref().is_some_and(|it| it.iter().copied().eq(parts()))
        };
        if fits(&self.teams[self.team_of.get(index) as usize].order) {
            return false;
        }
        self.leave_team(index);
        let team = self.teams.iter().position(|it| fits(&it.order)).map_or_else(
            || {
                let order = Vec::from_iter(parts());
                let team = self.free_team(self.blend_of(&order, program));
                self.teams[team as usize].order = Some(order);
                team
            },
            |it| it as u32,
        );
        self.join(team, index, 1);
        true
    }

    /// Gives each team the settings that the kind's blend now has.
    pub(super) fn renew_orders(&mut self, program: &Program) {
        for team in 0..self.teams.len() {
            if let Some(order) = &self.teams[team].order {
                let blend = self.blend_of(order, program);
                self.teams[team].blend.replace(blend);
            }
        }
    }

    /// It avoids solids, unless it has a better way round them or a player steers it.
    fn blend_of(&self, order: &[OrderPart], program: &Program) -> Blend {
        let settings = &self.teams[0].blend;
        let finds_way = |it: &OrderPart| {
            it.is_driven
                || [BehaviourId::NAVIGATE, BehaviourId::FLOW, BehaviourId::AVOID]
                    .contains(&it.behaviour)
        };
        let avoids = !order.is_empty() && !order.iter().any(finds_way);
        let avoid = avoids.then_some(OrderPart {
            behaviour: BehaviourId::AVOID,
            is_aimed: false,
            is_driven: false,
        });
        let (mut blend, mut slots) = (settings.emptied(), 0..);
        for OrderPart { behaviour: BehaviourId(id), is_aimed, .. } in
            avoid.into_iter().chain(order.iter().copied())
        {
            let mut names =
                BEHAVIOURS.into_iter().chain(program.own_behaviours.iter().map(|it| &it[..]));
            let aim = is_aimed.then(|| slots.next().map(KindId::aim)).flatten();
            if let Some((part, weight)) = names
                .nth(id.into())
                .and_then(|it| settings.part_named(it).or_else(|| Some((Part::named(it)?, 1.0))))
            {
                blend = blend.with(part.aimed_at(aim), weight);
            }
        }
        blend
    }
}
