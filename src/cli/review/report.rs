//! A review as a page for the terminal. Its frames are numbered as in the movie.

use crate::engine::review::{Review, ReviewedShift};
use crate::engine::solve::Until;
use crate::game::{Action, Outcome};

/// The most ignored presses, and the most pauses, that are listed.
const MAX_SHOWN: usize = 10;

fn row(shift: ReviewedShift, first_frame: usize) -> String {
    let ReviewedShift { played, before, lost_frames, is_searched } = shift;
    let action = Action::Shift(played.shift).to_string();
    let lost = lost_frames.map_or_else(|| "?".to_owned(), |lost| lost.to_string());
    let better = before.best.as_ref().filter(|_| lost_frames.is_none_or(|lost| lost > 0));
    let advice = better.map(|timed| timed.plan.to_string()).unwrap_or_default();
    let note = if is_searched { "" } else { " (not searched)" };
    let (frame, idle, moves) =
        (first_frame + played.frame as usize, played.idle_frames, played.cursor_moves);
    let row = format!("{frame:>7}  {action:<5}  {idle:>4}  {moves:>5}  {lost:>4}  {advice}{note}");
    row.trim_end().to_owned()
}

fn table(review: &Review, first_frame: usize) -> Vec<String> {
    let rows: Vec<_> = review.shifts().map(|it| row(it, first_frame)).collect();
    if rows.is_empty() {
        return vec!["no shift ran; is --first-frame the stage's first play frame?".to_owned()];
    }
    [vec!["  frame  shift  idle  moves  lost  best instead".to_owned()], rows].concat()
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
        Some(lost) => format!(", {lost} lost"),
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
    let rest = rest.as_ref().map(|it| format!("from here: {}, {} frames", it.plan, it.frames));
    let next = playback.end.next().map(|carry| format!("next: {}, --state {carry}", carry.stage));
    [result, best].into_iter().chain(rest).chain(next).collect()
}

pub fn page(review: &Review) -> String {
    let (playback, first_frame) = (&review.playback, review.playback.first_frame as usize);
    let presses = playback.lost_presses.iter().map(|press| {
        let (frame, during) = (first_frame + press.frame as usize, press.during.name());
        format!("{} on frame {frame}, during a {}", press.buttons, during.replace('_', " "))
    });
    let pauses = playback.pauses.iter().map(|pause| {
        format!("{} frames from frame {}", pause.frames, first_frame + pause.frame as usize)
    });
    let (presses, pauses) = (listed("ignored", presses), listed("paused", pauses));
    let parts = [table(review, first_frame), presses, pauses, summary(review)];
    let parts = parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
    parts.collect::<Vec<_>>().join("\n")
}
