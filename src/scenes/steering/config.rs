//! All that sets the scene up: its parameters, and each group's own values of them.

use std::any::Any;
use std::sync::Arc;

use steerlab::rules::{Mistake, Rules};
use steerlab::{Kind, Simulation};

use super::Steering;
use super::level::{self, LEVEL};
use super::mix::Mix;
use super::params::SteeringParams;
use super::ranges::{IN_RANGE, MAX_VEHICLES};
use crate::model::frame::Colour;
use crate::model::frame::palette::{CORAL, GOLD, LILAC, MINT, SKY};
use crate::model::params::{Allowed, Change, Declaration, GROUPS, Parameters, Value, parameters};
use crate::model::rules::{Manual, RuleSet};
use crate::scenes::{COUNT, Editable, Scene, SceneConfig, Setup, Start};
use crate::text::names;
use crate::text::numbers::grouped;

const MAX_GROUPS: usize = 64;
/// The value of `other` that names no group.
const NO_OTHER: &str = "target";
const AUTOMATIC_COLOURS: [Colour; 7] =
    [SKY, CORAL, GOLD, MINT, LILAC, Colour::hex(0xffa14f), Colour::hex(0xff85c8)];
/// The keys, or their beginnings, that describe the world and not vehicles, beside those of the level.
const SCENE_WIDE: [&str; 8] = [
    "orders",
    "world.size",
    "world.aspect",
    "world.room",
    "world.edge",
    "world.solid",
    "target_",
    "tour_",
];

/// The scene's own values of these decide an automatic `world.size`.
const SIZE_THE_WORLD: [&str; 3] = ["flock.radius", "vehicle_radius", "max_speed"];

