//! Bad input gets one message that names the key or the line and what is allowed, and exit code 2.

use crate::support::Folder;

#[test]
fn on_the_command_line() {
    let cases: &[(&str, &[&str])] = &[
        ("run steerng", &["`steerng`", "did you mean `steering`"]),
        ("comprae", &["no command `comprae`", "did you mean `compare`"]),
        ("hun", &["did you mean `hunt`"]),
        ("rnu hunt", &["did you mean `run`"]),
        ("--seed 1 run hunt", &["`run` must come first"]),
        ("run flock", &["steering --set behaviour=flock"]),
        ("rush-hour", &["frogger --preset rush-hour"]),
        ("run frogger --preset rush", &["did you mean `rush-hour`"]),
        ("run steering --set behaviour=flee+flok", &["did you mean `flock`"]),
        ("run steering --set world.edge=warp", &["did you mean `wrap`"]),
        ("run missing.toml", &["missing.toml", "cannot read"]),
        ("run .", &["cannot read"]),
        ("run steering --preset huge", &["--preset", "default, original, swarm"]),
        ("run steering --set cuont=3", &["`cuont`", "did you mean `count`"]),
        ("run steering --set count", &["KEY=VALUE"]),
        ("run steering --set count=-1", &["`count`", "0 to 10000000", "-1"]),
        ("run steering --set count=10000001", &["`count`", "0 to 10000000"]),
        ("run steering --set max_speed=nan", &["`max_speed`", "0.01 to 1000000"]),
        ("run steering --set max_force=inf", &["`max_force`"]),
        ("run steering --set behaviour=flock+fly", &["`behaviour`", "seek, arrive", "flock+fly"]),
        ("run steering --set target=[1]", &["`target`", "[x, y]"]),
        ("run steering --set world.size=5", &["`world.size`", "0 (automatic)"]),
        (
            "run steering --preset original --set world.size=0",
            &["`world.size = 0`", "`flock.radius`"],
        ),
        ("run steering --ticks -1", &["--ticks", "0 or more"]),
        ("run steering --every 0", &["--every", "1 or more"]),
        ("run steering --threads 0", &["--threads", "1 to 1024"]),
        ("run steering --size 99999x10", &["--size", "16 to 8192"]),
        ("run steering --simd abacus", &["--simd", "scalar"]),
        ("bench --seconds 0", &["--seconds", "1 to 3600"]),
        ("run hunt --set prey=900", &["`prey` is 900", "only 899 free cells"]),
        ("run hunt --set size=3", &["from 5 to 10", "only 8 free cells", "from 1 to 8"]),
        ("run hunt --set size=1025", &["`size`", "2 to 1024"]),
        ("run hunt --set random_prey.least=11", &["`random_prey.least`", "`random_prey.most`"]),
        ("run hunt --start start.csv", &["--start", "hunt cannot"]),
        ("run pacman --set autopilot=maybe", &["`autopilot`", "true or false"]),
        ("params steering --set count=x", &["`count`"]),
        ("compare frogger", &["frogger", "no recording"]),
        ("compare hutn", &["did you mean `hunt`"]),
        ("compare mine.csv", &["--against"]),
        ("compare --set flee_chanse=0", &["did you mean `flee_chance`"]),
        ("compare hunt --set max_force=1", &["`max_force`"]),
        ("compare hunt --preset swarm", &["--preset", "allowed: default"]),
        ("compare hunt --set size=3 --set prey=2", &["10 prey", "only 8 free cells"]),
        ("compare steering --set behaviour=flee", &["the C++ program has no `flee`"]),
        ("compare steering --show --recording win", &["--recording", "flock-240"]),
        ("compare --tolerance -1", &["--tolerance", "0 to 1e9"]),
        ("compare --tolerance nan", &["--tolerance"]),
        ("compare pacman --against t.csv", &["only steering"]),
        ("compare steering --against t.csv", &["t.csv", "cannot read"]),
        // The window, before it looks for a display.
        ("--set count=x", &["`count`"]),
    ];
    for (arguments, words) in cases {
        Folder::new().assert_refused(arguments, words);
    }
}

