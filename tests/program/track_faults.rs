//! Tracks that are easy to misread. Each gives the right figures, or is refused with advice that does.

use crate::support::Folder;

fn with_file(name: &str) -> Folder {
    let folder = Folder::with_data(&format!("tracks/{name}.csv"));
    folder.write("t", folder.read(&format!("{name}.csv")));
    folder
}

fn with_text(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("t", text);
    folder
}

/// A header, and a row for each of 40 numbers.
fn with_rows(header: &str, row: impl Fn(f64) -> String) -> Folder {
    let rows = Vec::from_iter((0..40).map(|index| row(index.into())));
    with_text(format!("{header}\n{}", rows.join("\n")))
}

/// The count of the fullest frame, and the speed in every frame that has an agent, to 0.2%.
#[track_caller]
fn assert_gives(folder: &Folder, options: &[&str], count: u32, speed: f64) {
    let mut command = folder.command("measure t --out m.csv");
    let output = command.args(options).output().unwrap();
    assert!(output.status.success(), "{options:?}: {output:?}");
    let table = folder.table("m.csv");
    let (counts, speeds) = (table.column::<u32>("count"), table.column::<f64>("mean_speed"));
    assert_eq!(counts.iter().max(), Some(&count), "{options:?}");
    let is_right = |(&count, it): (_, &f64)| count == 0 || (it / speed - 1.0).abs() < 0.002;
    assert!(counts.iter().zip(&speeds).all(is_right), "{options:?}: {speeds:?}");
}

#[track_caller]
fn assert_reads(folder: &Folder, options: &str, count: u32, speed: f64) {
    assert_gives(folder, &Vec::from_iter(options.split_whitespace()), count, speed);
    let start = folder.trace(&format!("--start t {options} --ticks 0"));
    let speeds = Vec::from_iter(start.at(0).iter().map(|it| f64::from(it.velocity.length())));
    let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
    assert!((mean / speed - 1.0).abs() < 0.002, "{options}: {speeds:?}");
}

/// All three commands refuse it for `cause`, and advise what `settled` begins with, up to any `|`.
#[track_caller]
fn assert_advises(folder: &Folder, options: &str, cause: &str, settled: &str) -> String {
    let advice = settled.split('|').next().unwrap();
    for command in ["measure", "run --start", "compare steering --against"] {
        folder.assert_refused(&format!("{command} t {options}"), &[cause, advice]);
    }
    format!("{options} {}", settled.replace('|', ""))
}

#[test]
fn an_unlikely_or_padded_position_is_a_gap() {
    let folder = with_file("low_likelihood");
    assert_reads(&folder, "--fps 10", 1, 20.0);
    assert!(
        folder.stderr("measure t --fps 10").contains("4 positions with a likelihood under 0.6")
    );
    let all = folder.measured("t --fps 10 --min-likelihood 0").column::<u32>("count");
    assert_eq!(all, [1; 40]);
    let options =
        assert_advises(&folder, "--fps 10 --min-likelihood 1", "no row", "--min-likelihood");
    assert_reads(&folder, &(options.replace("--min-likelihood 1", "") + " 0.9"), 1, 20.0);
    assert_reads(&with_file("padded_points"), "--fps 30", 3, 60.0);

    let sometimes = |lost: &'static str, found: &'static str| {
        move |it: f64| match it % 7.0 {
            3.0 => format!("{it},{lost}"),
            _ => format!("{it},{},50{found}", 100.0 + it * 2.0),
        }
    };
    assert_reads(&with_rows("frame,x,y", sometimes("-1,-1", "")), "--fps 10", 1, 20.0);
    for header in ["frame,x,y,likelihood", "frame,nose_x,nose_y,nose_likelihood"] {
        assert_reads(&with_rows(header, sometimes("3,2,0.1", ",0.9")), "--fps 10", 1, 20.0);
    }
}

#[test]
fn trexs_centre_is_followed_and_not_its_head() {
    let folder = with_file("head_or_centre");
    assert_reads(&folder, "", 3, 3.0);
    assert!(folder.measured("t").column::<u32>("count").iter().all(|&it| it == 3));
    assert_eq!(folder.trace("--start t --ticks 0").at(0)[0].position.x, 10.0);
}

