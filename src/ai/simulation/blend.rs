//! What an agent does: some behaviours, their weights, and how they are combined.

use std::any::Any;

use super::behaviour::{Behaviour, BuiltIn, EdgeAvoidance, Own, Traits};
use super::behaviours::*;
use super::context::Scale;
use super::ids::KindId;
use super::settings::{InRange, Range};
use crate::Error;

const WEIGHT: Range = 0.0..=1000.0;

/// How the steers of several behaviours are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mixing {
    /// Their weighted sum. Each is limited by itself, so a weight above 1 can outweigh a flock.
    #[default]
    Sum,
    /// The first that has a steer, in the order in which they were added.
    Priority,
    /// Each in that order, until the agent's force is spent.
    Budget,
}

/// Behaviours with weights. One with none stops the agent.
///
/// ```
/// use steerlab::Blend;
/// use steerlab::simulation::{Flee, Flocking};
///
/// let shoal = Blend::new().with(Flocking::default(), 1.0).with(Flee::default().panic_radius(9.0), 4.0);
/// assert_eq!(shoal.get::<Flee>().and_then(|it| it.panic_radius), Some(9.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Blend {
    pub(super) parts: Vec<(Rule, f32)>,
    pub(super) mixing: Mixing,
    response: Option<f32>,
    smoothing: Option<f32>,
}

impl Blend {
    /// One with no behaviours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a [`Behaviour`], or [`Flocking`], [`Avoid`], [`Queue`] or [`Orca`]. A second of any of
    /// those four replaces the first. A behaviour that acts alone has the weight 1, whatever is given.
    #[must_use]
    pub fn with(mut self, part: impl Into<Part>, weight: f32) -> Self {
        let Part(rule) = part.into();
        self.parts.retain(|(it, _)| it.behaviour().is_some() || !it.is_like(&rule));
        self.parts.push((rule, weight));
        self
    }

    /// Sets how the steers are combined.
    #[must_use]
    pub fn mixing(self, mixing: Mixing) -> Self {
        Self { mixing, ..self }
    }

    /// In a flock or a mix, an agent takes about this long to reach the weighted mean of the desired
    /// velocities. At 0 each steer aims to get there in one step, and strong weights make headings shake.
    #[must_use]
    pub fn response(self, seconds: f32) -> Self {
        Self { response: Some(seconds), ..self }
    }

    /// In a flock or a mix, a moving agent takes about this long to roll into a turn.
    #[must_use]
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: Some(seconds), ..self }
    }

    /// Its response and its smoothing, given or automatic, for steps of `dt` seconds.
    pub fn response_and_smoothing(&self, dt: f32) -> [f32; 2] {
        // Only a flock's rules jump about, and a lag makes arriving overshoot.
        let (response, smoothing) = match (self.get::<Flocking>(), self.get::<Arrive>()) {
            (Some(_), None) => (0.2, 0.8),
            (Some(_), Some(_)) => (0.05, 0.8),
            (None, _) => (dt, 0.0),
        };
        // With a response shorter than the step, each step would overshoot.
        [self.response.unwrap_or(f32::max(response, dt)), self.smoothing.unwrap_or(smoothing)]
    }

    /// Its first part of this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.parts.iter().find_map(|(rule, _)| rule.as_any().downcast_ref())
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.response.check_in("Blend::response", &WEIGHT)?;
        self.smoothing.check_in("Blend::smoothing", &WEIGHT)?;
        let check =
            |(rule, weight): &(Rule, f32)| weight.check_in("a weight", &WEIGHT).and(rule.check());
        self.parts.iter().try_for_each(check)
    }

    /// Becomes `new`. Each of the library's behaviours that stays on keeps its state.
    pub(super) fn replace(&mut self, new: Self) {
        let mut old = std::mem::replace(self, new).parts;
        for (rule, _) in &mut self.parts {
            if let Some(index) = old.iter().position(|(it, _)| it.is_like(rule)) {
                rule.inherit(old.remove(index).0);
            }
        }
    }

    /// With its way of mixing, and no parts.
    pub(super) fn emptied(&self) -> Self {
        Self { parts: Vec::new(), ..*self }
    }

    /// With its weight.
    pub(super) fn part_named(&self, name: &str) -> Option<(Part, f32)> {
        let (rule, weight) = self.parts.iter().find(|(it, _)| it.name() == name)?;
        Some((Part(rule.clone()), *weight))
    }

    /// Those of the game's behaviours.
    pub(super) fn own_names(&self) -> Vec<String> {
        self.parts
            .iter()
            .filter(|it| matches!(it.0, Rule::Own(_)))
            .map(|it| it.0.name().into())
            .collect()
    }

    /// Whether its agents have a leader, and so an order that matters.
    pub(super) fn has_leader(&self) -> bool {
        self.get::<Leader>().is_some() || self.get::<Formation>().is_some()
    }

    /// Where its one part is, if it has just one beside any that correct the others.
    pub(super) fn sole(&self) -> Option<usize> {
        let parts = || self.parts.iter().map(|(rule, _)| rule.correction_order()).enumerate();
        let (index, _) = parts().min_by_key(|&(_, order)| order)?;
        (parts().filter(|(_, order)| order.is_none()).count() <= 1).then_some(index)
    }
}

