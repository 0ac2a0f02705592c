//! What each word of a simulation's rules does.

use steerlab::simulation::{Context, Desire, Event, FollowPath, Shape};
use steerlab::{Agent, Behaviour, Error, Vec2};

use super::{GUARDS, Yard, read};

#[test]
fn a_guard_of_each_form_patrols_chases_searches_and_returns_round_a_wall() {
    for text in GUARDS {
        let mut yard = Yard::new([18.0, 0.0]);
        yard.sim.add_shape(Shape::wall([7.0, -20.0], [7.0, -1.5])).unwrap();
        let path =
            FollowPath::new([[0.0, 0.0], [5.0, 0.0], [5.0, -12.0], [0.0, -12.0]]).is_closed(true);
        yard.sim.steer(yard.guard.kind(), path).unwrap();
        yard.give(yard.guard, &read(text).unwrap());
        assert_eq!(yard.run(1.5), ["Patrol to Chase"], "{text}");
        yard.sim.update(yard.thief, |it| it.position = Vec2::new(-25.0, 15.0)).unwrap();
        assert_eq!(yard.run(3.5)[0], "Chase to Search", "{text}");
        assert!(yard.doing(yard.guard) == "Patrol" && yard.at(yard.guard).x > 12.0, "{text}");

        // From here the nearest part of its path is behind the wall.
        yard.give_tree(yard.guard, "navigate 12, -10");
        yard.sim.remove(yard.thief).unwrap();
        yard.run(6.0);
        yard.give_tree(yard.guard, "path");
        yard.run(8.0);
        assert!(yard.at(yard.guard).x < 6.0, "{text}");
    }
}

#[test]
fn a_pursuer_keeps_a_quarry_that_crosses_in_its_cone() {
    let mut yard = Yard::new([7.0, 6.0]);
    yard.sim.set_max_speed(yard.thief, 4.8).unwrap();
    yard.give_tree(yard.thief, "seek 7, -19");
    yard.give_tree(yard.guard, "selector\n Chase: while sees thief\n  pursue thief\n Lost: wait");
    assert_eq!(yard.run(3.0), [""; 0]);
}

#[test]
fn one_that_is_caught_goes_back_to_where_it_began_and_is_safe_for_a_while() {
    let mut yard = Yard::new([3.0, 0.0]);
    yard.give_tree(yard.guard, "navigate thief and catch thief");
    let thief =
        "counters.lives = 9\ntree = '''\nselector\n while was_caught\n  add lives -1\n wait'''";
    yard.give(yard.thief, &read(thief).unwrap());
    yard.run(3.5);
    let catches =
        yard.events.iter().filter(|&&it| it == Event::Caught(yard.guard, yard.thief)).count();
    assert_eq!((catches, yard.sim.counter(yard.thief, "lives")), (2, Some(7.0)));

    let mut yard = Yard::new([0.9, 0.0]);
    yard.sim.add_shape(Shape::wall([0.45, -5.0], [0.45, 5.0])).unwrap();
    yard.give_tree(yard.guard, "catch thief");
    yard.run(1.0);
    assert_eq!(yard.events, []);
}

#[test]
fn a_call_brings_those_in_earshot_and_not_the_caller() {
    let mut yard = Yard::new([8.0, 0.0]);
    let [near, far] = [-15.0, -20.0].map(|x| yard.sim.spawn(yard.guard.kind(), [x, 0.0]).unwrap());
    let tree = "selector\n while remembers last_call\n  navigate last_call\n while seconds < 0.1 and sees thief\n  call guard to 0, 12\n wait";
    yard.give_tree(yard.guard, tree);
    yard.run(8.0);
    assert!(yard.at(near).distance(Vec2::Y * 12.0) < 0.5, "{}", yard.at(near));
    assert_eq!([yard.at(yard.guard), yard.at(far)], [Vec2::ZERO, Vec2::X * -20.0]);
}

