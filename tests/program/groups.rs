//! Named groups: their own parameters, one another, start files, traces and saved files.

use glam::Vec2;

use crate::support::Folder;
use crate::support::rows::{Row, Rows};

const HAWKS: &str = r#"scene = "steering"
[params.groups.starlings]
count = 200
behaviour = "flock+evade"
other = "hawks"
[params.groups.hawks]
count = 2
behaviour = "pursue"
other = "starlings"
max_speed = 400
"#;

/// Each row of the last tick, by id, as its group, position and velocity.
fn last(rows: &Rows) -> Vec<(String, Vec2, Vec2)> {
    let tick = rows.rows.last().unwrap().text("tick").to_owned();
    let pair = |row: &Row, x, y| Vec2::new(row.number(x), row.number(y));
    let rows = rows.rows.iter().filter(|row| row.text("tick") == tick).enumerate();
    rows.map(|(id, row)| {
        assert_eq!(row.text("id"), id.to_string());
        (row.text("group").to_owned(), pair(row, "x", "y"), pair(row, "vx", "vy"))
    })
    .collect()
}

fn folder_with(scenario: &str) -> Folder {
    let folder = Folder::new();
    folder.write("scene.toml", scenario);
    folder
}

#[test]
fn hawks_among_starlings_is_ten_lines_and_the_manual_has_them() {
    assert!(HAWKS.lines().count() == 10 && include_str!("../../docs/steering.md").contains(HAWKS));
    let folder = folder_with(HAWKS);
    let vehicles = last(&folder.rows("scene.toml --ticks 300 --every 300"));
    assert!(folder.read("trace.csv").starts_with("tick,id,x,y,vx,vy,group\n"));
    let (starlings, hawks) = vehicles.split_at(200);
    assert!(starlings.iter().all(|it| it.0 == "starlings" && it.2.length() < 300.01));
    assert!(hawks.len() == 2 && hawks.iter().all(|it| it.0 == "hawks"));

    // A printed file is the same scene, whatever the threads.
    folder.write("again.toml", folder.stdout("params scene.toml"));
    assert_eq!(
        folder.checksum("again.toml --ticks 60 --threads 3"),
        folder.checksum("scene.toml --ticks 60 --threads 1")
    );
}

#[test]
fn one_group_moves_as_the_same_crowd_does_with_no_groups() {
    let checksum = |sets: &str| {
        Folder::new().checksum(&format!("steering --preset showcase --ticks 60 {sets}"))
    };
    assert_eq!(
        checksum("--set groups.all.count=90 --set groups.all.max_speed=77"),
        checksum("--set count=90 --set max_speed=77")
    );
}

#[test]
fn a_group_pursues_evades_hides_from_follows_or_blocks_its_other_and_not_the_target() {
    let folder = folder_with(
        "scene = 'steering'\nstart = '''\nx,y,vx,vy,group\n0,0,0,0,a\n200,0,0,0,b\n-700,0,0,0,b\n'''\n\
         [params]\ntarget = [0, 600]\nmax_force = 900\nobstacles = [[200, -200, 40]]\n\
         groups.a.other = 'b'\ngroups.b.max_force = 0\ngroups.b.behaviour = 'seek'",
    );
    let end = |behaviour| {
        last(
            &folder
                .rows(&format!("scene.toml --set behaviour={behaviour} --ticks 300 --every 300")),
        )[0]
        .1
    };
    for (behaviour, expected, within) in [
        ("pursue", [200.0, 0.0], 60.0),
        ("arrive", [200.0, 0.0], 1.0),
        ("leader", [200.0, 0.0], 1.0),
        ("evade", [-150.0, 0.0], 30.0),
        ("hide", [200.0, -270.0], 1.0),
        ("interpose", [100.0, 300.0], 1.0),
        // Evade has taken the other group, which leaves the target to arrive.
        ("arrive+evade", [0.0, 600.0], 1.0),
    ] {
        assert!(
            end(behaviour).distance(expected.into()) < within,
            "{behaviour}: {}",
            end(behaviour)
        );
    }
}

#[test]
fn every_group_reads_the_old_state_of_the_others() {
    let folder = folder_with(
        "scene = 'steering'\nstart = '''\nx,y,vx,vy,group\n-300,0,0,200,a\n300,0,0,-200,b\n'''\n\
         [params]\nbehaviour = 'pursue'\ngroups.a.other = 'b'\ngroups.b.other = 'a'",
    );
    let vehicles = last(&folder.rows("scene.toml --ticks 50"));
    assert_eq!(vehicles[0].1, -vehicles[1].1);
}

