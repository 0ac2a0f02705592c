//! ORCA, flow, queues and formations in the program. With `--nocapture` they print the manual's figures.

use glam::Vec2;

use crate::support::Folder;
use crate::support::course::Course;
use crate::support::trace::{Trace, Vehicle, vehicle};

/// Pairs of bodies of this radius that overlap by over a tenth.
fn overlaps(vehicles: &[Vehicle], radius: f32) -> usize {
    let pairs =
        vehicles.iter().enumerate().flat_map(|(id, a)| vehicles[..id].iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.position.distance(b.position) < 1.8 * radius).count()
}

fn first_tick(trace: &Trace, test: impl Fn(usize, &Vehicle) -> bool) -> Option<u64> {
    trace
        .0
        .iter()
        .find(|(_, all)| all.iter().enumerate().all(|(id, it)| test(id, it)))
        .map(|it| *it.0)
}

#[test]
fn the_circle_swap_finishes_from_exact_symmetry_with_no_overlap() {
    for (count, ticks, keeps_apart) in
        [(2, 350, false), (8, 350, false), (100, 600, false), (100, 600, true)]
    {
        let trace = Folder::new().trace(&format!(
            "steering --set behaviour=arrive+orca --set count={count} --set start.circle=380 --set start.velocity=[0,0] \
             --set vehicle_radius=6 --set max_speed=200 --set orca.keeps_apart={keeps_apart} --ticks {ticks}"
        ));
        let finish =
            first_tick(&trace, |id, it| it.position.distance(-trace.at(0)[id].position) < 6.0);
        let overlaps: usize = trace.0.values().map(|it| overlaps(it, 6.0)).sum();
        println!("circle of {count}, keeps_apart {keeps_apart}: {finish:?}, {overlaps} overlaps");
        assert!(finish.is_some() && overlaps == 0);
    }
}

#[test]
fn orca_heeds_another_group_of_another_size_beyond_what_its_force_allows() {
    let folder = Folder::new();
    folder.write(
        "start.csv",
        "x,y,vx,vy,goal_x,goal_y,group\n-200,0,200,0,400,0,ants\n200,0,-100,0,-400,0,tank\n",
    );
    let rows = folder.rows(
        "steering --set behaviour=seek+orca --set max_force=1 --set max_speed=200 --set groups.ants.vehicle_radius=4 \
         --set groups.tank.vehicle_radius=40 --set groups.tank.behaviour=seek --start start.csv --ticks 150",
    );
    let points = Vec::from_iter(
        rows.column::<f32>("x").into_iter().zip(rows.column("y")).map(|(x, y)| Vec2::new(x, y)),
    );
    let pairs = points.as_chunks().0;
    let nearest = pairs.iter().map(|[ant, tank]| ant.distance(*tank)).fold(f32::MAX, f32::min);
    assert!(
        (43.99..60.0).contains(&nearest) && pairs[150][0].x > 200.0 && pairs[150][1].y == 0.0,
        "{nearest}"
    );
}

#[test]
fn overlaps_counts_pairs_by_their_own_radii_and_across_the_seam() {
    let folder = Folder::new();
    let count = |more: &str| {
        folder.json(&format!("steering --ticks 0 {more}"))["measures"]["overlaps"].clone()
    };
    folder.write("start.csv", "x,y,vx,vy,group\n0,0,0,0,a\n17.9,0,0,0,a\n0,18.1,0,0,a\n0,-35.9,0,0,b\n795,0,0,0,a\n-795,0,0,0,a\n");
    let groups =
        "--start start.csv --set groups.a.vehicle_radius=10 --set groups.b.vehicle_radius=30";
    assert_eq!([count(groups), count(&format!("{groups} --set world.edge=wrap"))], [2, 3]);
    assert_eq!(count("--set count=100000 --set start.spread=1"), 100_000_u64 * 99_999 / 2);
}

#[test]
fn flow_takes_all_out_of_the_trap_untouched_where_plain_seek_is_trapped() {
    let course = Course::named("u_trap");
    let arrivals = |more: &str| {
        let trace = course.run(600, more);
        let paths = Vec::from_iter((0..100).map(|id| trace.path(id)));
        let ticks = Vec::from_iter(paths.iter().filter_map(|it| course.arrival(it)));
        println!(
            "u_trap, {more:?}: {} arrive, the last on tick {:?}",
            ticks.len(),
            ticks.iter().max()
        );
        (ticks.len(), paths.iter().filter(|it| course.is_touched(it)).count())
    };
    assert_eq!(arrivals("behaviour = 'flow'"), (100, 0));
    assert_eq!(arrivals("behaviour = 'seek'\n[[events]]\ntick = 0\nset.world.solid = true").0, 0);
}

