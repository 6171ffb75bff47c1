//! Underground air, far layers that stack, and openings in walls.

use serde_json::Value;

use crate::support::Folder;

const AIR: &str = "#4080c0";
const LAYER: &str = "#208040";
const FRAME: &str = "frame s.toml --content mod --format cells --color truecolor";

/// A tall cave with a sealed cell on its right. A far layer of thin bars stands at its foot.
fn cave(keys: &str) -> Folder {
    let map = "#..........#.......#\n".repeat(40) + &"#".repeat(20);
    let folder = Folder::new();
    folder
        .write(
            "mod/skies.toml",
            format!("airs.cave = {{ top = '{AIR}', middle = '{AIR}', bottom = '{AIR}', light = '#ffffff' }}"),
        )
        .write(
            "mod/art/terminal/cave.toml",
            format!(
                "[[skylines.cave]]\nparallax = 0.9\nhaze = 0\nstacks = true\n\
                 picture = {{ palette.b = '{LAYER}', pixels = 'b...' }}"
            ),
        )
        .write(
            "mod/rooms/cave.toml",
            format!(
                "name = 'Cave'\n{keys}\nindoors = true\nlight = '#ffffff'\nskyline = 'cave'\n\
                 horizon = 40\nmap = '''\n{map}\n'''"
            ),
        );
    folder
}

/// The columns of the cells that show the air, and those that show the layer, near the cave's top.
fn far_columns(folder: &Folder, time: f32) -> [Vec<usize>; 2] {
    let scenario = format!(
        "room = 'cave'\nat = [96, 192]\ntime = {time:?}\naccessibility = {{ drain = 0, vignette = 0 }}"
    );
    let frame: Value =
        serde_json::from_str(&folder.write("s.toml", scenario).printed(FRAME)).unwrap();
    let row = frame["rows"][6].as_array().unwrap();
    [AIR, LAYER].map(|colour| (0..row.len()).filter(|x| row[*x]["bg"] == colour).collect())
}

#[test]
fn a_room_s_air_and_stacked_layers_are_the_same_at_every_hour_and_hidden_where_unexplored() {
    let folder = cave("air = 'cave'");
    let [air, layer] = far_columns(&folder, 0.3);
    assert!(air.len() > 20 && layer.len() > 6, "{air:?} {layer:?}");
    assert!(air.iter().chain(&layer).all(|column| *column < 44), "the sealed cell shows");
    assert_eq!(far_columns(&folder, 1.0), [air, layer]);
}

#[test]
fn an_opening_cuts_every_wall_but_one_in_front() {
    let folder = cave(
        "air = 'cave'\nopenings = [{ shape = 'bay', at = [5, 0], size = [4, 20] }]\nwalls = [\n\
         { material = 'red-brick', at = [6, 0], size = [1, 40], in_front = true },\n\
         { material = 'red-brick', at = [0, 0], size = [20, 40] }]",
    );
    let mut open = far_columns(&folder, 0.3).concat();
    open.sort_unstable();
    assert_eq!(open, Vec::from_iter((20..24).chain(28..36)));
}

#[test]
fn an_unknown_air_shape_or_rim_is_named_with_its_line() {
    let opening = |keys: &str| format!("openings = [{{ at = [1, 1], size = [2, 2], {keys} }}]");
    for (keys, cause) in [
        ("air = 'thin'".to_owned(), "unknown air `thin`"),
        (opening("shape = 'star'"), "`star`"),
        (opening("shape = 'arch', rim = 'lace'"), "unknown material `lace`"),
    ] {
        let complaint = cave(&keys).write("s.toml", "").complaint(FRAME);
        assert!(complaint.contains("cave.toml:2") && complaint.contains(cause), "{complaint}");
    }
}
