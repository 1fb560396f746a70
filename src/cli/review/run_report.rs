//! A review of a whole movie as a page for the terminal.

use super::report::{figure, other_deal, paragraphs};
use crate::engine::review::Review;
use crate::engine::review::run::{FoundStage, Held, Reading, RunReview, Stop, StopCause};
use crate::game::{Outcome, Round};

/// Numbers in order, with any runs joined, such as `1, 97-135`.
fn runs_of(numbers: &[u8]) -> String {
    let run = |run: &[u8]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|a, b| b - a == 1).map(run)).join(", ")
}

fn heading(run: &RunReview) -> Vec<String> {
    let Reading { menu_counts, rounds, speeds, stages, .. } = &run.reading;
    let counts = Vec::from_iter(menu_counts.iter().copied());
    let counts = (!counts.is_empty()).then(|| format!("menu count: {}", runs_of(&counts)));
    let line = |flag: &str, chosen: String, mut others: Vec<String>| {
        others.retain(|it| *it != chosen);
        match others.join(" or ") {
            others if others.is_empty() => format!("{flag}: {chosen}"),
            others => format!("{flag}: {chosen} (if it was {others}, give --{flag})"),
        }
    };
    let name = |round: &Round| round.number().to_string();
    let round =
        line("round", name(&stages[0].state.stage().round()), rounds.iter().map(name).collect());
    let names = speeds.iter().map(|it| it.name().to_owned()).collect();
    counts
        .into_iter()
        .chain([round, line("speed", run.reading.speed().name().to_owned(), names)])
        .collect()
}

fn advice(review: &Review) -> String {
    let paused = review.playback.paused_frames;
    let notes = [
        review.advice().map(|it| format!("play {}", it.plan)),
        (paused > 0).then(|| format!("paused for {paused}")),
        other_deal(review).map(|deal| format!("the quickest plan leads to {deal}")),
    ];
    match review.playback.end.outcome() {
        Outcome::Cleared => Vec::from_iter(notes.into_iter().flatten()).join("; "),
        Outcome::Unfinished => "the movie ends in this stage".to_owned(),
        Outcome::GameOver => "game over".to_owned(),
    }
}

fn row((found, review): (&FoundStage, &Review)) -> String {
    let name = found.state.stage().short_name() + if found.is_recognised { "*" } else { "" };
    let first_frame = match found.first_frames.clone().into_inner() {
        (first, last) if first < last => format!("{first}-{last}"),
        (_, last) => last.to_string(),
    };
    let (frames, advice) = (review.playback.frames(), advice(review));
    let (wasted, steering) = (figure(review.wasted_frames()), figure(review.steering_frames()));
    let row =
        format!("{name:<6}{first_frame:>14}  {frames:>6}  {wasted:>6}  {steering:>8}  {advice}");
    row.trim_end().to_owned()
}

fn summary(run: &RunReview) -> Vec<String> {
    let (wasted, steering) = (run.total(Review::wasted_frames), run.total(Review::steering_frames));
    let has = |test: fn(&FoundStage) -> bool| run.reading.stages.iter().any(test);
    let notes = [
        has(|it| it.first_frames.start() < it.first_frames.end()).then_some(
            "where the first frame is a range, idle frames that may be a screen's are not charged",
        ),
        has(|it| it.is_recognised).then_some(
            "* recognised from the input alone, so its cookies and its number are guesses",
        ),
    ];
    let total = format!("{wasted} frames wasted, and {steering} spent on the next deals");
    [total].into_iter().chain(notes.into_iter().flatten().map(str::to_owned)).collect()
}

fn held(Held { through, stages, estimated_stages }: Held) -> String {
    let estimated = match estimated_stages {
        0 => String::new(),
        count => format!(", {count} of them by estimated bytes"),
    };
    let (through, unit) = (through.short_name(), if stages == 1 { "stage" } else { "stages" });
    format!("our rules held through {through}: {stages} {unit} cleared as we deal them{estimated}")
}

fn stop((stop, causes): (&Stop, Vec<StopCause>)) -> Vec<String> {
    let (stage, board) = (stop.predicted.stage.short_name(), *stop.predicted.deal().board());
    let opening =
        format!("stopped at {stage}, after frame {}: the input does not clear {board}", stop.frame);
    let sequel = match (stop.played, stop.resumed_at) {
        (Some(pattern), _) => {
            format!("  it clears a board like {pattern}, and the review goes on from that")
        }
        (None, Some(stage)) => format!("  the review goes on from {}", stage.short_name()),
        (None, None) => "  no later stage was recognised".to_owned(),
    };
    let causes = causes.into_iter().map(|it| format!("  perhaps {}", it.detail()));
    [opening, sequel].into_iter().chain(causes).collect()
}

pub fn page(run: &RunReview) -> String {
    let header = "stage    first frame  frames  wasted  steering  advice".to_owned();
    let table = [header].into_iter().chain(run.stages().map(row)).collect();
    let parts = [heading(run), table, summary(run), Vec::from_iter(run.held().map(held))];
    paragraphs(&Vec::from_iter(parts.into_iter().chain(run.stops().map(stop))))
}