#[test]
fn a_known_unit_of_time_is_converted_and_any_other_refused() {
    assert_reads(&with_file("microseconds"), "", 5, 100.0);
    assert_reads(&with_file("hours"), "", 2, 3.0 / 3600.0);
    let timed = |name: &str| {
        with_rows(&format!("{name},x,y"), |it| format!("{},{},0", it * 40.0, it * 4.0))
    };
    for (name, seconds) in [
        ("time (days)", 86_400.0),
        ("t [hr]", 3600.0),
        ("time_min", 60.0),
        ("Time (µs)", 1e-6),
        ("millis", 1e-3),
        ("seconds", 1.0),
    ] {
        assert_gives(&timed(name), &[], 1, 0.1 / seconds);
    }
    for (name, options, cause, settled, speed) in [
        ("time (frame)", "", "no frame rate", "--fps |50", 5.0),
        ("time (jiffies)", "", "no known unit", "--time-format |ms", 100.0),
        ("timestamp", "", "need not be seconds", "--time-format |ms", 100.0),
        ("time", "", "need not be seconds", "--time-format |s", 0.1),
        ("t", "--fps 25", "need not be seconds", "--time-format |frames", 2.5),
    ] {
        let folder = timed(name);
        assert_reads(&folder, &assert_advises(&folder, options, cause, settled), 1, speed);
    }
    let folder = with_file("epoch_milliseconds");
    assert_reads(&folder, &assert_advises(&folder, "", "too large", "--time-format ms"), 5, 100.0);
    let serial = with_rows("time,x,y", |it| format!("{},{it},0", 44_259.5 + it / 8640.0));
    assert_reads(&serial, &assert_advises(&serial, "", "in days", "--time-format |days"), 1, 0.1);
    let compact = with_text("date,x,y\n20210331,0,0\n20210401,86400,0");
    assert_advises(&compact, "", "no unit", "'%Y%m%d'");
    assert_reads(&compact, "--time-format %Y%m%d", 1, 1.0);
    let with_frames = with_rows("frame,timestamp,x,y", |it| format!("{it},{},{it},0", it * 40.0));
    let options = assert_advises(&with_frames, "", "no unit", "--time-format |ms");
    assert_reads(&with_frames, &options, 1, 25.0);
}

#[test]
fn dates_and_times_of_day_are_read_in_the_usual_spellings_of_iso_8601() {
    assert_reads(&with_file("clock_times"), "", 2, 1.5);
    for (header, first, second) in [
        ("time", "2021-03-04T23:59:55Z", "2021-03-05T00:00:05Z"),
        ("time", "2021-03-28T01:59:55+01:00", "2021-03-28T03:00:05+02:00"),
        ("datetime", "2021-03-04 10:00:00.250", "2021-03-04 10:00:10.250"),
        ("time (UTC)", "2021/03/04 10:00:00 UTC", "2021/03/04 10:00:10 UTC"),
        ("time", "2021-03-04 10:00:00 +0100", "2021-03-04 09:00:10 +0000"),
        ("time", "20210304T100000Z", "20210304T100010Z"),
        ("time", "9:59:55", "10:00:05"),
        ("date,time", "2021-03-04,23:59:55", "2021-03-05,00:00:05"),
        ("timestamp", "1700000000", "1700000010"),
    ] {
        let folder = with_text(format!("{header},x,y\n{first},0,0\n{second},15,0"));
        assert_reads(&folder, "", 1, 1.5);
        assert!(folder.stdout("compare --against t").contains("ticks 0 to 600"));
    }
    for (first, second, pattern, speed) in [
        ("04/03/2021 10:00:00", "05/03/2021 10:00:00", "%d/%m/%Y %H:%M:%S%.f", 1.0),
        ("04/03/2021 10:00:00", "05/03/2021 10:00:00", "%m/%d/%Y %H:%M:%S%.f", 1.0 / 30.0),
        ("4.3.21 10:00", "5.3.21 10:00", "%d.%m.%y %H:%M", 1.0),
        ("10:00", "10:10", "%H:%M", 144.0),
        ("10:00", "10:10", "%M:%S%.f", 8640.0),
    ] {
        let folder = with_text(format!("time,x,y\n{first},0,0\n{second},86400,0"));
        assert_advises(&folder, "", "which part is which", &format!("--time-format '{pattern}'"));
        assert_gives(&folder, &["--time-format", pattern], 1, speed);
    }
}

