//! Rules as people type them, and their mistakes.

use steerlab::rules::Rules;

use super::{GUARDS, Yard, read};

fn mistake(text: &str) -> String {
    let mut yard = Yard::new([0.0, 9.0]);
    let names = yard.names();
    let given = read(text).and_then(|it| {
        yard.sim.set_rules(yard.guard.kind(), &it, &names).map_err(|it| it.to_string())
    });
    given.expect_err(text)
}

#[test]
fn rules_are_read_back_as_they_are_written() {
    for rules in GUARDS.map(|it| read(it).unwrap()) {
        assert_eq!(Rules::read(&rules.to_value()), Ok(rules));
    }
}

#[test]
fn an_outline_may_be_indented_and_spelled_as_people_do() {
    let end = |outline: &str| {
        let mut yard = Yard::new([9.0, 2.0]);
        yard.give_tree(yard.guard, outline);
        yard.run(3.0);
        yard.at(yard.guard)
    };
    let plain = end(
        "selector\n  while not sees thief\n    wait\n  for 2\n    navigate last_seen thief and navigate -4, 5",
    );
    assert!(plain.length() > 1.0);
    for typed in [
        "\r\n\tSelector:\r\n\t\tWHILE !Sees  Thief # so\r\n\r\n\t\t\twait\r\n\t\tfor 2 s\r\n\t\t\tnavigate to last seen thief AND Navigate [−4, 5]\r\n",
        "- selector\n\u{a0}\u{a0}- Idle: while not sees thief\n\u{a0}\u{a0}\u{a0}\u{a0}- wait\n  - for 2 seconds\n       - navigate last-seen thief && navigate (-4 5)",
    ] {
        assert_eq!(end(typed), plain, "{typed}");
    }
}

#[test]
fn a_mistake_says_where_it_is_and_what_was_meant() {
    for (outline, words) in [
        (
            "selecter\n wait",
            "line 1: an action has no children, and there is no node `selecter` (did you mean `selector`?)",
        ),
        (
            "sequence\n wait\n persue thief",
            "line 3: there is no action `persue` (did you mean `pursue`?)",
        ),
        ("navigate last_sen thief", "did you mean `last_seen`"),
        ("flee theif", "did you mean `thief`"),
        ("if see thief", "did you mean `sees`"),
        ("if sees", "needs the name of a group"),
        ("if distance thief", "must be compared with a number"),
        ("if sees thief > 1", "is true or false"),
        ("if sees thief or called", "there is no `or`"),
        ("if sees thief\n wait", "`if` has no children"),
        ("wander thief", "takes nothing after it"),
        ("seek 1,5 2,5", "a point is two numbers"),
        ("set helth 1", "there is no counter `helth`"),
        ("if chance 30", "a share from 0 to 1"),
        ("sequence\n  repeat\n wait", "line 3: this is not level"),
        ("sequence\n repeat\n wait", "line 2: `repeat` needs lines"),
        ("wait\nwait", "line 2: a tree has one root"),
        ("utility\n wait", "is a `score`"),
        ("for 200 ms\n wait", "a number of seconds"),
        ("-wait", "must begin with a word"),
        ("# nothing", "the tree is empty"),
    ] {
        let said = mistake(&format!("tree = '''\n{outline}'''"));
        assert!(said.contains(words), "{said}");
    }
    for (text, words) in [
        (
            GUARDS[0].replace("to = 'Search'", "to = 'Serch'"),
            "transitions 2, to: there is no state `Serch` (did you mean `Search`?)",
        ),
        (
            GUARDS[2].replace("['Search'", "['Serch'"),
            "methods 2, do 1: there is no task `Serch` (did you mean `Search`?)",
        ),
        (GUARDS[2].replace("needs = 'sees thief'", "effects = 'speed > 1'"), "an effect is like"),
        (format!("tree = 'wait'\n{}", GUARDS[0]), "`tree` does not go with `states`"),
        ("tree = 'wait'\ncounters.health = 'full'".into(), "`health` must be a number"),
    ] {
        assert!(mistake(&text).contains(words), "{}", mistake(&text));
    }
}
