//! `--start`, with files as people really save them.

use crate::support::Folder;
use crate::support::trace::vehicle;

#[test]
fn every_spelling_gives_the_same_vehicles() {
    let expected = [vehicle([1.5, -2.0], [30.0, 0.25]), vehicle([-700.125, 4.0], [0.0, -5.0])];
    let files = [
        "tick,id,x,y,vx,vy\n0,0,1.5,-2,30,0.25\n0,1,-700.125,4,0,-5\n10,0,9,9,9,9\n10,1,9,9,9,9\n",
        "x,y,vx,vy\n1.5,-2,30,.25\n-700.125,4,0,-5",
        "x,y,vx,vy,vehicle,agent\n1.5,-2,30,.25,van,7\n-700.125,4,0,-5,van,3",
        // Rows in any order, a first tick that is not 0, and ids that count from 1.
        "tick,id,x,y,vx,vy\n20,1,9,9,9,9\n10,2,-700.125,4,0,-5\n10.0,1.0,1.5,-2,3e1,0.25\n",
        "\u{feff}Run 3, by the window\r\n\r\n VY ;Name;X;Y;VX\r\n0,25;a;1,5;-2;30\r\n;;;;\r\n-5;b;-700,125;4;0\r\n",
        "\"x\"\t\"y\"\t\"vx\"\t\"vy\"\r\"1.5\"\t\"−2\"\t\"30\"\t\"0.25\"\r-700.125\t4\t0\t-5\t\r",
        // A spreadsheet's "Unicode text" in Germany. The other cells show that -700,125 is a fraction.
        "x\ty\tvx\tvy\n1,5\t-2\t30\t0,25\n-700,125\t4\t0\t-5\n",
        // NumPy's header, and two files joined end to end.
        "# x,y,vx,vy\n1.5,-2,30,0.25\n\u{feff}x,y,vx,vy\n-700.125,4,0,-5\n",
        "X, Y, V X, v_y, Note\n\"1.5\", \"-2\", 30, 0.25,\"two\nlines, 1, 2\"\n-700.125, 4, 0, -5, 5\" long",
    ];
    let folder = Folder::new();
    for file in files {
        let marked = format!("\u{feff}{}", file.trim_start_matches('\u{feff}'));
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [file.as_bytes().to_vec(), utf16] {
            folder.write("start.csv", bytes);
            assert_eq!(
                folder.trace("steering --start start.csv --ticks 0").at(0),
                expected,
                "{file}"
            );
        }
    }
}
