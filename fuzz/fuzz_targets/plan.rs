//! Any text is refused, or is a plan that reads back alike and whose totals add up when played.
//!
//! The first two bytes choose the deal, and the rest is the plan.

#![no_main]

use yoshis_cookie::game::{Carry, Plan, Round, Speed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [count, round, text @ ..] = input else { return };
    let Ok(Ok(plan)) = str::from_utf8(text).map(str::parse::<Plan>) else { return };
    assert_eq!(plan.to_string().parse().as_ref(), Ok(&plan));

    let speed = Speed::ALL[usize::from(round / 99)];
    let start = Carry::from_menu(*count, Round::new(round % 99 + 1).unwrap(), speed).deal().play();
    let Ok(transcript) = start.transcribe(&plan) else { return };
    let frames = transcript.end.frames();
    assert_eq!(transcript.steps.iter().map(|step| step.frames).sum::<u32>(), frames);
    assert_eq!(transcript.buttons().len(), frames as usize);
    assert_eq!(transcript.max_pace().is_some(), transcript.end.beats_batch() == Some(true));
    if let Some(next) = transcript.end.next() {
        assert_eq!(next.to_string().parse(), Ok(next));
    }
});