#[test]
fn in_a_scenario_file() {
    let deep = format!("params.count = {}", "[".repeat(100_000));
    let dotted = format!("params{} = 1", ".a".repeat(100_000));
    // Joining this key to each of those under it would take 100 GB.
    let under = String::from_iter((0..100_000).map(|key| format!("\n{key} = 1")));
    let wide = format!("[params.{}]{under}", "a".repeat(1_000_000));
    // Each follows a first line that names the scene.
    let cases: &[(&str, &[&str])] = &[
        ("\nseed = ", &["line 3", "TOML"]),
        ("format = 3\nnovelty = 1", &["line 2", "`format` must be 1 or 2", "newer"]),
        ("count = 5", &["line 2", "`count`", "[params]"]),
        ("preset = 'orignal'", &["line 2", "did you mean `original`"]),
        ("seed = -1", &["line 2", "`seed`", "0 or more"]),
        ("seed = 1\nSeed = 2", &["line 3", "twice"]),
        ("checksum = 'xyz'", &["line 2", "hexadecimal"]),
        ("params = 3", &["line 2", "table"]),
        ("[params]\ncount = 1\nflock.radius = -5", &["line 4", "`flock.radius`", "0 to 1000000"]),
        ("[params]\nflock.radios = 5", &["line 3", "did you mean `flock.radius`"]),
        ("[params]\ncount = 99999999999999999999", &["line 3", "`count`"]),
        ("[params]\ntarget = { x = 1, y = 2 }", &["line 3", "`target`"]),
        ("[params]\nbehaviour = 'seek'\nbehavior = 'flee'", &["line 4", "twice"]),
        ("[events]\ntick = 1", &["line 2", "[[events]]"]),
        ("[[events]]\nkeys = 'w'", &["line 2", "`tick`"]),
        ("[[events]]\ntick = 1\nkeys = 'wq'", &["line 4", "w, a, s and d"]),
        ("[[events]]\ntick = 1\nkey = 'w'", &["line 4", "tick, keys, set"]),
        ("[[events]]\ntick = 900000\nset = { max_speed = 0 }", &["line 4", "`max_speed`"]),
        (
            "[[events]]\ntick = 9\nset = { flock.radius = inf, world.size = 0 }",
            &["tick 9", "`flock.radius`"],
        ),
        ("start = '''\nx,y,vx,vy\n1,2,3,4\n1,2,3,x'''", &["`start` in s.toml, line 5", "vy"]),
        (&"1,".repeat(4_000_000), &["8,000,000 words and signs"]),
        (&deep, &["line 2"]),
        (&dotted, &["line 2"]),
        (&wide, &["line 3", "no parameter"]),
        ("\0", &["not a text file"]),
    ];
    let folder = Folder::new();
    for (rest, words) in cases {
        folder.write("s.toml", format!("scene = 'steering'\n{rest}"));
        folder.assert_refused("run s.toml", words);
    }
    folder.write("s.toml", "");
    folder.assert_refused("run s.toml", &["s.toml", "`scene` is missing"]);
    folder.write("t.csv", "x,y,vx,vy");
    folder.assert_refused("t.csv", &["line 1", "goes after --start"]);
}

