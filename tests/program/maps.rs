//! Text grids and Tiled's maps, for `route` and `--map`.

use crate::routes::{SPLIT, routes};
use crate::support::Folder;

const WALL: &str = "0,0,0,1,0,0,0,\n0,0,0,1,0,0,0,\n0,0,0,0,0,0,0,\n0,0,0,1,0,0,0";

fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        "<?xml version='1.0' encoding='UTF-8'?>\n<map version='1.10' orientation='orthogonal' width='7' height='4' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4' columns='2'><image source='t.png' width='32' height='32'/>{tiles}</tileset>{layers}</map>"
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!("<layer name='{name}' width='7' height='4'><data encoding='csv'>{cells}</data></layer>")
}

fn floor() -> String {
    layer("Ground", &["2"; 28].join(","))
}

fn points(folder: &Folder, map: &str) -> String {
    folder.write("q.csv", "0.5,0.5,6.5,0.5");
    routes(folder, &format!("{map} --queries q.csv"))[0]["points"].to_string()
}

#[test]
fn every_way_to_write_a_map_gives_the_same_level() {
    let folder = Folder::new();
    let (everywhere, decor) =
        (WALL.replace('0', "2"), layer("Flowers", &WALL.replace("1,0", "0,3")));
    let whole = "<tile id='0'><objectgroup><object id='1' x='0' y='0' width='16' height='16'/></objectgroup></tile>";
    let boxes = "<objectgroup name='Collisions'><object id='1' x='64' y='0' width='32' height='16' rotation='90'/>\
                 <object id='2' x='48' y='48'><polygon points='0,0 16,0 16,16 0,16'/></object><object id='3' x='9' y='9'><point/></object></objectgroup>";
    let chunk = |name: &str, cells: &str| {
        format!(
            "<layer name='{name}' width='7' height='4'><data encoding='csv'><chunk x='-20' y='14' width='7' height='4'>{cells}</chunk></data></layer>"
        )
    };
    for (name, text) in [
        ("a.txt", SPLIT.to_owned()),
        ("a.txt", format!("\u{feff}\r\n{}\r\n", SPLIT.replace('\n', " \r\n  "))),
        ("a.map", SPLIT.replace('.', ".,").replace('#', "#,")),
        (
            "a.map",
            format!(
                "type octile\nheight 4\nwidth 7\nmap\n{}",
                SPLIT.replacen('#', "T", 1).replace('#', "@").replacen('.', "G", 1)
            ),
        ),
        ("a.tmx", tmx("", &(floor() + &decor + &layer("Walls", WALL)))),
        ("a.tmx", tmx("", &(floor() + &layer("Tile Layer 2", WALL)))),
        (
            "a.tmx",
            tmx(
                "<tile id='0'><properties><property name='collides' type='bool' value='true'/></properties></tile>",
                &layer("All", &everywhere),
            ),
        ),
        ("a.tmx", tmx(whole, &layer("All", &everywhere))),
        ("a.tmx", tmx("", &(floor() + &decor + boxes))),
        (
            "a.tmx",
            tmx("", &(chunk("Ground", &everywhere) + &chunk("solid", WALL)))
                .replace("<map ", "<map infinite='1' "),
        ),
    ] {
        folder.write(name, &text);
        assert_eq!(points(&folder, name), "[[0.5,0.5],[3.0,2.0],[4.0,2.0],[6.5,0.5]]", "{text}");
    }
}

#[test]
fn a_tiles_own_shape_turns_with_it_and_a_door_is_shut() {
    let folder = Folder::new();
    let top_half = "<tile id='2'><objectgroup><object id='1' x='0' y='0' width='16' height='8'/></objectgroup></tile>";
    // The third tile, turned so that its solid half is on the right.
    let cells = WALL
        .replacen('1', "4", 2)
        .replacen('4', "1", 1)
        .replace('4', &(0xa000_0003_u32).to_string());
    folder.write("a.tmx", tmx(top_half, &layer("walls", &cells)));
    assert_eq!(points(&folder, "a.tmx"), "[[0.5,0.5],[3.5,2.0],[4.0,2.0],[6.5,0.5]]");

    let door = "<objectgroup name='Things'><object id='1' type='Door' x='52' y='32' width='8' height='16'/></objectgroup>";
    folder.write("a.tmx", tmx("", &(layer("walls", WALL) + door)));
    assert!(!points(&folder, "a.tmx").contains("6.5"));
    assert!(
        folder
            .stdout("params --map a.tmx --set world.size=40")
            .contains("\ndoors = [[0.0, 0.0, 0.0, -10.0]]")
    );
}

#[test]
fn a_map_that_is_damaged_or_unclear_is_refused_with_the_cause() {
    let folder = Folder::new();
    for (text, words) in [
        (String::new(), "no rows"),
        ("..#\n.#\n".into(), "line 2: the row has 2 tiles"),
        ("..#\n.x#\n".into(), "line 2: tile 2 is 'x'"),
        ("###\n# #\n###\n".into(), "tile 2 is ' '"),
        ("height 3\nwidth 2\nmap\n..\n..\n".into(), "has 2 rows"),
        (".".repeat(4097), "from 1 to 4,096"),
        ("{ \"layers\": [] }".into(), ".tmx"),
        (tmx("", &(layer("A", WALL) + &layer("B", WALL))), "(`A`, `B`)"),
        (tmx("", &layer("walls", "0,1")), "fewer tiles"),
        (tmx("", &layer("walls", WALL)).replace("orthogonal", "isometric"), "orthogonal"),
        (tmx("", &layer("walls", WALL)).replace("'csv'", "'base64' compression='zstd'"), "zlib"),
        (tmx("", "<tileset firstgid='9' source='lost.tsx'/>"), "lost.tsx"),
        (tmx("", &layer("walls", WALL))[..300].into(), "not a whole Tiled map"),
    ] {
        folder.write("a.map", text);
        folder.assert_refused("run --map a.map", &["a.map", words]);
    }
    folder.write("a.map", SPLIT);
    folder.assert_refused("run hunt --map a.map", &["no level"]);
    folder.assert_refused("run --map a.map --set world.aspect=1", &["comes from the map"]);
}

#[test]
fn a_scene_on_a_map_is_saved_whole_and_its_vehicles_fit_through_one_tile() {
    let folder = Folder::new();
    let ring = "#".repeat(90) + "\n";
    folder.write(
        "a.map",
        format!(
            "{ring}{}{ring}",
            (0..9)
                .map(|y| format!(
                    "#{0}{1}{1}{0}#\n",
                    ".".repeat(43),
                    if y == 7 { '.' } else { '#' }
                ))
                .collect::<String>()
        ),
    );
    let sets = "--map a.map --set behaviour=flow --set count=30 --set target=[900,0]";
    let (printed, checksum) = (folder.stdout(&format!("params {sets}")), folder.checksum(sets));
    let trace = folder.trace(&format!("{sets} --ticks 2400 --every 2400"));
    assert!(trace.at(0).iter().any(|it| it.position.x < -500.0));
    assert!(trace.last().iter().all(|it| (it.position.x - 900.0).abs() < 1.0));
    folder.write("saved.toml", printed);
    std::fs::remove_file(folder.path("a.map")).unwrap();
    assert_eq!(folder.checksum("saved.toml"), checksum);
}
