//! Pacman's keys, and its autopilot. compare.rs holds it to the original.

use crate::support::Folder;
use crate::support::rows::Rows;

/// A folder with keys.toml, a scenario that holds the keys of `trace` as events.
fn scripted(trace: &Rows) -> Folder {
    let mut file = "scene = 'pacman'\n".to_owned();
    for held in trace.rows.chunk_by(|a, b| a.text("keys") == b.text("keys")) {
        let (tick, keys) = (held[0].text("tick"), held[0].text("keys"));
        file += &format!("[[events]]\ntick = {tick}\nkeys = '{keys}'\n");
    }
    let folder = Folder::new();
    folder.write("keys.toml", file);
    folder
}

#[test]
fn in_the_original_of_several_keys_the_first_of_w_s_a_d_counts() {
    let folder = Folder::new();
    for (keys, place) in
        [("dsaw", [100, 296]), ("das", [100, 304]), ("da", [96, 300]), ("d", [104, 300])]
    {
        folder.write(
            "s.toml",
            format!("scene = 'pacman'\npreset = 'original'\n[[events]]\ntick = 0\nkeys = '{keys}'"),
        );
        let after = &folder.rows("s.toml --ticks 1").rows[1];
        assert_eq!([after.number::<i32>("player_x"), after.number("player_y")], place, "{keys}");
    }
}

#[test]
fn the_autopilot_wins_nine_games_in_ten() {
    let games = Folder::new().trials("pacman --set autopilot=true --runs 200 --ticks 20000");
    let wins = games.rows.iter().filter(|game| game.text("outcome") == "win").count();
    println!("the autopilot won {wins} of {}", games.rows.len());
    assert!(games.rows.len() == 200 && wins >= 180, "{wins}");
}

#[test]
fn the_autopilots_keys_win_just_the_same_without_it() {
    for seed in 0..3 {
        let folder = Folder::new();
        let flown =
            folder.json(&format!("pacman --set autopilot=true --seed {seed} --trace t.csv"));
        let trace = Rows::read(&folder.path("t.csv"));
        assert!(trace.rows.iter().all(|row| ["w", "a", "s", "d"].contains(&row.text("keys"))));
        let by_hand = scripted(&trace).json(&format!("keys.toml --seed {seed}"));
        assert_eq!(
            (&by_hand["outcome"], &by_hand["checksum"]),
            (&"win".into(), &flown["checksum"])
        );
    }
}

#[test]
fn the_autopilot_does_not_know_where_the_cross_will_be() {
    let keys = |cross| {
        let arguments = format!("pacman --set autopilot=true --set cross={cross} --ticks 1100");
        Folder::new().rows(&arguments).column::<String>("keys")
    };
    let (left, right) = (keys("[60,60]"), keys("[660,470]"));
    assert!(left[..1000] == right[..1000] && left != right);
}

#[test]
fn a_trace_has_the_autopilots_key_from_the_tick_that_turns_it_on() {
    let folder = Folder::new();
    folder.write("s.toml", "scene = 'pacman'\n[[events]]\ntick = 2\nset.autopilot = true");
    let trace = folder.rows("s.toml --ticks 3");
    let held: Vec<bool> = trace.rows.iter().map(|row| !row.text("keys").is_empty()).collect();
    assert_eq!(held, [false, false, true, true]);
}