#[test]
fn a_clock_must_go_forward_at_one_rate() {
    let folder = with_file("time_runs_back");
    assert_reads(
        &folder,
        &assert_advises(&folder, "", "line 5: the time runs back", "--fps |30"),
        1,
        60.0,
    );

    let paused = |it: f64| it * 0.1 + if it < 20.0 { 0.0 } else { 5.0 };
    let folder =
        with_rows("frame,time,x,y", |it| format!("{it},{},{},0", paused(it), paused(it) * 7.0));
    assert_reads(&folder, &assert_advises(&folder, "", "leaps", "--columns tick=none"), 1, 7.0);

    let at = |it: f64| {
        if it < 30.0 { format!("23:59:{}", 30.0 + it) } else { format!("00:00:0{}", it - 30.0) }
    };
    assert_advises(
        &with_rows("id,time,x,y", |it| format!("a,{},{it},0", at(it))),
        "",
        "line 32",
        "add the date",
    );
    let dated = |it: f64| format!("a,2021-03-0{},{},{it},0", if it < 30.0 { 4 } else { 5 }, at(it));
    assert_reads(&with_rows("id,date,time,x,y", dated), "", 1, 1.0);
}

#[test]
fn agents_on_clocks_of_their_own_are_interpolated_to_the_rate_that_is_given() {
    let (folder, columns) =
        (with_file("own_clocks"), "--columns time=simTime,id=pedestrianId,x=startX,y=startY");
    let options = assert_advises(&folder, columns, "times of its own", "--fps 1.9");
    assert_reads(&folder, &options, 6, 1.0);
    // They all have the same x at any one time.
    let row = &folder.measured(&format!("t {options}")).rows[5];
    assert!((row.number::<f32>("nearest_neighbour") - 1.0).abs() < 1e-4);

    // One collar is off for a while, and its animal is then left out.
    let rows = |it: f64| match it {
        10.0..30.0 => format!("a,{it},{it},0"),
        _ => format!("a,{it},{it},0\nb,{0},{0},5", it + 0.25),
    };
    let counts = with_rows("id,seconds,x,y", rows).measured("t --fps 1").column::<u32>("count");
    assert_eq!([counts[5], counts[20], counts[35]], [2, 1, 2]);
}

#[test]
fn fps_wins_over_rounded_times() {
    let folder = with_rows("time,x,y", |it| format!("{:.3},{it},0", it / 240.0));
    assert_reads(&folder, "--fps 240", 1, 240.0);
    assert_reads(&folder, "--fps 30", 1, 30.0);
    assert!(folder.stderr("measure t --fps 30").contains("in place of its own rate"));
    let dropped = |it: f64| it + (it / 7.0).floor();
    let folder =
        with_rows("time,x,y", |it| format!("{:.3},{},0", dropped(it) / 240.0, dropped(it)));
    assert_reads(&folder, "--fps 240", 1, 240.0);
}

#[test]
fn columns_are_agents_only_if_they_differ_just_by_a_number() {
    let folder = with_file("region_as_agent");
    let options =
        assert_advises(&folder, "--fps 10", "cvaluecentroid", "--columns part=|cvaluecentroid");
    assert_reads(&folder, &options, 1, 20.0);
    let pair = with_rows("ann_x,ann_y,bo_x,bo_y", |it| format!("{it},0,9,{it}"));
    assert_reads(
        &pair,
        &assert_advises(&pair, "--fps 10", "ann, bo", "--columns part=all"),
        2,
        10.0,
    );
    let items = with_rows("item1.x,item1.y,item2.x,item2.y", |it| format!("5,5,{it},0"));
    let options =
        assert_advises(&items, "--fps 10", "does not move", "--columns x=|item2.x,y=item2.y");
    assert_reads(&items, &options, 1, 10.0);
    assert_reads(&items, "--fps 10 --columns part=all", 2, 5.0);
    let school = with_rows("x1,y1,x2,y2,centre_x,centre_y", |it| format!("{it},0,{it},2,{it},1"));
    assert_advises(&school, "--fps 10", "1, 2, centre", "--columns part=all");
}

