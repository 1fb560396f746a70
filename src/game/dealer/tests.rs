//! The dealer's loops draw until the result is acceptable, from a generator with only 256 states,
//! so one could loop for ever. These tests run each loop from every possible start.

use std::sync::mpsc;
use std::time::Duration;

use super::*;
use crate::game::Round;

fn assert_ends(work: fn()) {
    let (done, finished) = mpsc::channel();
    std::thread::spawn(move || {
        work();
        done.send(())
    });
    finished.recv_timeout(Duration::from_secs(120)).expect("a drawing loop failed or never ended");
}

fn stages_of_every_level() -> impl Iterator<Item = Stage> {
    (1..=10).filter_map(Round::new).flat_map(Round::stages)
}

/// A draw picks an index in the list, so one order of the kinds covers all orders.
fn every_dealer(listed: usize) -> impl Iterator<Item = Dealer> {
    let kinds = std::array::from_fn(|place| Cookie::ALL[place]);
    (0..=u8::MAX).map(move |byte| Dealer {
        generator: Generator(byte),
        previous_pick: Cookie::Heart,
        kinds,
        listed: listed as u8,
    })
}

#[test]
fn every_fill_ends_and_its_list_grows() {
    assert_ends(|| {
        for stage in stages_of_every_level() {
            for &previous_pick in &Cookie::ALL[..Cookie::DEALT_KINDS] {
                for byte in 0..=u8::MAX {
                    let mut dealer = Dealer::new(Generator(byte), previous_pick);
                    dealer.fill(stage);
                    dealer.grow_list(stage.round().incoming_kinds());
                    assert_eq!(dealer.list().len(), stage.round().incoming_kinds());
                }
            }
        }
    });
}

/// Tries every threshold, because a cartridge brings its own.
#[test]
fn every_guarded_draw_ends_whatever_the_guard_and_the_neighbour() {
    assert_ends(|| {
        for (threshold, late) in (0..=u8::MAX).flat_map(|it| [(it, false), (it, true)]) {
            for dealer in (3..=Cookie::DEALT_KINDS).flat_map(every_dealer) {
                // Cookies that are not listed act alike, so the Yoshi cookie stands for them.
                for &guard in dealer.list().iter().chain(&[Cookie::Yoshi]) {
                    for neighbour in dealer.list().iter().copied().map(Some) {
                        let guard_rule = GuardRule { threshold, late };
                        let drawn = { dealer }.guarded_draw_beside(guard_rule, guard, neighbour);
                        assert_ne!(Some(drawn), neighbour);
                    }
                }
            }
        }
    });
}

/// Also covers the loop that replaces a shell in a rescue.
#[test]
fn drawing_again_always_brings_another_kind() {
    assert_ends(|| {
        for dealer in (3..=Cookie::DEALT_KINDS).flat_map(every_dealer) {
            for banned in Cookie::ALL {
                assert_ne!({ dealer }.draw_other_than(&[Some(banned)]), banned);
            }
        }
    });
}
