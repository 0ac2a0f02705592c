//! The words of a simulation's rules, as the manual gives them.

/// How each action of a simulation's rules is written, and what it does.
pub const ACTIONS: [(&str, &str); 13] = [
    (
        "BEHAVIOUR [AIM]",
        "Steers by that behaviour, as in `pursue thief` or `wander`. Those of one step are blended. With no aim, it uses the target.",
    ),
    ("wait [SECONDS]", "Stands still. It is done after so long."),
    ("face AIM", "Turns on the spot. It is done once it faces that."),
    ("look_around", "Turns on the spot. It is done after a full circle."),
    ("catch GROUP", "Is done once it touches one of them, which is then put back where it began."),
    (
        "call GROUP [to AIM]",
        "Tells those in earshot a place, which is by default its own. A call carries three times as far as running.",
    ),
    ("forget MEMORY", "Drops a memory. A group stands for all that it has sensed of it."),
    ("speed SHARE", "From now on its top speed is this share of its group's."),
    ("set COUNTER NUMBER", "Gives a counter that value."),
    ("add COUNTER NUMBER", "Adds that to it."),
    ("add COUNTER NUMBER per second", "Goes on adding at that rate."),
    ("signal NAME", "Makes an event, for a game to act on."),
    ("drive", "Goes the way that the player pushes, which in the window is by W, A, S and D."),
];

/// The same of each condition that is true or false.
pub const FLAGS: [(&str, &str); 13] = [
    ("sees GROUP", "One of them is in its cone, with no solid between."),
    ("hears GROUP", "One of them moves within earshot. One that stands still is silent."),
    ("called", "Another has just called to it."),
    ("remembers MEMORY", "It has that memory. A group stands for any of it."),
    ("touches GROUP", "One of them is near enough to catch."),
    ("arrived", "It has come to where it was going."),
    ("blocked", "It navigates, and has got as near as it can."),
    ("done", "The last of its actions is done."),
    ("caught", "It has just caught one."),
    ("was_caught", "It has just been caught."),
    ("has_input", "The player is pushing."),
    ("chance SHARE", "A draw falls within that share. It is drawn afresh in each step."),
    ("chance SHARE per second", "The same, with that chance in a whole second."),
];

/// The same of each number.
pub const NUMBERS: [(&str, &str); 7] = [
    ("distance AIM", "How far off that is, in a straight line. It is endless if there is none."),
    ("count GROUP", "How many of them it sees."),
    ("seconds_in_state", "How long its state, its node or its task has lasted."),
    ("seconds_since MEMORY", "The age of that memory, which is endless if it has none."),
    ("seconds", "The time since rules began."),
    ("speed", "How fast it goes."),
    ("COUNTER", "The value of one of its `counters`."),
];

/// The same of each aim. The four that begin with `last_` are the memories.
pub const AIMS: [(&str, &str); 9] = [
    ("GROUP", "The nearest of them that it sees, or else the nearest, wherever that is."),
    ("last_seen GROUP", "Where it last saw one."),
    ("last_heard GROUP", "Where it last heard one."),
    ("last_sensed GROUP", "The later of those two."),
    ("last_call", "The place that it was last told."),
    ("X, Y", "That point."),
    ("home", "Where it began."),
    ("target", "Its goal, or else the target."),
    ("random", "A point in the open, which is drawn as the action starts."),
];
