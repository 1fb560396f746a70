//! The one error type, and its RFC 9457 reply.

use std::borrow::Cow;
use std::fmt::Display;

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::Refusal;
use crate::game::{MemoryError, PlanError, PlayError};
use crate::replies::words::UnsettledWord;
use crate::screen::Unsettled;

pub const MEDIA_TYPE: &str = "application/problem+json";
/// The `Retry-After` of a 503 that no queue of searches caused.
const RETRY_SECONDS: u32 = 2;

/// A stable name for what went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    UnknownParameter,
    DuplicateParameter,
    MissingParameter,
    ConflictingParameters,
    InvalidParameter,
    InvalidBody,
    InvalidHost,
    JsonTooDeep,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    BodyTooLarge,
    UrlTooLong,
    OffBoard,
    AfterEnd,
    PlanTooLong,
    TooManyPlans,
    TooManyBoards,
    ExpertRound,
    EmptySpan,
    NoPlan,
    NotInPlay,
    NoPosition,
    ResetInStage,
    NothingFits,
    NoScreen,
    Unsettled,
    Internal,
    Busy,
}

impl Code {
    pub fn status(self) -> StatusCode {
        use Code::*;
        match self {
            UnknownParameter
            | DuplicateParameter
            | MissingParameter
            | ConflictingParameters
            | InvalidParameter
            | InvalidBody
            | InvalidHost
            | JsonTooDeep => StatusCode::BAD_REQUEST,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            BodyTimeout => StatusCode::REQUEST_TIMEOUT,
            BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            UrlTooLong => StatusCode::URI_TOO_LONG,
            OffBoard | AfterEnd | PlanTooLong | TooManyPlans | TooManyBoards | ExpertRound
            | EmptySpan | NoPlan | NotInPlay | NoPosition | ResetInStage | NothingFits
            | NoScreen | Unsettled => StatusCode::UNPROCESSABLE_ENTITY,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Busy => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Why a request has no answer (RFC 9457).
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// Always `about:blank`: `code` tells problems apart.
    r#type: &'static str,
    /// The status in words.
    title: &'static str,
    status: u16,
    code: Code,
    /// The parameter at fault, if there is one.
    #[schema(value_type = Option<String>)]
    pub parameter: Option<Cow<'static, str>>,
    /// For `unsettled`, which kind it is.
    reason: Option<UnsettledWord>,
    /// What to change.
    pub detail: String,
    /// For a 503: the seconds of `Retry-After`.
    #[serde(skip)]
    retry_seconds: u32,
}

impl Problem {
    pub fn new(code: Code, detail: impl Display) -> Self {
        let status = code.status();
        Self {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code,
            parameter: None,
            reason: None,
            detail: detail.to_string(),
            retry_seconds: RETRY_SECONDS,
        }
    }

    /// A value that cannot be read.
    pub fn invalid(detail: impl Display) -> Self {
        Self::new(Code::InvalidParameter, detail)
    }

    pub fn internal() -> Self {
        Self::new(Code::Internal, "the service failed; please report the X-Request-Id and the URL")
    }

    pub fn about(self, parameter: impl Into<Cow<'static, str>>) -> Self {
        Self { parameter: Some(parameter.into()), ..self }
    }

    pub fn because(self, reason: Unsettled) -> Self {
        Self { reason: Some(UnsettledWord(reason)), ..self }
    }

    /// This problem, with `context` before its detail.
    pub fn prefixed(self, context: impl Display) -> Self {
        Self { detail: format!("{context}{}", self.detail), ..self }
    }

    /// This problem, but about `new` if it is about `old`.
    pub fn renamed(self, old: &str, new: &'static str) -> Self {
        if self.parameter.as_deref() == Some(old) { self.about(new) } else { self }
    }

    pub fn retry_after(self, retry_seconds: u32) -> Self {
        Self { retry_seconds, ..self }
    }
}

/// Enough of a user's text to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl From<PlanError> for Problem {
    fn from(error: PlanError) -> Self {
        let code = match error {
            PlanError::NoSuchLine { .. } => Code::OffBoard,
            _ if error.is_unplayable() => Code::PlanTooLong,
            _ => Code::InvalidParameter,
        };
        Self::new(code, error)
    }
}

impl From<MemoryError> for Problem {
    fn from(error: MemoryError) -> Self {
        let is_elsewhere = matches!(error, MemoryError::Demo | MemoryError::Mode { .. });
        Self::new(if is_elsewhere { Code::NotInPlay } else { Code::NoPosition }, error)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (code, parameter) = match refusal {
            Refusal::Play(error) | Refusal::GivenPlan { error, .. } => match error {
                PlayError::OffBoard { .. } => (Code::OffBoard, "plan"),
                PlayError::AfterEnd { .. } => (Code::AfterEnd, "plan"),
            },
            Refusal::CursorOffBoard { .. } => (Code::OffBoard, "cursor"),
            Refusal::TooManyPlans { .. } => (Code::TooManyPlans, "plan"),
            Refusal::TooManyBoards { .. } => (Code::TooManyBoards, "board"),
            Refusal::ExpertRound(_) => (Code::ExpertRound, "round"),
            Refusal::ExpertLastRound(_) => (Code::ExpertRound, "last_round"),
            Refusal::EndsBeforeStart(_) => (Code::EmptySpan, "last_round"),
            Refusal::Playback(error) => return error.into(),
            Refusal::NothingFits { .. } => (Code::NothingFits, "inputs"),
            // Only a search that nobody waits for is stopped.
            Refusal::Cancelled => return Self::internal(),
        };
        let advice = match refusal {
            Refusal::ExpertRound(_) => {
                "; only a route for perfect input serves it, with incoming=use"
            }
            _ => "",
        };
        Self::new(code, format_args!("{refusal}{advice}")).about(parameter)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let body = serde_json::to_vec(&self).unwrap_or_default();
        let content_type = [(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))];
        let retry = (self.code == Code::Busy).then_some([(RETRY_AFTER, self.retry_seconds)]);
        (self.code.status(), content_type, retry, body).into_response()
    }
}