/// A blend of one part.
impl<P: Into<Part>> From<P> for Blend {
    fn from(part: P) -> Self {
        Self::new().with(part, 1.0)
    }
}

/// Anything that a [`Blend`] can hold.
#[derive(Clone, Debug)]
pub struct Part(Rule);

/// Lists the library's behaviours, and then the parts that the step applies itself.
macro_rules! rules {
    ($($behaviour:ident),+; $($special:ident = $name:literal),+) => {
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub(super) enum Rule {
            $($behaviour(Box<$behaviour>),)+
            $($special($special),)+
            /// A saved simulation lists these apart, since only the game knows their type.
            Own(#[cfg_attr(feature = "serde", serde(skip, default = "Stop::stand_in"))] Box<dyn Own>),
        }

        impl Rule {
            pub fn built_in(&self) -> Option<&dyn BuiltIn> {
                match self {
                    $(Self::$behaviour(it) => Some(&**it),)+
                    _ => None,
                }
            }

            pub fn behaviour(&self) -> Option<&dyn Behaviour> {
                match self {
                    Self::Own(it) => Some(&**it),
                    _ => self.built_in().map(|it| it as _),
                }
            }

            pub fn behaviour_mut(&mut self) -> Option<&mut dyn Behaviour> {
                match self {
                    $(Self::$behaviour(it) => Some(&mut **it),)+
                    Self::Own(it) => Some(&mut **it),
                    _ => None,
                }
            }

            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$behaviour(it) => it.name(),)+
                    $(Self::$special(_) => $name,)+
                    Self::Own(it) => it.name(),
                }
            }

            pub fn as_any(&self) -> &dyn Any {
                match self {
                    $(Self::$behaviour(it) => &**it,)+
                    $(Self::$special(it) => it,)+
                    Self::Own(it) => &**it,
                }
            }

            fn check(&self) -> Result<(), Error> {
                match self {
                    $(Self::$behaviour(it) => it.check(),)+
                    $(Self::$special(it) => it.check(),)+
                    Self::Own(_) => Ok(()),
                }
            }

            fn inherit(&mut self, old: Self) {
                match (self, old) {
                    $((Self::$behaviour(new), Self::$behaviour(old)) => new.inherit(*old),)+
                    _ => {}
                }
            }
        }

        impl Part {
            /// The library's part of this name, with its defaults.
            pub(super) fn named(name: &str) -> Option<Self> {
                let all = [$(Rule::$behaviour(Box::default()),)+ $(Rule::$special($special::default()),)+];
                all.into_iter().find(|it| it.name() == name).map(Self)
            }
        }

        /// A game's behaviour equals no other.
        impl PartialEq for Rule {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$behaviour(a), Self::$behaviour(b)) => a == b,)+
                    $((Self::$special(a), Self::$special(b)) => a == b,)+
                    _ => false,
                }
            }
        }

        impl<B: Behaviour + Clone> From<B> for Part {
            fn from(behaviour: B) -> Self {
                $(if let Some(it) = (&behaviour as &dyn Any).downcast_ref::<$behaviour>() {
                    return Self(Rule::$behaviour(it.clone().into()));
                })+
                Self(Rule::Own(Box::new(behaviour)))
            }
        }

        $(impl From<$special> for Part {
            fn from(it: $special) -> Self {
                Self(Rule::$special(it))
            }
        })+
    };
}

rules!(
    Seek, Arrive, Containment, Wander, Leader, Flee, Pursue, Evade, Hide, Interpose, FollowPath,
    Vicsek, Formation, Flow, Navigate;
    Flocking = "flock", Avoid = "avoid", Queue = "queue", Orca = "orca"
);

impl Part {
    /// With this as its other kind, if it can have one.
    pub(super) fn aimed_at(mut self, other: Option<KindId>) -> Self {
        match &mut self.0 {
            Rule::Arrive(it) => it.other = other,
            Rule::Evade(it) => it.other = other,
            Rule::Flee(it) => it.other = other,
            Rule::Flow(it) => it.other = other,
            Rule::Formation(it) => it.other = other,
            Rule::Hide(it) => it.other = other,
            Rule::Interpose(it) => it.other = other,
            Rule::Leader(it) => it.other = other,
            Rule::Navigate(it) => it.other = other,
            Rule::Pursue(it) => it.other = other,
            Rule::Seek(it) => it.other = other,
            _ => {}
        }
        self
    }
}

impl Rule {
    pub fn traits(&self, scale: &Scale) -> Traits {
        match self {
            Self::Flocking(_) => Traits {
                is_relative: true,
                edges: EdgeAvoidance::EdgesAndFence,
                ..Traits::default()
            },
            _ => {
                let traits = self.behaviour().map_or_else(Traits::default, |it| it.traits(scale));
                Traits { separation: traits.separation.filter(|it| it.separation > 0.0), ..traits }
            }
        }
    }

    /// `None` for a part that desires something, and otherwise when it corrects the others.
    pub fn correction_order(&self) -> Option<u8> {
        match self {
            Self::Avoid(_) => Some(0),
            Self::Queue(_) => Some(1),
            Self::Orca(_) => Some(2),
            _ => None,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
