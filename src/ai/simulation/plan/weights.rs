//! What the parts of a blend come to, taken together.

use crate::ai::simulation::behaviours::Navigate;
use crate::ai::simulation::blend::{Blend, Mixing, Rule};
use crate::blend_gain;

#[derive(Clone, Copy)]
pub struct Tuning {
    pub is_alone: bool,
    pub gain: f32,
    /// 0 if turns are not smoothed.
    pub smoothing: f32,
    pub has_avoid: bool,
    pub has_orca: bool,
}

#[derive(Clone, Copy)]
pub struct CrowdRole {
    /// Whether it looks at the nearest agents of every kind.
    pub is_in_crowd: bool,
    pub gives_way: bool,
}

impl Blend {
    /// Each part with the weight that counts, which is 1 for one that acts alone.
    pub(in crate::ai::simulation) fn weighted(&self) -> impl Iterator<Item = (&Rule, f32)> + Clone {
        let sole = self.sole();
        self.parts.iter().enumerate().map(move |(index, &(ref rule, weight))| {
            let is_whole = sole == Some(index) || (self.mixing == Mixing::Priority && weight > 0.0);
            (rule, if is_whole { 1.0 } else { weight })
        })
    }

    /// Its [`Navigate`], if that is on.
    pub(in crate::ai::simulation) fn navigates(&self) -> Option<&Navigate> {
        self.weighted().find_map(|(rule, weight)| match rule {
            Rule::Navigate(it) if weight > 0.0 => Some(&**it),
            _ => None,
        })
    }

    /// An agent with no behaviour makes way, if any other `navigates`.
    pub(in crate::ai::simulation) fn crowd_role(&self, navigates: bool) -> CrowdRole {
        let is_on =
            |test: fn(&Rule) -> bool| self.weighted().any(|(it, weight)| test(it) && weight > 0.0);
        let gives_way = is_on(|it| matches!(it, Rule::Orca(_) | Rule::Navigate(_)))
            || (navigates && self.parts.is_empty());
        CrowdRole { is_in_crowd: gives_way || is_on(|it| matches!(it, Rule::Queue(_))), gives_way }
    }

    pub(in crate::ai::simulation) fn tuning(&self, dt: f32) -> Tuning {
        let strength = |(rule, weight): (&Rule, f32)| match rule {
            Rule::Flocking(it) => weight * (it.separation + it.alignment + it.cohesion),
            _ if rule.correction_order().is_some() => 0.0,
            _ => weight,
        };
        // Whether several steers are added: those of a mix, or the flock's three.
        let is_mix = self.sole().is_none_or(|it| matches!(self.parts[it].0, Rule::Flocking(_)));
        let [response, smoothing] = self.response_and_smoothing(dt);
        Tuning {
            is_alone: self.sole().is_some(),
            gain: if is_mix {
                blend_gain(self.weighted().map(strength).sum(), response, dt)
            } else {
                1.0
            },
            smoothing: if is_mix { smoothing } else { 0.0 },
            has_avoid: self.parts.iter().any(|(it, _)| matches!(it, Rule::Avoid(_))),
            has_orca: self.crowd_role(false).gives_way,
        }
    }
}
