//! What agents do when they, their orders and the world change during a run.

use steerlab::simulation::*;
use steerlab::{Agent, Error, Vec2};

use super::{DT, field, run};

fn position(sim: &Simulation, id: AgentId) -> Vec2 {
    sim.agent(id).unwrap().position
}

fn row(sim: &mut Simulation, kind: KindId, count: u8, x: f32) -> Vec<AgentId> {
    (0..count).map(|it| sim.spawn(kind, [x, f32::from(it) * 1.5 - 10.0]).unwrap()).collect()
}

#[test]
fn an_id_outlives_other_agents_and_never_names_a_new_one() {
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 4.0)).unwrap();
    let ids = row(&mut sim, kind, 3, 0.0);
    sim.set_max_speed(ids[1], 1.0).unwrap();
    sim.set_target(ids[1], [-50.0, 0.0]).unwrap();
    sim.remove(ids[1]).unwrap();
    let new = sim.spawn(kind, [7.0, 7.0]).unwrap();
    assert!(new != ids[1] && new.index() == 1 && sim.agent(ids[1]).is_none());
    assert_eq!(sim.steer(&ids, Seek::default()), Err(Error::NoSuchAgent(1)));
    assert_eq!(position(&sim, ids[2]), Vec2::new(0.0, -7.0));

    sim.steer(kind, Seek::default()).unwrap();
    sim.set_target(kind, [57.0, 7.0]).unwrap();
    run(&mut sim, 2);
    assert_eq!(sim.agent(new).unwrap().velocity, Vec2::new(4.0, 0.0));
}

#[test]
fn an_agent_with_no_behaviour_or_no_target_stops_and_says_so() {
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 4.0)).unwrap();
    let [idle, lost] = [0.0, 9.0].map(|y| sim.spawn_moving(kind, [20.0, y], [4.0, 0.0]).unwrap());
    sim.steer(lost, Seek::default()).unwrap();
    run(&mut sim, 2);
    for id in [idle, lost] {
        let why = sim.explain(id, DT).unwrap();
        assert!(why.before.velocity == Vec2::ZERO && why.desires[0].reason.is_some());
    }
}

#[test]
fn squads_of_one_kind_go_their_own_ways_each_at_its_own_speed_and_size() {
    let mut sim = field();
    sim.add_shape(Shape::wall([0.0, -25.0], [0.0, 25.0])).unwrap();
    let kind = sim.add_kind(Kind::new(0.4, 5.0)).unwrap();
    let [west, east, idle] = [-40.0, 40.0, -55.0].map(|x| row(&mut sim, kind, 12, x));
    let (slow, large, stood) = (west[0], east[5], position(&sim, idle[0]));
    sim.set_max_speed(slow, 2.5).unwrap();
    sim.update(large, |it| it.position.x += 5.0).unwrap();
    sim.set_radius(large, 1.5).unwrap();
    for (squad, x) in [(&west, 30.0), (&east, -30.0)] {
        sim.steer(squad, Blend::from(Flow::default()).with(Orca::default(), 1.0)).unwrap();
        sim.set_target(squad, [x, 0.0]).unwrap();
    }
    for _ in 0..60 * 50 {
        sim.step(DT).unwrap();
        assert!(sim.agent(slow).unwrap().velocity.length() < 2.501);
        assert_eq!(sim.within(position(&sim, large), 1.89).count(), 1);
    }
    for (squad, x) in [(&west, 30.0), (&east, -30.0)] {
        assert!(squad.iter().all(|&id| position(&sim, id).distance(Vec2::new(x, 0.0)) < 6.0));
    }
    assert_eq!(position(&sim, idle[0]), stood);
}

#[test]
fn a_squad_that_arrives_at_one_point_takes_a_spot_each() {
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 5.0)).unwrap();
    let squad = row(&mut sim, kind, 20, -30.0);
    sim.steer(&squad, Arrive::default()).unwrap();
    sim.set_target(&squad, [10.0, 10.0]).unwrap();
    run(&mut sim, 15);
    assert_eq!(sim.within([10.0, 10.0], 4.0).count(), 20);
    assert!(squad.iter().all(|&id| sim.within(position(&sim, id), 0.8).count() == 1));
}

#[test]
fn the_next_in_line_leads_when_a_leader_is_removed() {
    let parts: [Part; 3] = [
        Leader::default().into(),
        Leader::default().line(Line::Column).into(),
        Formation::default().into(),
    ];
    for part in parts {
        let mut sim = field();
        let kind = sim.add_kind(Kind::new(0.4, 6.0)).unwrap();
        let mut squad = row(&mut sim, kind, 8, -30.0);
        squad.reverse();
        sim.steer(&squad, part).unwrap();
        sim.set_target(kind, [30.0, 0.0]).unwrap();
        run(&mut sim, 3);
        sim.remove(squad.remove(0)).unwrap();
        let aims =
            Vec::from_iter(squad.iter().map(|&id| sim.explain(id, DT).unwrap().desires[0].aim));
        assert!(aims[0] == Some(Vec2::new(30.0, 0.0)) && !aims[1..].contains(&aims[0]));
        run(&mut sim, 25);
        assert_eq!(sim.within([30.0, 0.0], 18.0).count(), 7);
    }
}