parameters! {
    pub struct GroupParams {
        /// The group that this one pursues, evades, hides from or follows, in place of the target.
        /// Each vehicle takes the nearest of it.
        "other" => other: String = NO_OTHER.into(), Allowed::Name, "", Live;
        /// The colour of its vehicles. The automatic one depends on the group's place in the file.
        "colour" => colour: String = "auto".into(), Allowed::Colour(&["auto", "heading"]), "", Live;
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// In the order in which they were first set.
    own: Vec<Change>,
    identity: GroupParams,
}

impl Group {
    pub fn has_own(&self, key: &str) -> bool {
        self.own.iter().any(|change| change.declaration().key == key)
    }
}

#[derive(Clone, Debug)]
pub struct SteeringConfig {
    /// What a group has where it has no value of its own. With no groups, they describe one crowd.
    pub params: SteeringParams,
    pub groups: Vec<Group>,
    pub rules: RuleSet,
}

impl Default for SteeringConfig {
    fn default() -> Self {
        let mut params = SteeringParams::default();
        params.follow_scale();
        Self { params, groups: Vec::new(), rules: RuleSet::default() }
    }
}

impl SteeringConfig {
    /// `None` for the parameters of another scene.
    pub fn of(config: &dyn SceneConfig) -> Option<&Self> {
        (config as &dyn Any).downcast_ref()
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        names::position(name, self.groups())
    }

    /// The parameters of each population: of each group, or else of the one crowd.
    pub fn populations(&self) -> Vec<SteeringParams> {
        match self.groups[..] {
            [] => vec![self.params.clone()],
            _ => self.groups.iter().map(|group| self.params_of(group)).collect(),
        }
    }

    fn params_of(&self, group: &Group) -> SteeringParams {
        let mut params = self.params.clone();
        let is_inherited = |it: &&Change| self.params.declaration(it.declaration().key).is_some();
        group.own.iter().filter(is_inherited).for_each(|change| params.apply(change));
        params.follow_scale();
        params
    }

    pub fn total_count(&self) -> u64 {
        self.populations().iter().map(|params| u64::from(params.count)).sum()
    }

    /// Worked out when a run starts, and fixed from then on.
    pub fn space(&self) -> steerlab::Space {
        self.params.space(self.total_count())
    }

    /// All that is solid, with the doors as they now are.
    pub fn world(&self) -> steerlab::world::World {
        level::world(&self.params, self.space())
    }

    /// The index of the group that the population at `index` steers by.
    pub fn other_of(&self, index: usize) -> Option<usize> {
        self.index_of(&self.groups.get(index)?.identity.other)
    }

    /// `None` for a population that is coloured by heading.
    pub fn colour_of(&self, index: usize) -> Option<Colour> {
        match &self.groups.get(index)?.identity.colour[..] {
            "heading" => None,
            "auto" => Some(AUTOMATIC_COLOURS[index % AUTOMATIC_COLOURS.len()]),
            css => csscolorparser::parse(css).ok().map(|it| Colour::rgb(it.r, it.g, it.b)),
        }
    }

    /// The group whose behaviour the number keys set. It is `None`, for the scene's own, unless
    /// every group overrides that.
    pub fn keyed_group(&self) -> Option<&str> {
        let are_all_own = self.groups.iter().all(|group| group.has_own("behaviour"));
        self.groups.first().filter(|_| are_all_own).map(|group| &group.name[..])
    }

    /// The behaviours that those keys change.
    pub fn keyed_mix(&self) -> Mix {
        self.keyed_group().map_or(self.params.behaviour, |_| self.populations()[0].behaviour)
    }

    /// Splits `groups.NAME.KEY`. `None` for any other key.
    fn split(key: &str) -> Option<(&str, &str)> {
        let (first, rest) = key.split_once('.')?;
        (names::fold(first) == GROUPS).then(|| rest.split_once('.').unwrap_or((rest, "")))
    }

    fn group_change(&self, name: &str, key: &str, value: &Value) -> Result<Change, String> {
        let typed = Allowed::Name.validate(&name.into());
        let typed = typed.as_ref().and_then(Value::as_str).filter(|it| names::fold(it) != NO_OTHER);
        let Some(name) = typed else {
            let (allowed, name) = (Allowed::Name, names::shorten(name));
            return Err(format!(
                "a group must have {allowed}, other than `{NO_OTHER}`, not `{name}`"
            ));
        };
        let name = self.index_of(name).map_or(name, |it| &self.groups[it].name);
        let declarations = self.group_declarations();
        let keys = || declarations.iter().map(|declaration| declaration.key);
        if let Some(index) = names::position(key, keys()) {
            return declarations[index].change(Some(name), value);
        }
        let scene_keys = self.declarations().iter().map(|declaration| declaration.key);
        let shown = names::shorten(key);
        Err(match names::position(key, scene_keys) {
            _ if key.is_empty() => {
                format!("`{GROUPS}.{name}` needs a parameter, as in {GROUPS}.{name}.count")
            }
            Some(_) => format!("`{shown}` is the whole scene's, so a group cannot have its own"),
            None => format!("a group has no parameter `{shown}`{}", names::suggestion(key, keys())),
        })
    }
}

impl Parameters for SteeringConfig {
    fn declarations(&self) -> &'static [Declaration] {
        self.params.declarations()
    }

    fn get(&self, declaration: &Declaration) -> Value {
        self.params.get(declaration)
    }

    fn quantity(&self, key: &str) -> Option<f64> {
        match Self::split(key) {
            Some((name, key)) => self.params_of(&self.groups[self.index_of(name)?]).quantity(key),
            None => self.params.quantity(key),
        }
    }

    fn apply(&mut self, change: &Change) {
        let Some(name) = change.group() else {
            self.params.apply(change);
            return self.params.follow_scale();
        };
        let index = self.index_of(name).unwrap_or_else(|| {
            let identity = GroupParams::default();
            self.groups.push(Group { name: name.into(), own: Vec::new(), identity });
            self.groups.len() - 1
        });
        let Group { name, own, identity } = &mut self.groups[index];
        if identity.declaration(change.declaration().key).is_some() {
            identity.apply(change);
        }
        let change = change.clone().for_group(name);
        match own.iter_mut().find(|earlier| earlier.has_same_key(&change)) {
            Some(earlier) => *earlier = change,
            None => own.push(change),
        }
    }

    fn setting(&self, key: &str) -> Option<Change> {
        let Some((name, key)) = Self::split(key) else { return self.params.setting(key) };
        let group = &self.groups[self.index_of(name)?];
        let own = group.own.iter().find(|change| change.declaration().key == key).cloned();
        let setting =
            own.or_else(|| group.identity.setting(key)).or_else(|| self.params.setting(key));
        setting.map(|change| change.for_group(&group.name))
    }

    fn change(&self, key: &str, value: &Value) -> Result<Change, String> {
        match Self::split(key) {
            Some((name, key)) => self.group_change(name, key, value),
            None => self.params.change(key, value),
        }
    }

    fn groups(&self) -> Vec<&str> {
        self.groups.iter().map(|group| &group.name[..]).collect()
    }

    fn group_declarations(&self) -> Vec<&'static Declaration> {
        let is_own =
            |it: &&Declaration| !SCENE_WIDE.iter().chain(&LEVEL).any(|key| it.key.starts_with(key));
        let (count, rest) = self.declarations().split_at(1);
        count
            .iter()
            .chain(GroupParams::default().declarations())
            .chain(rest)
            .filter(is_own)
            .collect()
    }

    fn check_used(&self, key: &str) -> Result<(), String> {
        let sizes_world = self.params.world_size == 0.0 && SIZE_THE_WORLD.contains(&key);
        if self.groups.is_empty() || sizes_world || self.groups.iter().any(|it| !it.has_own(key)) {
            return Ok(());
        }
        let keys =
            Vec::from_iter(self.groups.iter().map(|it| format!("{GROUPS}.{}.{key}", it.name)));
        let keys = names::cut(&keys.join(" or "), 200);
        Err(format!("`{key}` would have no effect, since every group has its own; set {keys}"))
    }

    fn group_settings(&self) -> Vec<Change> {
        self.groups.iter().flat_map(|group| group.own.iter().cloned()).collect()
    }
}