#[test]
fn a_start_file_gives_goals_and_groups_and_keeps_its_order() {
    let folder = folder_with(
        "scene = 'steering'\n[params]\nbehaviour = 'arrive'\ntarget = [5, 5]\ngroups.red.colour = 'red'\ngroups.'Blue Team'.color = '#00f'",
    );
    folder.write("start.csv", "X;Y;VX;VY;Goal X;goal_y;Group\n0;0;0;0;100,5;50;blue team\n9;0;0;0;;;RED\n0;9;0;0;-70;0; Blue Team \n");
    let expected = [("Blue Team", [100.5, 50.0]), ("red", [5.0, 5.0]), ("Blue Team", [-70.0, 0.0])];
    folder.write("saved.toml", folder.stdout("params scene.toml --start start.csv"));
    for what in ["scene.toml --start start.csv", "saved.toml"] {
        let vehicles = last(&folder.rows(&format!("{what} --every 600")));
        assert_eq!(vehicles.len(), 3);
        for ((group, position, _), (name, goal)) in vehicles.iter().zip(expected) {
            assert!(
                group == name && position.distance(goal.into()) < 0.1,
                "{what}: {group} {position}"
            );
        }
    }

    // With no groups in the scene, the column is not read, and the user is told.
    let output = folder
        .command("run steering --start start.csv --trace plain.csv --ticks 0")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("`group` column is not used"));
    assert!(folder.read("plain.csv").starts_with("tick,id,x,y,vx,vy\n"));
}

#[test]
fn events_and_trials_reach_a_groups_own_values() {
    let events = "[[events]]\ntick = 5\nset = { max_speed = 10, groups.starlings.other = 'target' }\n\
                  [[events]]\ntick = 9\nset.groups.hawks.max_speed = 2";
    let folder = folder_with(&format!("{HAWKS}{events}"));
    let speeds = |ticks| {
        let vehicles = last(&folder.rows(&format!("scene.toml --ticks {ticks}")));
        [&vehicles[..200], &vehicles[200..]]
            .map(|it| it.iter().map(|it| it.2.length().round()).fold(0.0, f32::max))
    };
    assert!(speeds(8)[0] == 10.0 && speeds(8)[1] > 300.0 && speeds(10) == [10.0, 2.0]);

    let table = folder.trials("scene.toml --runs 1 --ticks 3 --vary groups.hawks.count=0,5 --vary groups.Starlings.count=1");
    assert_eq!(
        Vec::from_iter(table.rows.iter().map(|row| row.text("groups.hawks.count"))),
        ["0", "5"]
    );
    assert_eq!(table.rows[0].number::<f32>("nearest_neighbour"), 0.0);

    folder.write(
        "late.toml",
        "scene = 'steering'\nparams.count = 1\n[[events]]\ntick = 1\nset.groups.new.count = 1",
    );
    let rows = folder.rows("late.toml --ticks 2");
    assert_eq!(Vec::from_iter(rows.rows.iter().map(|row| row.text("group"))), ["", "", "new"]);
}

#[test]
fn a_slip_about_groups_is_refused_with_its_cause() {
    let folder = folder_with(HAWKS);
    for (set, words) in [
        ("groups.hawks.other=starling", &["no group `starling`", "did you mean `starlings`"][..]),
        ("groups.hawks.other=hawks", &["its own other"]),
        ("groups.hawk.max_speed=3", &["`hawk`", "did you mean `hawks`", "needs a count"]),
        ("groups.hawks.walls=[]", &["whole scene"]),
        ("groups.hawks.sped=3", &["no parameter `sped`"]),
        ("groups.hawks=3", &["needs a parameter"]),
        ("groups.hawks.colour=reddish", &["`groups.hawks.colour` must be a colour"]),
        ("groups.@SUM(A1).count=1", &["beginning with a letter or digit"]),
        ("groups.hawks.count=10000000", &["10,000,200", "at most 10,000,000"]),
    ] {
        folder.assert_refused(&format!("run scene.toml --set {set}"), words);
    }
    let many = String::from_iter((0..65).map(|it| format!(" --set groups.g{it}.count=1")));
    folder.assert_refused(&format!("run steering{many}"), &["at most 64 groups"]);
    folder.assert_refused("compare steering --preset hawks", &["no groups"]);

    folder.write(
        "late.toml",
        format!("{HAWKS}[[events]]\ntick = 7\nset.groups.hawks.other = 'owls'"),
    );
    folder.assert_refused("run late.toml", &["tick 7", "no group `owls`"]);
    for (table, words) in [
        ("x,y,vx,vy,group\n0,0,0,0,hawks\n0,0,0,0,owls\n", &["line 3", "no group `owls`"][..]),
        ("x,y,vx,vy\n0,0,0,0\n", &["add up to 202", "`group` column"]),
        ("x,y,vx,vy,goal_x,goal_y\n0,0,0,0,-,1\n", &["line 2", "goal_x must be a number"]),
        ("x,y,vx,vy,group\n0,0,0,0,\n", &["line 2", "group is blank"]),
        ("x,y,vx,vy,goal_x\n0,0,0,0,1\n", &["goal_x and goal_y"]),
    ] {
        folder.write("start.csv", table);
        folder.assert_refused("run scene.toml --start start.csv", words);
    }
}
