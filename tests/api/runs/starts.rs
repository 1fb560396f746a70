//! Stages that need incoming cookies. The benchmarks use them too.

use std::collections::HashSet;

use yoshis_cookie::game::{Carry, Generator, Round, Speed, Stage};

fn seeded(rng: &mut fastrand::Rng, stage: Stage, speed: Speed, generator: u8) -> Carry {
    let mut carry = Carry::new(stage, speed, Generator(generator));
    let slowest_stage = if stage.round().is_expert() { 40 } else { 25 };
    carry.round_seconds = u16::from(stage.number() - 1) * rng.u16(..slowest_stage);
    carry.wild_slot_set = rng.bool();
    carry
}

/// Every dead board of every stage, each at some time on the round's clock.
pub fn dead_boards(speed: Speed) -> Vec<Carry> {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), HashSet::new());
    let stages = (1..=10).flat_map(|round| Round::new(round).unwrap().stages());
    let starts = stages.flat_map(|stage| (0..=255).map(move |generator| (stage, generator)));
    let starts = starts.map(|(stage, generator)| seeded(&mut rng, stage, speed, generator));
    starts
        .filter(|it| it.deal().board().is_dead() && seen.insert((it.stage, *it.deal().board())))
        .collect()
}

/// At all three speeds.
pub fn expert_stages(count: usize) -> Vec<Carry> {
    let mut rng = fastrand::Rng::with_seed(2);
    let start = |_| {
        let stage = Stage::new(Round::new(rng.u8(11..=99)).unwrap(), rng.u8(1..=10)).unwrap();
        let (speed, generator) = (rng.choice(Speed::ALL).unwrap(), rng.u8(..));
        seeded(&mut rng, stage, speed, generator)
    };
    (0..count).map(start).collect()
}
