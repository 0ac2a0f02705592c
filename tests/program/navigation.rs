//! `navigate` in the program, and crowds that used to jam. With `--nocapture` they print the manual's figures.

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::{Trace, Vehicle, mean_speed, vehicle};

/// One of tests/data/scenarios, as it ran.
struct Level {
    folder: Folder,
    trace: Trace,
    goals: Vec<Vec2>,
}

impl Level {
    fn run(name: &str, every: u32) -> Self {
        let folder = Folder::with_data(&format!("scenarios/{name}.toml"));
        let file: toml::Table = folder.read(&format!("{name}.toml")).parse().unwrap();
        let rows = file.get("start").and_then(|it| it.as_str()).unwrap_or_default().lines().skip(1);
        let goal = |row: &str| {
            Vec::from_iter(row.split(',').skip(4).take(2).map(|it| it.parse().unwrap()))
        };
        let goals =
            rows.map(goal).filter(|it| !it.is_empty()).map(|it| Vec2::from_slice(&it)).collect();
        let trace = folder
            .trace(&format!("{name}.toml --every {every} --measures m.csv --decisions d.csv"));
        Self { folder, trace, goals }
    }

    fn within(&self, vehicles: &[Vehicle], distance: f32) -> usize {
        vehicles
            .iter()
            .zip(&self.goals)
            .filter(|(it, goal)| it.position.distance(**goal) < distance)
            .count()
    }

    /// The seconds from which so many stay within `distance` of their goals.
    fn seconds_until(&self, count: usize, distance: f32) -> f32 {
        let late =
            self.trace.0.iter().rev().take_while(|(_, all)| self.within(all, distance) >= count);
        late.last().map_or(f32::INFINITY, |(&tick, _)| tick as f32 / 60.0)
    }

    fn measure(&self, name: &str) -> Vec<u32> {
        self.folder.table("m.csv").column(name)
    }

    fn assert_ends_well(&self) {
        assert!(
            ["overlaps", "contacts"].iter().all(|it| self.measure(it).iter().all(|&it| it == 0))
        );
        assert_eq!(mean_speed(self.trace.last()), 0.0);
        assert_eq!(self.measure("arrived").last(), Some(&(self.goals.len() as u32)));
    }
}

#[test]
fn the_army_crosses_sixteen_rooms_while_they_change() {
    let army = Level::run("army", 60);
    let [most, all] = [1980, 2000].map(|it| army.seconds_until(it, 10.0));
    println!("army: 99% by {most} s, all by {all} s");
    assert!(most <= 120.0 && all <= 150.0);
    army.assert_ends_well();
}

#[test]
fn two_crowds_pass_through_one_door_and_each_change_of_state_is_a_decision() {
    let door = Level::run("door", 30);
    let seconds = door.seconds_until(200, 12.0);
    println!("door: all by {seconds} s");
    assert!(seconds <= 120.0);
    door.assert_ends_well();
    let decisions = door.folder.read("d.csv");
    assert_eq!(decisions.matches(" to arrived,").count(), 200);
    for words in [
        "vehicle 7,",
        "moving to waiting",
        "it queues behind vehicle",
        "which has the right of way",
    ] {
        assert!(decisions.contains(words), "{words}");
    }
}

#[test]
fn the_tank_drives_through_idle_soldiers_and_round_the_sentries() {
    let level = Level::run("tank", 1);
    let tank = level.trace.path(96);
    let ticks = tank.iter().rposition(|it| it.position.distance(level.goals[96]) >= 1.0).unwrap();
    println!("tank: {} s, and all back by {} s", ticks as f32 / 60.0, level.seconds_until(99, 0.2));
    assert!(ticks < 20 * 60 && level.within(level.trace.last(), 0.2) == 99);
    assert!(
        [97, 98].iter().all(|&id| level
            .trace
            .path(id)
            .iter()
            .all(|it| it.position == level.goals[id]))
    );
    let moving =
        tank.array_windows().filter(|[a, b]| a.velocity.length().min(b.velocity.length()) > 0.0);
    assert!(
        moving.clone().count() > 400
            && moving
                .map(|[a, b]| a.velocity.angle_to(b.velocity))
                .all(|it| it.abs().to_degrees() < 1.51)
    );
    level.assert_ends_well();
}

#[test]
fn under_orca_two_take_turns_in_a_lane_and_a_packed_block_of_goals_is_filled() {
    let lane = Level::run("single_lane", 60);
    assert_eq!(lane.within(lane.trace.last(), 15.0), 2);
    let packed = Level::run("packed_goals", 60);
    println!("packed_goals: {} s", packed.seconds_until(81, 10.0));
    assert!(
        packed.within(packed.trace.last(), 10.0) == 81 && mean_speed(packed.trace.last()) < 0.1
    );
}

#[test]
fn one_that_has_arrived_is_not_carried_off_by_a_crowd_that_passes() {
    let level = Level::run("guard_shoved", 1);
    let carried = level.trace.path(0).iter().map(|it| it.position.length()).fold(0.0, f32::max);
    println!("guard_shoved: {carried}");
    assert!(carried <= 40.0 && level.within(level.trace.last(), 1.0) == 31);
}

