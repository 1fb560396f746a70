//! A route as a splits file for LiveSplit. All its text is our own, so none needs escaping.

use super::listing::Listing;
use crate::engine::runs::route::Route;
use crate::game::Stage;
use crate::replies::constants::FRAMES_PER_SECOND;

/// The name of the comparison that holds the route's times. They are not put in the personal best,
/// because LiveSplit would then keep no run that is slower.
const COMPARISON: &str = "Route";

/// Frames as LiveSplit writes a time, such as `00:01:02.3450000`, with any days and a dot in front.
fn time(frames: u32) -> String {
    const TICKS_PER_SECOND: u64 = 10_000_000;

    let ticks = (f64::from(frames) / FRAMES_PER_SECOND * TICKS_PER_SECOND as f64).round() as u64;
    let (seconds, fraction) = (ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND);
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    let days = if days > 0 { format!("{days}.") } else { String::new() };
    format!("{days}{hours:02}:{minutes:02}:{:02}.{fraction:07}", seconds % 60)
}

/// A segment with no `elapsed` has no time in the comparison.
fn segment(name: &str, elapsed: Option<u32>) -> String {
    let real_time = elapsed.map(|it| format!("<RealTime>{}</RealTime>", time(it)));
    let real_time = real_time.unwrap_or_default();
    format!(
        r#"    <Segment>
      <Name>{name}</Name>
      <Icon />
      <SplitTimes>
        <SplitTime name="Personal Best" />
        <SplitTime name="{COMPARISON}">{real_time}</SplitTime>
      </SplitTimes>
      <BestSegmentTime />
      <SegmentHistory />
    </Segment>
"#
    )
}

/// What is run, such as "Rounds 1 to 10, medium speed". It also says why any times are missing.
fn category(route: &Route, Listing { first, last, .. }: Listing) -> String {
    let rounds = [first, last].map(|it| it.round().number());
    let span = match (first.number(), last.number()) {
        (1, Stage::PER_ROUND) if rounds[0] == rounds[1] => format!("Round {}", rounds[0]),
        (1, Stage::PER_ROUND) => format!("Rounds {} to {}", rounds[0], rounds[1]),
        _ => format!("Stages {} to {}", first.short_name(), last.short_name()),
    };
    let parts = route.stages[0].from.play().position().parts();
    let speed = parts.map(|it| format!(", {} speed", it.speed.name()));
    let blockage = route.totals().blocked_at.filter(|&it| it <= last);
    let blockage = blockage.map(|it| format!(" (no times from {} on: blocked)", it.short_name()));
    [Some(span), speed, blockage].into_iter().flatten().collect()
}

/// One round has a segment for each stage, and a longer run has one for each round.
pub fn splits(route: &Route, listing: Listing) -> String {
    let Listing { first, last, between } = listing;
    let stages = Vec::from_iter(first.onward().take_while(|&it| it <= last));
    let elapsed =
        |stage| listing.stages(route).find(|(it, _)| it.from.stage() == stage).and_then(|it| it.1);
    let segments: String = if first.round() == last.round() {
        stages.iter().map(|&it| segment(&it.short_name(), elapsed(it))).collect()
    } else {
        let ends = stages.into_iter().filter(|&it| it.number() == Stage::PER_ROUND || it == last);
        ends.map(|it| segment(&format!("Round {}", it.round().number()), elapsed(it))).collect()
    };
    // The times are the whole run's, so the timer starts where the first listed stage does.
    let earlier = route.stages.iter().zip(route.elapsed(between));
    let before = earlier.take_while(|(it, _)| it.from.stage() < first).last().and_then(|it| it.1);
    let (category, offset) = (category(route, listing), time(before.map_or(0, |it| it + between)));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<Run version="1.7.0">
  <GameIcon />
  <GameName>Yoshi's Cookie</GameName>
  <CategoryName>{category}</CategoryName>
  <Metadata>
    <Run id="" />
    <Platform usesEmulator="False">Nintendo Entertainment System</Platform>
    <Region />
    <Variables />
  </Metadata>
  <Offset>{offset}</Offset>
  <AttemptCount>0</AttemptCount>
  <AttemptHistory />
  <Segments>
{segments}  </Segments>
  <AutoSplitterSettings />
</Run>
"#
    )
}
