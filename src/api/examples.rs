//! Replies for the OpenAPI document to show, made by the engine itself. None depends on the book or
//! on a search, so better plans leave the document as it is.

use serde_json::{Value, json};

use crate::engine::solve::Verified;
use crate::engine::start::Start;
use crate::game::{Carry, Deal, Odds, Speed, Stage};
use crate::replies::deal::{DealReply, SetupReply};
use crate::replies::outcome::OutcomeReply;
use crate::replies::solution::SolutionReply;
use crate::solver::Objective;

fn deal() -> Deal {
    Carry::from_menu(1, Stage::FIRST.round(), Speed::default()).deal()
}

/// One of the shortest plans for that deal.
fn best() -> Verified {
    let plan = "R0 R2".parse().expect("this is a plan");
    let transcript = deal().play().transcribe(&plan).expect("it fits the board");
    let best = Verified::cleared(transcript, Objective::Shifts, Some(2));
    Verified { book: Some("0123456789abcdef"), ..best }
}

/// The example of a path's JSON reply. A long list has none, and the viewer shows its fields'
/// examples.
pub fn reply_of(path: &str) -> Option<Value> {
    let start = Start::from_menu(1, Stage::FIRST.round(), Speed::default(), Odds::ASSUMED);
    Some(match path {
        "/v1/boards/{menu_count}" => json!(DealReply::new(&deal(), Some(1))),
        "/v1/deal" => {
            json!(SetupReply { deal: DealReply::new(&deal(), None), assumed: vec![] })
        }
        "/v1/simulate" => json!(OutcomeReply::new(&start, &best().transcript, 1)),
        "/v1/solve" => json!(SolutionReply::new(&start, &best().into(), 1)),
        _ => return None,
    })
}

/// A parameter's example. The document's viewer fills a path's form with all its examples, so they
/// must make one valid request, with only one start.
pub fn parameter_of(path: &str, name: &str) -> Option<Value> {
    Some(match (path, name) {
        ("/v1/route" | "/v1/follow", "menu_count") => json!(198),
        (_, "menu_count") => json!(1),
        ("/v1/simulate", "plan") => json!("R1 R3"),
        (_, "id") => json!("HFH-FHF-HFH"),
        ("/v1/deal", "rng") => json!("0xC3"),
        ("/v1/hint", "board") => json!("DCD/CDC/DCD"),
        ("/v1/read", "board") => json!("h f ., f h ."),
        ("/v1/identify", "board") => json!(["FCFC/CFCF/..../...."]),
        _ => return None,
    })
}
