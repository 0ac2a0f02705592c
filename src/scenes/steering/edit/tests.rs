use super::*;
use crate::lab::scenario::Scenario;

/// What a stroke changes in a scene of one obstacle, two joined walls and a path of three points.
fn stroke(tool: Tool, points: &[[f32; 2]]) -> String {
    let text = "scene = 'steering'\n[params]\nobstacles = [[0, 0, 50]]\n\
                walls = [[200, 0, 300, 0], [300, 0, 300, 100]]\npath.points = [[0, 300], [100, 300], [100, 400]]";
    let params = Scenario::parse(text).unwrap().params;
    let edit = Edit { tool, points: points.iter().copied().map(Vec2::from).collect(), reach: 10.0 };
    let (scene, mut layer) = (params.editable().unwrap(), Layer::default());
    let changes = scene.edited(&edit).unwrap();
    scene.draw_preview(&edit, &mut layer);
    assert_eq!(changes.is_empty(), layer.shapes.is_empty() && layer.lines.is_empty());
    let mut after = params.clone();
    for change in &changes {
        change.check_against(&*after).unwrap();
        after.apply(change);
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