#[test]
fn flow_follows_changes_of_the_world_and_the_target_and_serves_goals() {
    let folder = Folder::new();
    folder.write(
        "door.toml",
        "scene = 'steering'\nticks = 1300\n\
         params = { behaviour = 'flow', max_force = 900, target = [300, 0], walls = [[0, -800, 0, 800]] }\n\
         [[events]]\ntick = 100\nset.walls = [[0, -800, 0, 400]]\n[[events]]\ntick = 700\nset.target = [-200, -200]",
    );
    let trace = folder.trace_from(&[vehicle([-300.0, 0.0], [0.0, 100.0])], "door.toml --every 100");
    assert!(trace.at(100)[0].position.distance(Vec2::X * -10.0) < 0.1, "it goes as near as it can");
    assert!(trace.at(700)[0].position.distance(Vec2::X * 300.0) < 0.1);
    assert!(trace.last()[0].position.distance(Vec2::splat(-200.0)) < 0.1);

    let trace = folder.trace(
        "steering --set behaviour=flow --set count=40 --set start.circle=400 --set obstacles=[[0,0,200]] \
         --set max_force=900 --ticks 400 --every 400",
    );
    assert!(
        trace
            .at(0)
            .iter()
            .zip(trace.last())
            .all(|(start, end)| end.position.distance(-start.position) < 0.1)
    );
}

#[test]
fn a_queue_files_through_a_door_without_overlaps_or_shaking() {
    for mix in ["flow", "flow+queue", "seek+avoid+queue", "flow+queue+orca"] {
        let trace = Folder::new()
            .trace(&format!("steering --preset door --set behaviour={mix} --ticks 2200"));
        let finish = first_tick(&trace, |_, it| it.position.x > -60.0).expect(mix);
        let inside = |all: &[Vehicle]| {
            Vec::from_iter(all.iter().copied().filter(|it| it.position.x < -60.0))
        };
        // The random start has some overlaps, which take a moment to clear.
        let overlaps: usize = trace.since(90).iter().map(|it| overlaps(&inside(it), 11.0)).sum();
        let (mut steps, mut reversals) = (0, 0);
        for path in (0..90).map(|id| inside(&trace.path(id))) {
            for [a, b, c] in path.array_windows() {
                reversals +=
                    usize::from((b.velocity - a.velocity).dot(c.velocity - b.velocity) < -4.0);
                steps += 1;
            }
        }
        println!(
            "door, {mix}: {finish} ticks, {overlaps} overlaps, {reversals} of {steps} steers reverse"
        );
        assert!(
            if mix == "flow" { overlaps > 500 } else { overlaps < 50 && reversals * 50 < steps },
            "{mix}"
        );
    }
}

#[test]
fn every_formation_forms_behind_its_leader_or_the_target_and_closes_up() {
    let folder = Folder::new();
    // The least and the greatest x of the members, once the leader stands at the origin facing along x.
    for (shape, depths) in [
        ("line", [-36.0; 2]),
        ("column", [-324.0, -36.0]),
        ("wedge", [-108.0, -36.0]),
        ("grid", [-108.0, -36.0]),
        ("circle", [-52.6, 49.5]),
    ] {
        folder.write(
            "ranks.toml",
            format!(
                "scene = 'steering'\nticks = 900\n[params]\nbehaviour = 'formation'\ncount = 12\nmax_force = 900\n\
                 target = [0, 0]\nformation.has_leader = false\nformation.shape = '{shape}'\n\
                 [[events]]\ntick = 600\nset.formation.absent = 3"
            ),
        );
        let trace = folder.trace("ranks.toml --every 900");
        let depth = || trace.last()[3..].iter().map(|it| it.position.x);
        let found = Vec2::new(depth().fold(f32::MAX, f32::min), depth().fold(f32::MIN, f32::max));
        assert!(
            found.distance(depths.into()) < 0.2 && overlaps(&trace.last()[3..], 19.9) == 0,
            "{shape}: {found}"
        );
    }

    let start = [[0.0, 0.0], [-36.0, 0.0], [-700.0, 0.0]].map(|at| vehicle(at, [0.0; 2]));
    let sets = "--set behaviour=formation --set formation.shape=column --set target=[700,0] --set max_force=900";
    let trace = folder.trace_from(&start, &format!("steering {sets} --ticks 600"));
    assert!(trace.at(90)[0].position.x < 10.0, "the leader waits");
    assert!(
        trace
            .last()
            .iter()
            .zip([700.0, 664.0, 628.0])
            .all(|(it, x)| it.position.distance(Vec2::X * x) < 0.1)
    );
}

#[test]
fn the_presets_have_no_overlap_once_under_way_and_the_corridor_clears() {
    for preset in ["circle", "corridor", "door", "maze", "formation"] {
        let rows =
            Folder::new().trials(&format!("steering --preset {preset} --runs 2 --ticks 330"));
        assert_eq!(rows.column::<u32>("overlaps"), [0; 2], "{preset}");
    }
    let rows = Folder::new().rows("steering --preset corridor --ticks 1500 --every 1500");
    let across = rows.column::<f32>("x");
    assert!(
        across[..120].iter().zip(&across[120..]).all(|(start, end)| end * -start.signum() > 330.0)
    );
}
