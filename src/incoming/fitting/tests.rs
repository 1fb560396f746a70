use super::*;
use crate::incoming::estimate::features::FACTS;
use crate::incoming::estimate::network::{SHIPPED, UNITS};

#[test]
fn the_shipped_weights_were_fitted_to_these_facts() {
    assert_eq!(SHIPPED.0, &hash_of_facts(), "the facts have changed; run `fit_weights`");
}

#[test]
fn no_position_has_more_facts_of_a_family_than_the_check_for_overflow_allows() {
    assert!(FAMILIES.into_iter().flat_map(|(numbers, _)| numbers).eq(0..FACTS));
    let sample = sample_of_facts();
    for (numbers, most) in FAMILIES {
        let count = |facts: &Facts| facts.numbers().filter(|it| numbers.contains(it)).count();
        let met = sample.iter().map(count).max().unwrap() as i32;
        assert!((1..=most).contains(&met), "{met} of {numbers:?}");
    }
}

#[test]
#[should_panic(expected = "could overflow")]
fn weights_that_could_overflow_are_refused() {
    // Ten of this fact would exceed the limit, though one alone does not.
    let (mut bytes, count) = (vec![0; SHIPPED.1.len()], FAMILIES[1].0.start);
    bytes[2 * UNITS * count..][..2].copy_from_slice(&3_300_i16.to_le_bytes());
    Network::read(&bytes);
}

#[test]
fn examples_are_learnt_by_the_rounded_network_and_survive_its_file() {
    let mut rng = Rng::with_seed(1);
    let (mut learner, mut estimator) =
        (Learner::untrained(&mut rng), Estimator::new(Objective::Frames));
    let taught = [2_000, 5_000, 9_000].map(|points| (*random_start(&mut rng).position(), points));
    for (position, points) in taught.iter().cycle().take(6_000) {
        let (facts, head) = estimator.describe(position);
        let points = (points - baseline(position.board())) as f32;
        learner.learn(&Example { facts, head, points }, 5e-5);
    }
    let network = Network::read(&learner.bytes());
    for (position, points) in taught {
        let (estimate, _) = estimator.estimate(&network, &position);
        assert!(estimate.abs_diff(points as u32) < 300, "{estimate} for {points}");
    }
}
