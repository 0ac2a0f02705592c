use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;

/// Grids from empty to full, with every kind of hunter and prey.
fn games() -> impl Strategy<Value = (Params, u64)> {
    let chance = || prop_oneof![Just(0.0), Just(1.0), 0.0f32..1.0];
    let fullness = prop_oneof![Just(1.0), 0.0f32..1.0];
    (2u32..12, fullness, 0u32..14, chance(), chance(), any::<u64>()).prop_map(
        |(size, fullness, sight, flee_chance, walk_chance, seed)| {
            let prey = (((size * size - 1) as f32 * fullness) as u32).max(1);
            let params = Params::default();
            (Params { size, prey, sight, flee_chance, walk_chance, wait: 0, ..params }, seed)
        },
    )
}

/// Where everybody is, by id.
fn places(hunt: &Hunt) -> HashMap<u32, IVec2> {
    let prey = hunt.board.living().iter().map(|prey| (prey.id.get(), prey.cell));
    prey.chain([(HUNTER_ID, hunt.hunter.cell)]).collect()
}

/// Shows `check` the places before and after each of the first steps.
fn watch(params: &Params, seed: u64, check: impl Fn(&HashMap<u32, IVec2>, &Hunt)) {
    let mut hunt = Hunt::new(params, seed);
    check(&places(&hunt), &hunt);
    for tick in 0..150 {
        let before = places(&hunt);
        hunt.step(tick, Keys::default());
        check(&before, &hunt);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn no_two_ever_share_a_cell_or_leave_the_grid((params, seed) in games()) {
        watch(&params, seed, |_, hunt| {
            let cells: HashSet<IVec2> = places(hunt).into_values().collect();
            assert_eq!(cells.len(), 1 + hunt.board.living().len());
            let on_grid = |n: i32| (0..params.size as i32).contains(&n);
            assert!(cells.iter().all(|cell| on_grid(cell.x) && on_grid(cell.y)));
        });
    }

    #[test]
    fn a_killed_prey_is_gone_for_good((params, seed) in games()) {
        watch(&params, seed, |before, hunt| {
            let after = places(hunt);
            assert!(after.keys().all(|id| before.contains_key(id)), "one came back");
            // Nor does it linger where it would block a cell or be seen.
            let size = params.size as i32;
            for cell in (0..size * size).map(|i| IVec2::new(i % size, i / size)) {
                if let Some(id) = hunt.board.prey_at(cell) {
                    assert_eq!(after.get(&id.get()), Some(&cell));
                }
            }
        });
    }

    #[test]
    fn everybody_moves_one_cell_at_most_and_prey_die_only_beside_the_hunter((params, seed) in games()) {
        watch(&params, seed, |before, hunt| {
            let after = places(hunt);
            let hunter = [before[&HUNTER_ID], after[&HUNTER_ID]];
            assert!(hunter[0].manhattan_distance(hunter[1]) <= 1);
            for (id, from) in before {
                match after.get(id) {
                    Some(&to) => assert!(from.chebyshev_distance(to) <= 1),
                    None => assert!(hunter.iter().any(|&at| from.chebyshev_distance(at) <= 1)),
                }
            }
        });
    }
}
