//! Formations: their shapes, who gets which slot, and the leader's pace.

use steerlab::behaviours::Mover;
use steerlab::formation::{Formation, Shape};
use steerlab::rand::RngExt;
use steerlab::world::{Solid, World};
use steerlab::{Agent, Edges, Space, Vec2, random};

const SHAPES: [Shape; 5] = [Shape::Line, Shape::Column, Shape::Wedge, Shape::Circle, Shape::Grid];

fn world(solids: &[Solid]) -> World {
    World::new(Space::centred(Vec2::splat(2000.0), Edges::Open).unwrap(), solids.iter().copied())
        .unwrap()
}

fn arranged(shape: Shape, count: u32) -> (Formation, Vec<Agent>) {
    let member = |id| {
        let at = Vec2::from(random::stream(5, 0, id, 0).random::<[f32; 2]>()) - 0.5;
        Agent::new(id, at * 900.0, Vec2::ZERO)
    };
    let members = Vec::from_iter((1..=count).map(member));
    let mut formation = Formation::new(&Agent::new(0, Vec2::X * 90.0, Vec2::ONE), 6.0).unwrap();
    formation.arrange(shape, 30.0, &members, &world(&[])).unwrap();
    (formation, members)
}

fn slots(formation: &Formation, members: &[Agent]) -> Vec<Vec2> {
    let world = world(&[]);
    members.iter().map(|it| formation.slot(it.id, &world).unwrap().position).collect()
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

#[test]
fn every_shape_has_a_slot_for_each_at_the_spacing() {
    for (shape, count) in SHAPES.into_iter().flat_map(|it| (0..40).map(move |count| (it, count))) {
        let mut slots = shape.slots(count, 30.0);
        assert_eq!(slots.len(), count);
        slots.push(Vec2::ZERO);
        let nearest = pairs(count + 1).map(|(a, b)| slots[a].distance(slots[b])).reduce(f32::min);
        assert!(
            nearest.is_none_or(|it| (29.99..34.0).contains(&it)),
            "{shape:?} {count}: {nearest:?}"
        );
    }
}

#[test]
fn each_member_has_its_own_slot_and_paths_seldom_cross() {
    for (shape, count, most) in
        SHAPES.into_iter().flat_map(|it| [(it, 40, 0), (it, 600, 600 * 599 / 200)])
    {
        let (formation, members) = arranged(shape, count);
        let slots = slots(&formation, &members);
        assert!(pairs(slots.len()).all(|(a, b)| slots[a].distance(slots[b]) > 29.0));
        let splits = |a: usize, b: usize| {
            let side = |point: Vec2| {
                (slots[a] - members[a].position).perp_dot(point - members[a].position)
            };
            side(members[b].position) * side(slots[b]) < 0.0
        };
        let crossings = pairs(slots.len()).filter(|&(a, b)| splits(a, b) && splits(b, a)).count();
        println!("{shape:?} of {count}: {crossings} crossings");
        assert!(crossings <= most, "{shape:?} of {count}: {crossings}");
    }
}

#[test]
fn when_one_leaves_a_column_those_behind_move_up_one_and_the_rest_stay() {
    let (mut formation, mut members) = arranged(Shape::Column, 12);
    slots(&formation, &members)
        .into_iter()
        .zip(&mut members)
        .for_each(|(slot, it)| it.position = slot);
    members.sort_by(|a, b| b.position.x.total_cmp(&a.position.x));
    let gone = members.remove(4);
    formation.arrange(Shape::Column, 30.0, &members, &world(&[])).unwrap();
    let moves = slots(&formation, &members)
        .into_iter()
        .zip(&members)
        .map(|(slot, it)| slot.distance(it.position).round());
    assert_eq!(Vec::from_iter(moves), [&[0.0; 4][..], &[30.0; 7]].concat());
    assert!(formation.slot(gone.id, &world(&[])).is_none());
}

#[test]
fn the_leader_slows_for_one_straggler_and_no_slot_is_in_an_obstacle_or_outruns_its_member() {
    let (mut formation, mut members) = arranged(Shape::Line, 20);
    slots(&formation, &members)
        .into_iter()
        .zip(&mut members)
        .for_each(|(slot, it)| it.position = slot);
    let paces = [0.0, 75.0, 500.0].map(|lag| {
        let mut members = members.clone();
        members[3].position.x += lag;
        (formation.pace(&members, &world(&[])) * 100.0).round()
    });
    assert_eq!(paces, [100.0, 50.0, 2.0]);

    let blocked = world(&[Solid::obstacle(members[3].position, 50.0)]);
    assert!(
        members
            .iter()
            .all(|it| !blocked.touches(formation.slot(it.id, &blocked).unwrap().position, 6.0))
    );

    formation.follow(&Mover::new(Vec2::X * 90.0, Vec2::X * -100.0), 200.0, 1.0 / 60.0).unwrap();
    let speeds =
        members.iter().map(|it| formation.slot(it.id, &world(&[])).unwrap().velocity.length());
    assert!((110.0..171.0).contains(&speeds.fold(0.0, f32::max)));
}