#[test]
fn in_a_start_file() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["x, y, vx, vy"]),
        ("Title\nx,y,vx\n1,2,3", &["line 2", "lacks vy"]),
        ("x,y,vx,vy\n", &["no rows"]),
        ("x,y,vx,vy,x\n1,2,3,4,5", &["line 1", "two columns called x"]),
        ("x,y,vx,vy\r\n1,2,3,4\r\n\r\n1,two,3,4", &["line 4", "y must be a number", "two"]),
        ("x,y,vx,vy\n1,2,3", &["line 2", "vy must be"]),
        ("x,y,vx,vy\n1,2,NaN,4", &["line 2", "vx must be"]),
        ("x,y,vx,vy\n1e30,2,3,4", &["line 2", "-1e9 to 1e9"]),
        ("x,y,vx,vy\n1,5,2,3,4", &["line 2", "5 cells"]),
        ("x,y,vx,vy\n\"1,234\",2,3,4", &["line 2", "decimals or thousands"]),
        ("x;y;vx;vy\n1,5;2;3;4\n1.234;2;3;4", &["line 3", "1.234", "decimals or thousands"]),
        ("x;y;vx;vy\n1,234;2;3;4\n1.5;2;3;4", &["line 2", "1,234", "decimals or thousands"]),
        ("x,y,vx,vy,note\n1,2,3,4,\"a\n5,6,7,8,b", &["line 2", "quote"]),
        ("x,y,vx,vy,note\n1,2,3,4,\"a\n5,6,7,8,\"b\"", &["line 2", "quote"]),
        ("id,x,y,vx,vy\n1e30,1,2,3,4", &["line 2", "id must be a whole number"]),
        (&",".repeat(1 << 21), &["line 1", "longer than the 1 MiB"]),
        ("id,x,y,vx,vy\n0,1,2,3,4\n0,1,2,3,4", &["line 3", "id 0"]),
        ("tick,x,y,vx,vy\n0.5,1,2,3,4", &["line 2", "tick must be a whole number"]),
    ];
    let folder = Folder::new();
    for (file, words) in cases {
        folder.write("start.csv", file);
        folder.assert_refused("run steering --start start.csv", words);
    }
}

#[test]
fn in_a_trace_to_check() {
    // Each follows the header.
    let cases: &[(&str, &[&str])] = &[
        ("", &["t.csv", "no rows"]),
        ("7,0,1,2,3,4\n7,1,1,2,3,4", &["only one tick", "nothing would be compared"]),
        ("0,0,1,2,3,4\n1,0,1,2,nan,4", &["line 3", "vx must be"]),
        ("0,0,1,2,3,4\n1,0,1,2,3,4\n1,0,1,2,3,4", &["line 4", "id 0 comes twice on tick 1"]),
        (
            "0,0,1,2,3,4\n0,5,1,2,3,4\n1,0,1,2,3,4",
            &["line 4", "id 5 is on tick 0, but not on tick 1"],
        ),
        ("0,0,1,2,3,4\n1,5,1,2,3,4", &["line 3", "id 5 is on tick 1, but not on tick 0"]),
        ("0,0,1,2,3,4\n1700000000,0,1,2,3,4", &["line 3", "at most 10000000"]),
    ];
    let folder = Folder::new();
    let refuses = |file: &str, arguments: &str, words| {
        folder.write("t.csv", file);
        folder.assert_refused(&format!("compare {arguments} --against t.csv"), words);
    };
    for (rows, words) in cases {
        refuses(&format!("tick,id,x,y,vx,vy\n{rows}"), "steering", words);
    }
    refuses("id,x,y,vx,vy\n0,1,2,3,4", "", &["lacks tick"]);
    let no_ids = "tick,x,y,vx,vy\n0,1,2,3,4\n9,1,2,3,4\n";
    refuses(&format!("{no_ids}9,1,2,3,4"), "", &["line 3", "but tick 9 has 2"]);
    refuses(no_ids, "--png t.csv", &["--png", "already reads"]);
    folder.write("s.toml", "scene = 'steering'\n[[events]]\ntick = 3\nset.count = 9");
    refuses(no_ids, "s.toml", &["tick 3", "afresh"]);
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let folder = Folder::new();
    for (arguments, mebibytes) in [("run", 64), ("run --start", 1024), ("compare --against", 1024)]
    {
        // It is all one hole, and takes no room.
        let file = std::fs::File::create(folder.path("large")).unwrap();
        file.set_len((mebibytes << 20) + 1).unwrap();
        folder.assert_refused(
            &format!("{arguments} large"),
            &[&format!("the {mebibytes} MiB allowed")],
        );
    }
}

#[test]
fn bounds_that_are_out_of_order_are_told_so() {
    for set in ["world.fence=[0,0]", "containment.box=[5,-5]"] {
        Folder::new().assert_refused(&format!("run --set {set}"), &["low below high"]);
    }
}