#[test]
fn an_order_goes_to_just_those_listed_and_the_first_of_them_leads() {
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 6.0)).unwrap();
    let [a, b] = [0.0, 9.0].map(|x| sim.spawn(kind, [x, 0.0]).unwrap());
    sim.set_target(kind, [30.0, 0.0]).unwrap();
    for squad in [[a, b], [b, a]] {
        sim.steer(&squad, Leader::default()).unwrap();
        assert_eq!(sim.explain(squad[0], DT).unwrap().desires[0].aim, Some(Vec2::new(30.0, 0.0)));
    }
    sim.steer(&[a, a], Seek::default()).unwrap();
    assert!(
        sim.blend(a).unwrap().get::<Seek>().is_some()
            && sim.blend(b).unwrap().get::<Leader>().is_some()
    );
}

#[test]
fn a_shape_blocks_the_way_until_it_is_removed() {
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 6.0)).unwrap();
    let id = sim.spawn(kind, [-20.0, 0.0]).unwrap();
    sim.add_shape(Shape::wall([0.0, -40.0], [0.0, -3.0])).unwrap();
    sim.add_shape(Shape::wall([0.0, 40.0], [0.0, 3.0])).unwrap();
    let gate = sim.add_shape(Shape::wall([0.0, -3.0], [0.0, 3.0])).unwrap();
    sim.steer(kind, Flow::default()).unwrap();
    sim.set_target(kind, [20.0, 20.0]).unwrap();
    run(&mut sim, 10);
    assert!(position(&sim, id).x < 0.0 && sim.explain(id, DT).unwrap().desires[0].reason.is_some());
    sim.remove_shape(gate).unwrap();
    assert_eq!(sim.remove_shape(gate), Err(Error::NoSuchShape));
    run(&mut sim, 15);
    assert!(position(&sim, id).distance(Vec2::splat(20.0)) < 0.1);
}

/// Goes the way that it is told while another of its kind is near.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shy(pub Vec2);

impl Behaviour for Shy {
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let has_company = context.neighbours(agent.position, 5.0).any(|it| it.id != agent.id);
        Some(if has_company { Desire::new(self.0) } else { Desire::STOP })
    }
}

#[test]
fn a_games_behaviour_is_blended_corrected_and_explained_as_ours_are() {
    let mut sim = field();
    sim.add_shape(Shape::wall([2.0, -40.0], [2.0, 40.0])).unwrap();
    let kind = sim.add_kind(Kind::new(0.4, 4.0).collides(false)).unwrap();
    let ids = row(&mut sim, kind, 2, 0.0);
    let alone = sim.spawn(kind, [-30.0, 0.0]).unwrap();
    sim.steer(kind, Blend::from(Shy(Vec2::X * 3.0)).with(Orca::default(), 1.0)).unwrap();
    run(&mut sim, 3);
    let why = sim.explain(ids[0], DT).unwrap();
    assert_eq!((why.desires[0].behaviour, why.desires[0].velocity), ("Shy", Some(Vec2::X * 3.0)));
    assert!((1.0..1.601).contains(&why.before.position.x) && !why.orca.unwrap().firm.is_empty());
    assert_eq!(position(&sim, alone).x, -30.0);
}

#[cfg(feature = "mint")]
#[test]
fn it_takes_and_gives_mints_vectors() {
    let mut sim = field();
    let (kind, point) = (sim.add_kind(Kind::default()).unwrap(), mint::Point2 { x: 1.0, y: 2.0 });
    let id = sim.spawn_moving(kind, point, mint::Vector2 { x: 3.0, y: 0.0 }).unwrap();
    assert_eq!(mint::Point2::from(position(&sim, id)), point);
}

#[test]
fn a_crowd_at_rest_does_not_shut_in_one_that_is_bound_elsewhere() {
    for seed in 0..8 {
        let mut sim = field().with_seed(seed);
        let kind = sim.add_kind(Kind::new(0.4, 4.0)).unwrap();
        let first = sim.spawn(kind, [0.0, 0.0]).unwrap();
        sim.scatter(kind, 80, Scatter::default().centre([0.0, 0.0]).spread(9.0)).unwrap();
        sim.steer(kind, Blend::from(Flow::default()).with(Orca::default(), 1.0)).unwrap();
        sim.set_target(kind, [0.0, 0.0]).unwrap();
        run(&mut sim, 10);
        sim.set_target(first, [20.0, 0.0]).unwrap();
        let is_there = |_| {
            run(&mut sim, 1);
            position(&sim, first).x > 19.0
        };
        assert!((0..60).any(is_there), "{seed}");
    }
}

#[test]
fn among_tiles_each_agent_reaches_a_goal_of_its_own_by_gaps_just_wider_than_it() {
    use steerlab::rand::RngExt;
    for seed in 0..12 {
        let mut random = steerlab::random::stream(seed, 0, 0, 0);
        let tile = [0.84, 1.2][seed as usize % 2];
        let mut sim = Simulation::new(
            steerlab::world::World::from_tiles([30; 2], tile, |_, _| random.random_bool(0.2))
                .unwrap(),
        );
        let kind = sim.add_kind(Kind::new(0.4, 8.0)).unwrap();
        sim.steer(kind, Flow::default()).unwrap();
        let mut cell = || ((Vec2::from(random.random::<[f32; 2]>()) * 30.0).floor() + 0.5) * tile;
        let mut ends = Vec::from_iter((0..60).map(|_| [cell(), cell()]));
        ends.retain(|&[from, to]| sim.level().route(from, to, 0.4).unwrap().is_reached());
        let ids = Vec::from_iter(ends.iter().map(|it| sim.spawn(kind, it[0]).unwrap()));
        ids.iter().zip(&ends).for_each(|(&id, it)| sim.set_target(id, it[1]).unwrap());
        run(&mut sim, 40);
        assert!(
            ids.len() > 20
                && ids.iter().zip(&ends).all(|(&id, it)| position(&sim, id).distance(it[1]) < 0.01),
            "{seed}"
        );
    }
}
