use glam::Vec2;

use super::lists::splices;
use super::*;
use crate::lab::scenario::Scenario;
use crate::scenes::ToolSettings;

/// What a stroke changes in a scene of one obstacle, two joined walls and a path of three points.
fn stroke(tool: Tool, points: &[[f32; 2]]) -> String {
    let text = "scene = 'steering'\n[params]\nobstacles = [[0, 0, 50]]\n\
                walls = [[200, 0, 300, 0], [300, 0, 300, 100]]\npath.points = [[0, 300], [100, 300], [100, 400]]";
    changes(text, ToolSettings { tool, ..ToolSettings::default() }, points)
}

/// The same with these parameters, on a grid of 25.
fn snapped(params: &str, tool: Tool, points: &[[f32; 2]]) -> String {
    changes(
        &format!("scene = 'steering'\n[params]\n{params}"),
        ToolSettings { tool, snaps: true, group: 0 },
        points,
    )
}

fn changes(text: &str, settings: ToolSettings, points: &[[f32; 2]]) -> String {
    let params = Scenario::parse(text).unwrap().params;
    let edit =
        Edit { settings, points: points.iter().copied().map(Vec2::from).collect(), reach: 10.0 };
    let (scene, mut layer) = (params.editable().unwrap(), Layer::default());
    let changes = scene.edited(&edit).unwrap();
    scene.draw_preview(&edit, &mut layer);
    assert!(
        settings.snaps || changes.is_empty() == (layer.shapes.is_empty() && layer.lines.is_empty())
    );
    let mut after = params.clone();
    for change in &changes {
        change.check_against(&*after).unwrap();
        after.apply(change);
        after.check_live().unwrap();
    }
    let mut keys = Vec::from_iter(changes.iter().map(Change::key));
    keys.dedup();
    Vec::from_iter(keys.iter().map(|key| after.setting(key).unwrap().to_string())).join(" ")
}

#[test]
fn obstacles_are_added_moved_and_resized() {
    assert_eq!(stroke(Tool::Obstacle, &[[-200.3, 0.0]]), "obstacles=[[0,0,50],[-200,0,30]]");
    assert_eq!(
        stroke(Tool::Obstacle, &[[-200.0, 0.0], [-170.0, 40.0]]),
        "obstacles=[[0,0,50],[-200,0,50]]"
    );
    for tool in [Tool::Obstacle, Tool::Move] {
        assert_eq!(stroke(tool, &[[10.0, 10.0], [30.0, -70.0]]), "obstacles=[[20,-80,50]]");
        assert_eq!(stroke(tool, &[[52.0, 0.0], [0.0, 80.0]]), "obstacles=[[0,0,80]]");
        assert_eq!(stroke(tool, &[[10.0, 10.0]]), "");
    }
}

#[test]
fn walls_are_drawn_and_moved_and_their_ends_snap() {
    let walls = |last: &str| format!("walls=[[200,0,300,0],{last}]");
    assert_eq!(
        stroke(Tool::Wall, &[[303.0, 96.0], [400.0, 100.0]]),
        walls("[300,0,300,100],[300,100,400,100]")
    );
    assert_eq!(stroke(Tool::Move, &[[303.0, 50.0], [313.0, 50.0]]), walls("[310,0,310,100]"));
    assert_eq!(stroke(Tool::Move, &[[300.0, 100.0], [204.0, 3.0]]), walls("[300,0,200,0]"));
    assert_eq!(stroke(Tool::Wall, &[[500.0, 0.0]]), "");
}

#[test]
fn a_path_is_extended_moved_and_closed() {
    let path = |rest: &str| format!("path.points=[[0,300],[100,300],{rest}]");
    assert_eq!(stroke(Tool::Path, &[[0.0, 500.0]]), path("[100,400],[0,500]"));
    assert_eq!(stroke(Tool::Path, &[[98.0, 400.0], [150.0, 450.0]]), path("[150,450]"));
    assert_eq!(stroke(Tool::Path, &[[2.0, 300.0]]), "path.closed=true");
    let drawn = [[50.0, 400.0], [45.0, 400.0], [0.0, 400.0], [0.0, 305.0]];
    assert_eq!(
        stroke(Tool::Path, &drawn),
        path("[100,400],[50,400],[0,400]") + " path.closed=true"
    );
}

#[test]
fn a_click_erases_one_thing_and_a_drag_all_that_it_crosses() {
    assert_eq!(stroke(Tool::Erase, &[[300.0, 0.0]]), "walls=[[200,0,300,0]]");
    assert_eq!(stroke(Tool::Erase, &[[100.0, 300.0]]), "path.points=[[0,300],[100,400]]");
    assert_eq!(
        stroke(Tool::Erase, &[[-99.0, 30.0], [400.0, 30.0]]),
        "obstacles=[] walls=[[200,0,300,0]]"
    );
    assert_eq!(stroke(Tool::Erase, &[[-99.0, 30.0]]), "");
}

