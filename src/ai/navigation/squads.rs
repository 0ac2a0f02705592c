//! The agents that share a goal, and how much room they take.

use std::collections::{BTreeMap, HashMap};

use super::course::Access;
use super::journey::{Journey, Phase, Place, Traveller};
use super::spots::{Member, Site};
use crate::world::World;

/// The share of its disc that a squad at rest covers.
const DENSITY: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default)]
pub struct Squad {
    pub count: u32,
    /// Whether any of it has come to rest.
    pub has_rested: bool,
    /// The sum of the squared radii.
    squares: f32,
}

impl Squad {
    /// Of the disc that holds them all.
    pub fn radius(&self) -> f32 {
        (self.squares / DENSITY).sqrt()
    }
}

/// It follows from the journeys, and is worked out in each step.
pub struct Squads {
    /// The first is empty, and is that of every agent with no goal.
    all: Vec<Squad>,
    /// By an agent's number.
    mates: Vec<Mate>,
}

#[derive(Clone, Copy, Default)]
pub struct Mate {
    squad: u32,
    pub has_rested: bool,
    pub has_spilled: bool,
}

impl Squads {
    pub fn new(travellers: &[Option<Traveller>], journeys: &[Option<Journey>]) -> Self {
        let (mut all, mut indexes, mut last) = (vec![Squad::default()], HashMap::new(), None);
        let mates = travellers.iter().zip(journeys).map(|(traveller, journey)| {
            let Some(Traveller { goal: Some(goal), radius, navigates: true, .. }) = *traveller
            else {
                return Mate::default();
            };
            // Those that cannot get there gather somewhere else.
            let key = (
                goal.to_array().map(f32::to_bits),
                journey.as_ref().is_none_or(|it| it.access == Access::Open),
            );
            let squad = match last {
                Some((last_key, squad)) if last_key == key => squad,
                _ => *indexes.entry(key).or_insert_with(|| {
                    all.push(Squad::default());
                    all.len() as u32 - 1
                }),
            };
            last = Some((key, squad));
            let journey = journey.as_ref().filter(|it| it.goal == Some(goal));
            let has_rested = journey.is_some_and(|it| it.phase != Phase::Travelling);
            let it = &mut all[squad as usize];
            *it = Squad {
                count: it.count + 1,
                has_rested: it.has_rested || has_rested,
                squares: it.squares + radius * radius,
            };
            Mate { squad, has_rested, has_spilled: journey.is_some_and(|it| it.has_spilled) }
        });
        Self { mates: mates.collect(), all }
    }

    #[inline]
    pub fn of(&self, number: u32) -> &Squad {
        &self.all[self.mates[number as usize].squad as usize]
    }

    /// `other`, if it is of the same squad as the agent with this `number`.
    #[inline]
    pub fn mate(&self, number: u32, other: u32) -> Option<Mate> {
        let own = self.mates[number as usize].squad;
        self.mates.get(other as usize).copied().filter(|it| it.squad == own && own != 0)
    }

    /// Gives spots to each squad of which one has come near its goal. `busy` has the numbers of those.
    pub fn share_out_spots(&self, busy: &[u32], journeys: &mut [Option<Journey>], world: &World) {
        let mut firsts = BTreeMap::new();
        for number in busy.iter().map(|&it| it as usize) {
            let (journey, mate) = (&journeys[number], self.mates[number]);
            if let Some(journey) = journey.as_ref().filter(|it| it.place == Place::Wanted) {
                let first = firsts.entry(mate.squad).or_insert((journey.left, number));
                *first = if journey.left < first.0 { (journey.left, number) } else { *first };
            }
        }
        if firsts.is_empty() {
            return;
        }
        let is_waiting = |&number: &usize| firsts.contains_key(&self.mates[number].squad);
        let mut numbers = Vec::from_iter((0..journeys.len()).filter(is_waiting));
        numbers.sort_by_key(|&it| self.mates[it].squad);
        for numbers in numbers.chunk_by(|&a, &b| self.mates[a].squad == self.mates[b].squad) {
            let squad = self.mates[numbers[0]].squad;
            self.share_out(squad, firsts[&squad].1, numbers, journeys, world);
        }
    }

    fn share_out(
        &self,
        squad: u32,
        first: usize,
        numbers: &[usize],
        journeys: &mut [Option<Journey>],
        world: &World,
    ) {
        let all = || numbers.iter().filter_map(|&it| Some((it as u32, journeys[it].as_ref()?)));
        let Some(first) = &journeys[first] else { return };
        let (goal, space, radius) = (first.end, world.space(), self.all[squad as usize].radius());
        let offset = |it: &Journey| space.offset(goal, space.place(it.at));
        let crossings = first.course.iter().flat_map(|it| &it.crossings);
        let body = all().map(|(_, it)| it.radius).fold(f32::MAX, f32::min);
        // A goal in a doorway has room on both sides.
        let passages = crossings
            .map(|it| it.passage)
            .filter(|it| it.0.gap(goal) > body * 2.0 && it.width() < radius * 2.0)
            .collect();
        let site = Site { goal, radius, body, entry: offset(first), passages, world };
        let member = |(number, it): (u32, &Journey)| Member {
            number,
            offset: offset(it),
            left: it.left.max(offset(it).length()),
        };
        // Those that join a squad which has its spots push in among it.
        let is_new = all().all(|(_, it)| it.room == 0.0);
        let spots = if is_new && first.access == Access::Open {
            site.share_out(all().map(member).collect())
        } else {
            Vec::new()
        };
        let rooms = spots.iter().map(|it| it.1.length()).chain(all().map(|(_, it)| it.room));
        let room = rooms.fold(radius, f32::max);
        for &number in numbers {
            if let Some(journey) = &mut journeys[number] {
                journey.room = room;
                journey.place = if matches!(journey.place, Place::Spot(_)) {
                    journey.place
                } else {
                    Place::Anywhere
                };
            }
        }
        for (number, spot) in spots {
            journeys[number as usize].iter_mut().for_each(|it| it.place = Place::Spot(spot));
        }
    }
}