#[test]
fn a_table_with_no_frames_is_said_to_be_one_agent_or_one_frame() {
    let folder = with_file("row_is_frame");
    folder.assert_refused("measure t", &["frames or agents", "--fps N", "--columns tick=none"]);
    assert_reads(&folder, "--fps 10", 1, 20.0);
    let with_gap = with_text("x,y\n0,7\n2,7\nNaN,NaN\n6,7");
    assert_reads(&with_gap, "--fps 10", 1, 20.0);
    let snapshot = with_text("x,y\n0,7\n2,7\n6,7");
    assert_eq!(snapshot.measured("t --columns tick=none").column::<u32>("count"), [3]);
    assert_eq!(snapshot.trace("--start t --ticks 0").at(0).len(), 3);

    let numbered = with_rows("id,x,y", |it| format!("{it},{it},0"));
    numbered.assert_refused("measure t --fps 10", &["no effect", "--columns id=none"]);
    assert_reads(&numbered, "--fps 10 --columns id=none", 1, 10.0);
    let two = with_rows("pic,who2,x,y", |it| format!("{it},1,{it},0\n{it},2,{it},90"));
    let options = assert_advises(&two, "--fps 10", "jumps about", "--columns tick=|pic,id=who2");
    assert_reads(&two, &options, 2, 10.0);
}

#[test]
fn agents_that_cannot_be_followed_are_refused() {
    let folder = with_rows("event_id,t,collar,x,y", |it| format!("{it},{it},a,{it},0"));
    assert_reads(
        &folder,
        &assert_advises(&folder, "", "comes twice", "--columns id=|collar"),
        1,
        1.0,
    );
    let swapped = |it: f64| {
        let [a, b] = if it % 2.0 == 0.0 { [0, 90] } else { [90, 0] };
        format!("{it},{a},{it},{a}\n{it},{b},{it},{b}")
    };
    let folder = with_rows("t,collar,x,y", swapped);
    assert_reads(
        &folder,
        &assert_advises(&folder, "", "their order", "--columns id=|collar"),
        2,
        1.0,
    );
}

#[test]
fn velocities_that_the_positions_belie_are_refused() {
    let folder = with_rows("time,x,y,vx,vy", |it| format!("{},{},0,2,0", it * 0.5, it * 100.0));
    for (advice, speed) in [("--columns vx=none", 200.0), ("--columns vx=4", 2.0)] {
        assert_reads(&folder, &assert_advises(&folder, "", "100.00 times", advice), 1, speed);
    }
    let per_tick = with_rows("tick,x,y,vx,vy", |it| format!("{it},{},0,2,0", it * 2.0));
    assert_reads(&per_tick, &assert_advises(&per_tick, "", "in one tick", "--fps 60"), 1, 120.0);
}

#[test]
fn a_third_axis_that_moves_is_refused_but_not_a_walkers_height() {
    let folder = with_file("third_axis");
    assert_reads(&folder, &assert_advises(&folder, "--fps 10", "`z`", "--columns z=none"), 3, 30.0);
    for header in ["t,x,y,altitude", "t,x,y,height", "t,drone_x,drone_y,drone_z"] {
        let folder = with_rows(header, |it| format!("{it},{},0,{}", it * 3.0, it * 4.0));
        assert_reads(&folder, &assert_advises(&folder, "", "plane", "--columns z=none"), 1, 3.0);
    }
    let y_is_up = with_rows("t,x,y,z", |it| format!("{it},{},1,{}", it * 3.0, it * 4.0));
    assert_advises(&y_is_up, "", "plane", "y=4");
    assert_reads(&y_is_up, "--columns y=4", 1, 5.0);

    let walkers = |it: f64| {
        let (x, bob) = (it * 0.02, (it * 0.5).sin() * 0.03);
        format!("{it},1,{x},0,{}\n{it},2,{x},1,{}", 1.6 + bob, 1.9 - bob)
    };
    assert_reads(&with_rows("frame,id,x,y,z", walkers), "--fps 25", 2, 0.5);
}

#[test]
fn a_measure_that_needs_a_length_is_blank_until_that_is_given() {
    let folder = with_file("metres");
    let cells = |options: &str| {
        let rows = folder.measured(&format!("t --fps 25 {options}")).rows;
        ["overlaps", "clusters"].map(|it| rows[0].text(it).to_owned())
    };
    assert_eq!(cells(""), ["", ""]);
    assert_eq!(cells("--set vehicle_radius=0.01"), ["0", ""]);
    assert_eq!(cells("--set vehicle_radius=0.01 --set flock.radius=200"), ["0", "1"]);
    assert!(folder.stderr("measure t --fps 25").contains("--set vehicle_radius=LENGTH"));

    folder.stdout("measure t --fps 25 --plot m.svg");
    assert!(["NaN", "clusters"].iter().all(|it| !folder.read("m.svg").contains(it)));
    folder
        .assert_refused("measure t --fps 25 --plot m.svg --plot-only clusters", &["flock.radius"]);
}