#[test]
fn a_splice_has_only_what_changed() {
    let (before, none) = ([1, 2, 2, 3, 4, 5], &[][..]);
    assert_eq!(splices(&before, &[1, 2, 2, 3, 4, 5, 6, 7]), [(6..6, &[6, 7][..])]);
    assert_eq!(splices(&before, &[1, 2, 9, 3, 4, 5]), [(2..3, &[9][..])]);
    assert_eq!(splices(&before, &[2, 4]), [(0..1, none), (2..4, none), (5..6, none)]);
    assert_eq!(splices(&before, &before), []);
}

#[test]
fn lines_snap_to_the_grid_to_right_angles_and_to_the_edge() {
    assert_eq!(snapped("", Tool::Wall, &[[-3.0, 29.0], [795.0, 70.0]]), "walls=[[0,25,800,75]]");
    let off_grid = "walls = [[3, 4, 3, 113]]";
    assert!(
        snapped(off_grid, Tool::Wall, &[[5.0, 110.0], [204.0, 105.0]])
            .ends_with("[3,113,200,113]]")
    );
    let slanted = "walls = [[0, 0, 80, 60]]";
    assert!(
        snapped(slanted, Tool::Wall, &[[80.0, 60.0], [24.0, 143.0]]).ends_with("[80,60,20,140]]")
    );
}

#[test]
fn rooms_share_a_wall_and_a_door_takes_the_place_of_part_of_one() {
    let room = snapped("", Tool::Room, &[[2.0, 1.0], [198.0, 104.0]]);
    assert_eq!(room, "walls=[[0,0,200,0],[200,0,200,100],[200,100,0,100],[0,100,0,0]]");
    let next = snapped(&room, Tool::Room, &[[200.0, 0.0], [300.0, 150.0]]);
    assert!(
        next.ends_with("[200,0,300,0],[300,0,300,150],[300,150,200,150],[200,150,200,100]]"),
        "{next}"
    );

    let wall = "walls = [[0, 0, 200, 0]]";
    assert_eq!(
        snapped(wall, Tool::Door, &[[104.0, 6.0]]),
        "walls=[[0,0,75,0],[125,0,200,0]] doors=[[75,0,125,0]]"
    );
    assert_eq!(
        snapped(wall, Tool::Door, &[[150.0, -4.0], [203.0, 9.0]]),
        "walls=[[0,0,150,0]] doors=[[150,0,200,0]]"
    );
    let doors = "doors = [[0, 0, 50, 0], [0, 100, 50, 100]]\nopen_doors = [2]";
    assert_eq!(snapped(doors, Tool::Door, &[[20.0, 3.0]]), "open_doors=[1,2]");
    assert_eq!(
        snapped(doors, Tool::Erase, &[[20.0, 3.0]]),
        "open_doors=[1] doors=[[0,100,50,100]]"
    );
}

#[test]
fn polygons_are_drawn_reshaped_moved_and_erased() {
    assert_eq!(
        snapped("", Tool::Block, &[[2.0, 1.0], [48.0, 104.0]]),
        "polygons=[[[0,0],[50,0],[50,100],[0,100]]]"
    );
    let drawn = snapped("", Tool::Polygon, &[[2.0, 1.0], [198.0, 4.0], [77.0, 148.0]]);
    assert_eq!(drawn, "polygons=[[[0,0],[200,0],[75,150]]]");
    assert_eq!(
        snapped(&drawn, Tool::Move, &[[77.0, 148.0], [1.0, 99.0]]),
        "polygons=[[[0,0],[200,0],[0,100]]]"
    );
    assert_eq!(
        snapped(&drawn, Tool::Move, &[[80.0, 50.0], [107.0, 48.0]]),
        "polygons=[[[25,0],[225,0],[100,150]]]"
    );
    assert_eq!(snapped(&drawn, Tool::Erase, &[[80.0, 50.0]]), "polygons=[]");
}

#[test]
fn a_group_is_given_a_start_and_a_goal_and_another_can_be_added() {
    assert_eq!(
        snapped("", Tool::Start, &[[0.0, 0.0], [-200.0, 120.0]]),
        "start.centre=[-100,100] start.spread=100"
    );
    assert_eq!(snapped("", Tool::Goal, &[[301.0, 2.0]]), "target=[300,0] behaviour=navigate");
    assert_eq!(
        snapped("behaviour = 'flow+orca'", Tool::Goal, &[[0.0, 0.0]]),
        "target=[0,0] behaviour=navigate"
    );
    let second = ToolSettings { tool: Tool::Goal, snaps: true, group: 1 };
    assert_eq!(
        changes("scene = 'steering'\nparams.behaviour = 'navigate'", second, &[[50.0, 0.0]]),
        "groups.group-1.count=240 groups.group-2.count=30 groups.group-2.target=[50,0]"
    );
}
