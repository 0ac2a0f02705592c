//! The scene's presets, and what the examples say of each.

use crate::scenes::{Preset, basic, preset};

const BASICS: &str = "Steering";
const FLOCKS: &str = "Flocks";
const OBSTACLES: &str = "Obstacles and paths";
const CHASING: &str = "Chasing and hiding";
const CROWDS: &str = "Crowds";
const DECIDING: &str = "Sensing and deciding";

pub const PRESETS: &[Preset] = &[
    basic!(
        "steering",
        "default",
        BASICS,
        "Flock with no tuning",
        "Every parameter at its default. A scenario file starts from this."
    ),
    basic!(
        "steering",
        "original",
        BASICS,
        "The C++ demo",
        "The program that keys 1 to 6 follow, with its quirks."
    ),
    basic!(
        "steering",
        "swarm",
        FLOCKS,
        "Swarm",
        "100,000 vehicles condense into flocks. The colour shows the heading."
    ),
    basic!(
        "steering",
        "showcase",
        BASICS,
        "Seven behaviours",
        "Seek, arrive, flock and the rest, on the keys 1 to 7."
    ),
    preset!(
        "steering",
        "avoid",
        OBSTACLES,
        "Avoiding obstacles",
        "A crowd chases the target, and steers round what is in its way."
    ),
    preset!(
        "steering",
        "path",
        OBSTACLES,
        "Following a path",
        "Each chases a point just ahead, and slows down for the bends."
    ),
    preset!(
        "steering",
        "pursue",
        CHASING,
        "Pursuing and seeking",
        "Both are slower than the hare. One trails it, and one cuts it off."
    ),
    preset!(
        "steering",
        "evade",
        CHASING,
        "Evading a threat",
        "The crowd parts ahead of it, where it is about to be."
    ),
    preset!(
        "steering",
        "hide",
        CHASING,
        "Hiding in the shadows",
        "The threat is a lamp, and each keeps cover between them."
    ),
    preset!(
        "steering",
        "interpose",
        CHASING,
        "Bodyguards",
        "Each guard keeps between the target and the nearest wolf."
    ),
    preset!(
        "steering",
        "view-angle",
        FLOCKS,
        "A narrow view",
        "Birds that see only ahead follow one another in lines."
    ),
    preset!(
        "steering",
        "hawks",
        CHASING,
        "Hawks and starlings",
        "Each hawk pursues the nearest bird, and the flocks split round it."
    ),
    preset!(
        "steering",
        "priority",
        OBSTACLES,
        "Mixing by priority",
        "One behaviour acts at a time: avoid, or else evade, or else flock."
    ),
    preset!(
        "steering",
        "budget",
        OBSTACLES,
        "Mixing by budget",
        "All three act at once, and each gets the force that is left."
    ),
    preset!(
        "steering",
        "army",
        CROWDS,
        "Command an army",
        "Each finds a route for its size, goes round queues, and takes its turn."
    ),
    preset!(
        "steering",
        "circle",
        CROWDS,
        "Crossing a circle",
        "All head for the far side, and none touches another (ORCA)."
    ),
    preset!(
        "steering",
        "corridor",
        CROWDS,
        "Meeting in a corridor",
        "Two streams meet head on, and sort themselves into lanes."
    ),
    preset!(
        "steering",
        "door",
        CROWDS,
        "Leaving by one door",
        "A room empties, and each waits for the one in front."
    ),
    preset!(
        "steering",
        "maze",
        CROWDS,
        "Through a maze",
        "One field of arrows leads the whole crowd to the target."
    ),
    preset!(
        "steering",
        "rooms",
        OBSTACLES,
        "Shortest routes",
        "Each takes the shortest way that its body fits through."
    ),
    preset!(
        "steering",
        "formation",
        OBSTACLES,
        "Keeping formation",
        "A wedge follows its leader, and closes up after each obstacle."
    ),
    preset!(
        "steering",
        "vicsek",
        FLOCKS,
        "Order from noise",
        "Each copies its neighbours’ heading, with an error (Vicsek’s model)."
    ),
    preset!(
        "steering",
        "mill",
        FLOCKS,
        "Milling",
        "With a blind spot and weak alignment, they circle an empty core."
    ),
    preset!(
        "steering",
        "stealth",
        DECIDING,
        "Stealth",
        "Guards patrol, chase and search, by a state machine. You are the thief."
    ),
    preset!(
        "steering",
        "stealth-tree",
        DECIDING,
        "Stealth, with a tree",
        "The same guards, as a behaviour tree."
    ),
    preset!(
        "steering",
        "stealth-network",
        DECIDING,
        "Stealth, with a planner",
        "The same guards, as a task network."
    ),
    preset!(
        "steering",
        "meadow",
        DECIDING,
        "Needs and utility",
        "Each hare weighs hunger, thirst and sleep, until it senses the fox."
    ),
];
