//! The text of a request's line in the log.
//!
//! It is what `tracing_subscriber` writes, without the formatting machinery, which is a large share
//! of a cached reply's cost.

use std::fmt::{self, Debug};

use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::{Format, Writer};
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

/// Leaves every other line, and any in colour, to the library's format.
pub struct RequestLines(pub Format);

impl<S, N> FormatEvent<S, N> for RequestLines
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let is_request =
            (event.metadata().target(), *event.metadata().level()) == ("request", Level::INFO);
        if !is_request || writer.has_ansi_escapes() {
            return self.0.format_event(context, writer, event);
        }
        SystemTime.format_time(&mut writer)?;
        let mut fields = LineText(String::with_capacity(256));
        fields.0 += "  INFO";
        event.record(&mut fields);
        fields.0.push('\n');
        writer.write_str(&fields.0)
    }
}

struct LineText(String);

impl LineText {
    #[inline(always)]
    fn add(&mut self, field: &Field, quote: &str, value: &str) {
        self.0.extend([" ", field.name(), "=", quote, value, quote]);
    }
}

impl Visit for LineText {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, "", itoa::Buffer::new().format(value));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        let is_plain = |it: u8| (b' '..=b'~').contains(&it) & (it != b'"') & (it != b'\\');
        if value.bytes().fold(true, |all, it| all & is_plain(it)) {
            self.add(field, "\"", value);
        } else {
            self.record_debug(field, &value);
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        use fmt::Write;
        // Writing to a string cannot fail.
        let _ = match field.name() {
            "message" => write!(self.0, " {value:?}"),
            name => write!(self.0, " {name}={value:?}"),
        };
    }
}
