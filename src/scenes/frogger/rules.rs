//! The words of the frog's rules.

use crate::model::rules::{WordCondition, words};

words! {
    /// The simple tasks.
    pub enum Action {
        /// Eats the fly. Needs `fly_in_reach` and `room_in_belly`.
        HandleFly = "HandleFly",
        /// Leaps out of danger. Needs `can_leap`.
        DigestFly = "DigestFly",
        /// Takes a safe hop back or sideways. Needs `rested` and `safer_hop`.
        Retreat = "Retreat",
        /// Hops forward once that is safe, and until then waits or side-steps. Needs `rested`.
        MoveForward = "MoveForward",
        /// Waits until it can hop again. Needs `not rested`.
        CoolDown = "CoolDown",
        /// Waits and side-steps, where that is safe, until the fly is in reach. Needs `room_in_belly`.
        ChaseFly = "ChaseFly",
        /// Hops forward, safe or not. Needs `rested`.
        HopForward = "HopForward",
        /// The same, back.
        HopBack = "HopBack",
        /// The same, to the left.
        HopLeft = "HopLeft",
        /// The same, to the right.
        HopRight = "HopRight",
        /// Leaps, in danger or not. Needs `fly_in_belly` and `leaps_allowed`.
        Leap = "Leap",
        /// Waits for one tick.
        Wait = "Wait",
    }
}

words! {
    /// What a condition asks about.
    pub enum Percept {
        /// The frog is short of the row that the task ends on.
        LaneLeft = "lane_left" ["lane left", "across"],
        /// The fly is near enough to eat.
        FlyInReach = "fly_in_reach" ["fly in reach", "out of reach"],
        /// It can hold another fly.
        RoomInBelly = "room_in_belly" ["room in belly", "belly full"],
        /// It holds a fly.
        FlyInBelly = "fly_in_belly" ["fly in belly", "belly empty"],
        /// It is safe neither to go forward nor to wait.
        InDanger = "in_danger" ["in danger", "no danger"],
        /// frog.leaps is on.
        LeapsAllowed = "leaps_allowed" ["leaps on", "leaps off"],
        /// It is in danger, and a leap is safe.
        PlaceToLand = "place_to_land" ["a gap to land in", "no landing"],
        /// `fly_in_belly`, `leaps_allowed` and `place_to_land` all hold.
        CanLeap = "can_leap" ["can leap", "cannot leap"],
        /// It is in danger, and a hop back or sideways is safe.
        SaferHop = "safer_hop" ["a safer hop", "no safer hop"],
        /// It has cooled down from its last hop.
        Rested = "rested" ["rested", "cooling"],
        /// It is on a row with no cars.
        OnSidewalk = "on_sidewalk" ["on a sidewalk", "in a lane"],
        /// A hop forward is safe.
        SafeAhead = "safe_ahead" ["safe ahead", "unsafe ahead"],
        /// A wait is safe.
        SafeHere = "safe_here" ["safe here", "unsafe here"],
        /// Its row, from 0 to 10.
        Row = "row",
        /// The flies that it holds.
        Flies = "flies",
        /// The whole seconds since the level began.
        Seconds = "seconds",
        /// The ticks for which the cell ahead stays clear of cars. On a sidewalk they are endless.
        GapAhead = "gap_ahead",
        /// The same, for its own cell.
        GapHere = "gap_here",
        /// The same, for the cell behind it.
        GapBehind = "gap_behind",
        /// The whole units to the fly.
        FlyDistance = "fly_distance",
    }
}

words! {
    /// The row that a compound task ends on.
    #[expect(clippy::enum_variant_names, reason = "each is a row")]
    pub enum End {
        /// The task is for reaching the far side.
        LastRow = "last_row",
        /// It is for reaching the next sidewalk, from where it begins.
        NextSidewalkRow = "next_sidewalk",
        /// It is for reaching the next row.
        NextRow = "next_row",
    }
}

impl Percept {
    /// The condition that it is true.
    pub const fn is_true(self) -> WordCondition {
        WordCondition::flag(Self::WORDS, self as usize)
    }
}