#[test]
fn a_neighbour_behind_a_solid_wall_changes_nothing() {
    for behaviour in ["flock+avoid", "vicsek", "wander+orca", "wander+queue"] {
        let folder = Folder::with_data("scenarios/through_wall.toml");
        let path = |start: &[Vehicle]| {
            let sets = format!(
                "--set behaviour={behaviour} --set personal_space=40 --set walls=[[-800,0,800,0]]"
            );
            folder.trace_from(start, &format!("steering {sets} --seed 1 --ticks 90")).path(0)
        };
        let pair = [vehicle([-300.0, 15.0], [200.0, 0.0]), vehicle([-200.0, -15.0], [-200.0, 0.0])];
        assert!(
            path(&pair)
                .iter()
                .zip(path(&pair[..1]))
                .all(|(a, b)| a.position.distance(b.position) < 1.0),
            "{behaviour}"
        );
    }
}

#[test]
fn a_formation_leaves_one_that_is_shut_in_and_finds_room_at_the_edge() {
    let trapped = Level::run("trapped_member", 1800);
    assert_eq!(
        trapped
            .trace
            .last()
            .iter()
            .filter(|it| it.position.distance(Vec2::X * 500.0) < 150.0)
            .count(),
        5
    );
    let edge = Level::run("slots_off_world", 1800);
    assert!(edge.measure("overlaps")[1] == 0 && mean_speed(edge.trace.last()) < 0.01);
}

#[test]
fn a_line_narrows_to_pass_a_gap_and_forms_again_behind_its_leader_who_goes_by_a_route() {
    let width = |all: &[Vehicle]| {
        let across = || all.iter().map(|it| it.position.y);
        across().fold(f32::MIN, f32::max) - across().fold(f32::MAX, f32::min)
    };
    let level = Level::run("line_through_gap", 30);
    let passing = level
        .trace
        .0
        .values()
        .find(|all| all.iter().filter(|it| it.position.x > 0.0).count() > 3)
        .unwrap();
    assert!(level.trace.last().iter().all(|it| it.position.x > 500.0));
    assert!(width(passing) < 150.0 && width(level.trace.last()) > 600.0, "{}", width(passing));

    let round = level.folder.trace("line_through_gap.toml --set walls=[[0,-800,0,400],[0,460,0,800]] --ticks 2400 --every 2400");
    assert!(round.last().iter().all(|it| it.position.distance(Vec2::X * 600.0) < 400.0));
}

#[test]
fn keeping_right_costs_nothing_where_nobody_comes_the_other_way() {
    let place = |id: u32| [-8.0 - 1.1 * (id / 10) as f32, (id % 10) as f32 * 1.1 - 5.0];
    let start = Vec::from_iter((0..200).map(|id| vehicle(place(id), [0.0; 2])));
    // The paper's rule has no right of way, and only keeps right less.
    let paper = "flow+orca --set orca.keeps_apart=false";
    for (behaviour, seconds) in [("navigate", 54), ("flow+orca", 54), (paper, 80)] {
        let trace = Folder::new().trace_from(&start, &format!(
            "steering --set behaviour={behaviour} --set world.size=80 --set vehicle_radius=0.4 --set max_speed=5 --set max_force=20 \
             --set polygons=[[[-1,-40],[1,-40],[1,-1],[-1,-1]],[[-1,1],[1,1],[1,40],[-1,40]]] --set target=[25,0] --ticks {} --every 60",
            seconds * 60
        ));
        let through = trace.0.iter().find(|(_, all)| all.iter().all(|it| it.position.x > 1.0));
        println!("200 one way through 2 m, {behaviour}: {} s", through.expect(behaviour).0 / 60);
    }
}

#[test]
fn orders_send_vehicles_by_id_and_the_last_wins() {
    let folder = Folder::new();
    folder.write(
        "orders.toml",
        "scene = 'steering'\nticks = 1500\n[params]\nbehaviour = 'navigate'\ncount = 6\ntarget = [0, 0]\n\
         orders = [[0, 3, 500, 500], [2, 2, -500, 0]]\n[[events]]\ntick = 700\nset.orders = [[5, 5, 0, -500]]",
    );
    let trace = folder.trace("orders.toml --every 100");
    let is_at = |tick, goals: [[f32; 2]; 6]| {
        trace.at(tick).iter().zip(goals).all(|(it, goal)| it.position.distance(goal.into()) < 60.0)
    };
    let (far, target) = ([500.0; 2], [0.0; 2]);
    assert!(is_at(700, [far, far, [-500.0, 0.0], far, target, target]));
    assert!(is_at(1500, [target, target, target, target, target, [0.0, -500.0]]));
    assert!(
        folder.stderr("run steering --ticks 1 --set orders=[[0,240,0,0]]").contains("vehicle 240")
    );
    for bad in ["[[3,2,0,0]]", "[[0,1.5,0,0]]", "[[0,1,0]]"] {
        folder.assert_refused(
            &format!("run steering --set orders={bad}"),
            &["[first, last, x, y]", "item 1"],
        );
    }
}
