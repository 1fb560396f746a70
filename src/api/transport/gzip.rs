//! Compression, for the replies that gain from it.

use std::io::Write;

use axum::http::HeaderMap;
use axum::http::header::ACCEPT_ENCODING;
use flate2::Compression;
use flate2::write::GzEncoder;

/// TCP sends ten packets before it waits for an answer. A reply that fits in them arrives hardly
/// sooner compressed, and compressing it would cost several times as much as making it.
pub const WORTHWHILE_BYTES: usize = 13 << 10;
/// Far more than any client lists.
const MAX_CODINGS: usize = 16;

/// What a client's `Accept-Encoding` says of gzip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gzip {
    /// A client that refuses plain bytes as well gets those, as RFC 9110 allows.
    Unwanted,
    Welcome,
    /// It refuses plain bytes.
    Required,
}

fn quality(parameters: &str) -> f32 {
    let value =
        parameters.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("q"));
    value.and_then(|(_, value)| value.trim().parse().ok()).unwrap_or(1.0)
}

impl Gzip {
    pub fn asked_by(headers: &HeaderMap) -> Self {
        let lists = headers.get_all(ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
        let (mut gzip, mut plain, mut others) = (None, None, None);
        for coding in lists.flat_map(|list| list.split(',')).take(MAX_CODINGS) {
            let (name, parameters) = coding.split_once(';').unwrap_or((coding, ""));
            let is = |known: &str| name.trim().eq_ignore_ascii_case(known);
            if is("gzip") || is("x-gzip") {
                gzip = Some(quality(parameters));
            } else if is("identity") {
                plain = Some(quality(parameters));
            } else if is("*") {
                others = Some(quality(parameters));
            }
        }
        match (gzip.or(others).filter(|&it| it > 0.0), plain.or(others)) {
            (None, _) => Self::Unwanted,
            (Some(_), Some(0.0)) => Self::Required,
            (Some(gzip), Some(plain)) if plain > gzip => Self::Unwanted,
            (Some(_), _) => Self::Welcome,
        }
    }
}

/// The same bytes on every machine, so that replicas agree on the `ETag`.
pub fn compress(body: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(body).and_then(|()| encoder.finish()).ok()
}