#[test]
fn it_turns_on_the_spot_goes_at_a_share_of_its_speed_and_fails_to_go_where_there_is_no_way() {
    let mut yard = Yard::new([0.0, 9.0]);
    yard.sim.add_shape(Shape::wall([20.0, -20.0], [20.0, 20.0])).unwrap();
    yard.give_tree(
        yard.guard,
        "sequence\n face thief\n look_around\n speed 0.5\n invert\n  navigate 25, 0\n Stuck: wait",
    );
    assert_eq!(yard.run(3.0), ["face thief to look_around"]);
    assert_eq!(yard.at(yard.guard), Vec2::ZERO);
    yard.run(3.0);
    assert!((yard.sim.agent(yard.guard).unwrap().velocity.length() - 2.5).abs() < 1e-3);
    yard.run(8.0);
    assert!(yard.doing(yard.guard) == "Stuck" && yard.at(yard.guard).x > 19.0);
    yard.sim.clear_rules(yard.guard.kind()).unwrap();
    yard.sim.send(yard.guard.kind(), [-20.0, 0.0]).unwrap();
    yard.run(2.0);
    assert!(yard.sim.agent(yard.guard).unwrap().velocity.length() > 4.9);
}

#[test]
fn a_chance_per_second_comes_up_as_often_as_it_says_and_each_agent_draws_for_itself() {
    let mut yard = Yard::new([0.0, 9.0]);
    yard.sim.scatter(yard.guard.kind(), 1999, Default::default()).unwrap();
    let text = "states = [{ name = 'A' }, { name = 'B' }]\ntransitions = [{ from = 'A', when = 'chance 30% per second', to = 'B' }]";
    yard.give(yard.guard, &read(text).unwrap());
    yard.run(1.0);
    assert!((540..660).contains(&yard.events.len()), "{}", yard.events.len());
}

#[test]
fn a_plan_counts_on_effects_and_a_task_that_is_done_has_them() {
    let mut yard = Yard::new([0.0, 9.0]);
    let text = "counters.ammo = 0
        tasks = [
            { name = 'Fight' },
            { name = 'Shoot', needs = 'ammo > 0', do = ['signal bang', 'wait 0'], effects = 'ammo -= 1' },
            { name = 'Reload', do = 'wait 1', effects = 'ammo = 2' },
        ]
        methods = [{ task = 'Fight', do = 'Shoot' }, { task = 'Fight', do = ['Reload', 'Fight'] }]";
    yard.give(yard.guard, &read(text).unwrap());
    yard.run(2.5);
    let rules = yard.sim.rules(yard.guard.kind()).unwrap();
    let signals = yard.events.iter().filter_map(|&it| {
        if let Event::Signalled(_, it) = it { Some(rules.action(it)) } else { None }
    });
    assert_eq!(Vec::from_iter(signals), ["signal bang"; 4]);
}

#[derive(Clone, Debug)]
struct Drift;

impl Behaviour for Drift {
    fn desire(&self, _: &Agent, _: &Context) -> Option<Desire> {
        Some(Desire::new(Vec2::Y))
    }
}

#[test]
fn a_game_gives_rules_its_own_behaviours_numbers_and_input() {
    let mut yard = Yard::new([0.0, 9.0]);
    yard.sim.steer(yard.guard.kind(), Drift).unwrap();
    let text =
        "counters.health = 100\ntree = '''\nselector\n while health < 30\n  drift\n drive'''";
    yard.give(yard.guard, &read(text).unwrap());
    yard.sim.set_input(yard.guard.kind(), [-3.0, 0.0]).unwrap();
    let velocity = |yard: &mut Yard| {
        yard.run(1.0);
        yard.sim.agent(yard.guard).unwrap().velocity.round()
    };
    assert_eq!(velocity(&mut yard), Vec2::X * -5.0);
    yard.sim.set_counter(yard.guard, "health", 10.0).unwrap();
    assert_eq!(velocity(&mut yard), Vec2::Y);
    assert_eq!(yard.sim.set_counter(yard.guard, "mana", 1.0), Err(Error::NoSuchCounter));
    assert!(yard.sim.set_counter(yard.guard, "health", f64::NAN).is_err());

    // New rules keep the counter, and an agent that takes a removed one's index does not.
    yard.give(yard.guard, &read(&text.replace("30", "20")).unwrap());
    assert_eq!(yard.sim.counter(yard.guard, "health"), Some(10.0));
    yard.sim.remove(yard.guard).unwrap();
    let new = yard.sim.spawn(yard.guard.kind(), [0.0, 0.0]).unwrap();
    assert_eq!((new.index(), yard.sim.counter(new, "health")), (0, Some(100.0)));
}