impl SceneConfig for SteeringConfig {
    fn check(&self) -> Result<(), String> {
        if self.params.world_size == 0.0 && self.params.behaviours.flock.radius.get().is_infinite()
        {
            return Err("`world.size = 0` takes the size from `flock.radius`, which is inf; \
                        give one of them a finite, positive value"
                .into());
        }
        if self.total_count() > MAX_VEHICLES.into() {
            let (total, most) = (grouped(self.total_count()), grouped(MAX_VEHICLES));
            return Err(format!("the groups have {total} vehicles, and may have at most {most}"));
        }
        Ok(())
    }

    fn check_live(&self) -> Result<(), String> {
        if self.groups.len() > MAX_GROUPS {
            return Err(format!("there may be at most {MAX_GROUPS} groups"));
        }
        level::check(&self.params)?;
        let all = self.groups();
        for (index, group @ Group { name, identity, .. }) in self.groups.iter().enumerate() {
            // Or a slip in a group's name would quietly make another.
            if !group.has_own(COUNT) {
                let hint = names::suggestion(name, all.iter().copied().filter(|it| it != name));
                return Err(format!(
                    "the group `{name}`{hint} needs a count: set {GROUPS}.{name}.{COUNT}"
                ));
            }
            let problem = match self.other_of(index) {
                Some(other) if other == index => "a group cannot be its own other".into(),
                None if names::fold(&identity.other) != NO_OTHER => {
                    names::unknown("group", &identity.other, &[&all[..], &[NO_OTHER]].concat())
                }
                _ => continue,
            };
            return Err(format!("`{GROUPS}.{name}.other`: {problem}"));
        }
        Ok(())
    }

    fn counts_of(&self, start: &Start) -> Result<Vec<Change>, String> {
        let (count, total) = (start.vehicles.len(), self.total_count());
        let set = |group: Option<&Group>, count: usize| {
            let key = self.declaration(COUNT).expect(IN_RANGE).key_in(group.map(|it| &it.name[..]));
            self.change(&key, &(count as i64).into())
        };
        let members = |index| start.groups.iter().filter(|&&it| usize::from(it) == index).count();
        match &self.groups[..] {
            [] => Ok(vec![set(None, count)?]),
            groups if !start.groups.is_empty() => {
                (0..).zip(groups).map(|(index, it)| set(Some(it), members(index))).collect()
            }
            _ if total == count as u64 => Ok(Vec::new()),
            [only] => Ok(vec![set(Some(only), count)?]),
            _ => Err(format!(
                "it has {count} vehicles, but the groups' counts add up to {total}; make them agree, or give a start a `group` column"
            )),
        }
    }

    fn rules(&self) -> Option<&RuleSet> {
        Some(&self.rules)
    }

    /// By giving them to a simulation that has the same groups, and no vehicles.
    fn check_rules(&self, rules: &Arc<Rules>) -> Result<(), Mistake> {
        let mut simulation = Simulation::new(self.params.space(1));
        let mut add = || simulation.add_kind(Kind::default()).expect(IN_RANGE);
        let (own, names) = (add(), Vec::from_iter(self.groups().into_iter().map(|it| (it, add()))));
        simulation.set_rules(own, rules, &names)
    }

    fn set_rules(&mut self, rules: RuleSet) {
        self.rules = rules;
    }

    fn rules_manual(&self) -> Option<Manual> {
        Some(super::deciding::manual())
    }

    fn heeds_number_keys(&self) -> bool {
        let mut keyed = self.groups.iter().filter(|it| {
            self.keyed_group().map_or(!it.has_own("behaviour"), |name| name == it.name)
        });
        self.groups.is_empty() || keyed.any(|it| self.rules.of(&it.name).is_none())
    }

    fn act_as_original(&mut self) {
        self.params.has_original_target = true;
    }

    fn unlike_original(&self, _: &dyn SceneConfig) -> String {
        match &Vec::from_iter(self.params.behaviours())[..] {
            [(_, only)] => only.unlike_original(),
            _ => "The original cannot mix behaviours, so each side adds up its own rules for them.",
        }
        .into()
    }

    fn editable(&self) -> Option<&dyn Editable> {
        Some(self)
    }

    fn gpu_lacks(&self) -> Option<String> {
        let SteeringParams { behaviour, is_solid, orders, turn_rate, .. } = &self.params;
        match behaviour.iter().find(|it| it.digit().is_none()) {
            _ if !self.groups.is_empty() => Some("groups".into()),
            _ if !orders.is_empty() => Some("`orders`".into()),
            _ if *turn_rate > 0.0 => Some("`turn_rate`".into()),
            Some(unkeyed) => Some(format!("the behaviour `{}`", unkeyed.word())),
            None => {
                (*is_solid && self.params.has_solids()).then(|| "solid obstacles or walls".into())
            }
        }
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene> {
        Box::new(Steering::new(self, setup))
    }
}