#[test]
fn longitude_and_latitude_become_metres() {
    // At 60 degrees north, a degree is 55,800 m to the east, and 111,412 m to the north.
    let movebank = "event-id,timestamp,location-long,location-lat,individual-local-identifier";
    for longitude in [10.0, 179.998] {
        let rows = |it: f64| {
            let east = (longitude + it * 1e-4 + 180.0) % 360.0 - 180.0;
            let at = format!("2021-03-04 10:00:{it:02}.000,{east:.6}");
            format!("{it}1,{at},60,ewe\n{it}2,{at},60.001,ram")
        };
        let folder = with_rows(movebank, rows);
        assert_reads(&folder, "", 2, 5.58);
        let apart = folder.measured("t").rows[0].number::<f64>("nearest_neighbour");
        assert!((apart - 111.412).abs() < 0.01, "{apart}");
    }
    assert_reads(&with_text("0 60 10\n1 60.0001 10"), "--columns time=1,lat=2,lon=3", 1, 11.1412);
    let named = with_text("t,gps_lat,gps_lon\n0,60,10\n1,60.0001,10");
    for columns in ["--columns x=gps_lon,y=gps_lat", "--columns x=gps_lat,y=gps_lon"] {
        assert_reads(&named, columns, 1, 11.1412);
    }
    assert_advises(&with_text("t,lon,lat\n0,10,60\n1,0,0"), "", "no plane", "stray fixes");
}

#[test]
fn the_centre_of_a_box_is_followed() {
    // It grows about a centre that goes 2 in a frame.
    let row =
        |it: f64| format!("{},1,{},{},{3},{3}", it + 1.0, 100.0 + it, 100.0 - it, 10.0 + it * 2.0);
    let mot = with_rows("frame,id,bb_left,bb_top,bb_width,bb_height,conf,x,y,z", |it| {
        row(it) + ",1,-1,-1,-1"
    });
    assert_reads(&mot, "--fps 10", 1, 20.0);
    assert_eq!(mot.trace("--start t --fps 10 --ticks 0").at(0)[0].position.to_array(), [105.0; 2]);

    let bare = with_rows("", row);
    assert_advises(&bare, "--fps 10", "no header", "left=3,top=4,width=5,height=6");
    assert_reads(
        &bare,
        "--fps 10 --columns tick=1,id=2 --columns left=3,top=4,width=5,height=6",
        1,
        20.0,
    );
    let unclear = with_rows("frame,id,x,y,w,h", row);
    for (advice, speed) in [("--columns width=5,height=6", 20.0), ("--columns width=none", 14.142)]
    {
        assert_reads(&unclear, &assert_advises(&unclear, "--fps 10", "corner", advice), 1, speed);
    }
    let corners = |it: f64| format!("{it},{it},{},{},{it}", -it, it * 3.0);
    assert_reads(&with_rows("t,xmin,ymin,xmax,ymax", corners), "", 1, 2.0);
}

#[test]
fn a_database_is_named_with_how_to_export_it() {
    let folder = with_text(b"SQLite format 3\0\x10\0\x01\x01\0@  ");
    assert_advises(&folder, "", "SQLite", "sqlite3 -header -csv");
    assert_reads(&with_text("frame,id,pos_x,pos_y\n0,1,0.5,0\n1,1,0.6,0\n"), "--fps 25", 1, 2.5);
}

#[test]
fn an_accent_in_a_windows_code_page_spoils_no_comment_and_no_name() {
    let folder = with_text(b"# Caf\xe9\rtime (\xb5s),name,x,y\r0,Zo\xe9,0,0\r500000,Zo\xe9,1,0\r");
    assert_reads(&folder, "", 1, 2.0);
    folder.write("t", b"x,y,vx,vy,group\r\n0,0,1,0,V\xf6gel\r\n");
    folder
        .write("s.toml", b"scene = 'steering' # caf\xe9\r[params.groups.'V\xf6gel']\rcount = 3\r");
    assert_eq!(folder.rows("s.toml --start t --ticks 0").rows.len(), 1);
}
