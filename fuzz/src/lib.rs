//! What the targets that read a position share.

use yoshis_cookie::game::{Action, Outcome, Plan, State};

/// Idles until the stage ends, and stores each moment on the way.
pub fn assert_plays_to_an_end(state: State) {
    assert_eq!(state.to_string().parse(), Ok(state));
    let idle = Plan::from_iter([Action::Hurry, Action::Wait(200)]);
    let mut play = state.play().run(&Plan::default()).unwrap();
    while play.outcome() == Outcome::Unfinished {
        let moment = play.position().state().unwrap();
        assert_eq!(moment.to_string().parse(), Ok(moment));
        assert!(play.frames() < Plan::MAX_WAIT, "the stage never ends");
        play = play.run(&idle).unwrap();
    }
}
