//! A review as a page for the terminal. Its frames are numbered as in the movie.

use crate::engine::review::{Review, ReviewedShift, Warning};
use crate::engine::solve::Until;
use crate::game::{Action, Outcome};

/// The most ignored presses, and the most pauses, that are listed.
const MAX_SHOWN: usize = 10;

/// A number of frames that may be unknown.
pub fn figure(frames: Option<i64>) -> String {
    frames.map_or_else(|| "?".to_owned(), |it| it.to_string())
}

/// Where the best plan leads, if the movie leads elsewhere, such as "another board in 1-6".
pub fn other_deal(review: &Review) -> Option<String> {
    let (other, own) = (review.other_deal()?, review.playback.end.next()?);
    let stage = other.stage.short_name();
    Some(match other.deal().board() == own.deal().board() {
        true => format!("the same board in {stage}, but other cookies after that"),
        false => format!("another board in {stage}"),
    })
}

fn row(shift: ReviewedShift, first_frame: usize) -> String {
    let ReviewedShift { played, before, lost_frames, same_deal, wasted_frames, is_searched } =
        shift;
    let action = Action::Shift(played.shift).to_string();
    let (lost, wasted) = (figure(lost_frames), figure(wasted_frames));
    let advice = match (same_deal, &before.best) {
        (Some(same_deal), _) if wasted_frames.is_none_or(|it| it > 0) => same_deal.plan.to_string(),
        (_, Some(best)) if lost_frames > Some(0) => {
            format!("({} may change the next deal)", best.plan)
        }
        _ => String::new(),
    };
    let note = if is_searched { "" } else { " (not searched)" };
    let (frame, idle, moves) =
        (first_frame + played.frame as usize, played.idle_frames, played.cursor_moves);
    let row = format!(
        "{frame:>7}  {action:<5}  {idle:>4}  {moves:>5}  {lost:>4}  {wasted:>6}  {advice}{note}"
    );
    row.trim_end().to_owned()
}

fn table(review: &Review, first_frame: usize) -> Vec<String> {
    let rows: Vec<_> = review.shifts().map(|it| row(it, first_frame)).collect();
    if rows.is_empty() {
        return vec!["no shift ran; is --first-frame the stage's first play frame?".to_owned()];
    }
    [vec!["  frame  shift  idle  moves  lost  wasted  best instead".to_owned()], rows].concat()
}

/// The first few of `items`, each on a line that begins with `label`.
fn listed(label: &str, items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = (items.len() > MAX_SHOWN).then(|| "more; see --json".to_owned());
    items.take(MAX_SHOWN).chain(more).map(|item| format!("{label}: {item}")).collect()
}

fn summary(review: &Review) -> Vec<String> {
    let Review { playback, best, rest, .. } = review;
    let mut result = match playback.end.outcome() {
        Outcome::Cleared => "cleared in",
        Outcome::Unfinished => "unfinished after",
        Outcome::GameOver => "game over after",
    }
    .to_owned();
    result += &format!(" {} frames", playback.frames());
    if playback.paused_frames > 0 {
        result += &format!(" ({} paused)", playback.paused_frames);
    }
    let last_press = |frame: Option<u32>| match frame.filter(|_| review.until == Until::LastPress) {
        Some(frame) => format!(", last press on frame {}", playback.first_frame + frame),
        None => String::new(),
    };
    result += &last_press(playback.last_press);
    result += &match review.lost_frames() {
        Some(lost) if lost < 0 => format!(", {} fewer than the best plan found", -lost),
        Some(lost) => match review.steering_frames().filter(|&it| it > 0) {
            Some(steering) => {
                format!(", {} wasted, and {steering} spent on the next deal", lost - steering)
            }
            None => format!(", {lost} lost"),
        },
        None if playback.is_cleared() => String::new(),
        None => format!(", at {}", playback.end.board()),
    };
    let verdict = best.verdict.name().replace('_', " ");
    let best = match (&best.plan, &best.reason) {
        (Some(plan), _) => {
            let end = &best.transcript.end;
            let (frames, last_press) = (end.frames(), last_press(end.last_press()));
            format!("best: {plan}, {frames} frames{last_press} ({verdict})")
        }
        (None, Some(reason)) => format!("best: none ({verdict}): {}", reason.detail),
        (None, None) => format!("best: none ({verdict})"),
    };
    let elsewhere = other_deal(review).map(|deal| {
        let keeping = review
            .best_same_deal()
            .map(|it| format!("\nbest for the same next deal: {}, {} frames", it.plan, it.frames));
        format!(
            "  but it leads to {deal}, and so may lose more later{}",
            keeping.unwrap_or_default()
        )
    });
    let rest = rest.as_ref().map(|it| format!("from here: {}, {} frames", it.plan, it.frames));
    let next = playback.end.next().map(|carry| format!("next: {}, --state {carry}", carry.stage));
    [result, best].into_iter().chain(elsewhere).chain(rest).chain(next).collect()
}

pub fn page(review: &Review, warnings: &[Warning]) -> String {
    let (playback, first_frame) = (&review.playback, review.playback.first_frame as usize);
    let presses = playback.lost_presses.iter().map(|press| {
        let (frame, during) = (first_frame + press.frame as usize, press.during.name());
        format!("{} on frame {frame}, during a {}", press.buttons, during.replace('_', " "))
    });
    let pauses = playback.pauses.iter().map(|pause| {
        format!("{} frames from frame {}", pause.frames, first_frame + pause.frame as usize)
    });
    let (presses, pauses) = (listed("ignored", presses), listed("paused", pauses));
    let warnings = listed("warning", warnings.iter().map(|it| it.detail("--run")));
    paragraphs(&[table(review, first_frame), presses, pauses, summary(review), warnings])
}

/// The parts that have any lines, with a blank line between them.
pub fn paragraphs(parts: &[Vec<String>]) -> String {
    let parts = parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
    parts.collect::<Vec<_>>().join("\n")
}
