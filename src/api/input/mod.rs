//! Reads a request's parameters, alike from a query, a form or JSON.
//!
//! Each endpoint lists its [`Parameter`]s once. That list both decides what is accepted and
//! writes the OpenAPI document, so the two cannot drift apart.

mod body;
mod fields;
pub mod parameters;
pub mod ram;
pub mod start;
pub mod values;

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::Method;
use axum::http::request::Parts;
use utoipa::openapi::path::{self, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{ObjectBuilder, RefOr, Required, Schema};

use super::app::App;
use super::problem::Problem;
use super::settings::Settings;
pub use body::read_body;
pub use fields::Fields;
use values::Value;

/// How often a parameter may or must be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occurs {
    Optional,
    Required,
    AnyNumber,
    OneOrMore,
}

/// What the document says of a parameter.
pub struct Spec {
    pub name: &'static str,
    pub about: &'static str,
    pub occurs: Occurs,
    pub schema: fn() -> RefOr<Schema>,
    /// The forms that it takes in JSON, if they differ.
    pub json_schema: Option<fn() -> RefOr<Schema>>,
}

impl Spec {
    /// As a parameter of a query.
    pub fn describe(&self) -> ParameterBuilder {
        let required = matches!(self.occurs, Occurs::Required | Occurs::OneOrMore);
        ParameterBuilder::new()
            .name(self.name)
            .parameter_in(ParameterIn::Query)
            .description(Some(self.about))
            .required(if required { Required::True } else { Required::False })
            .schema(Some((self.schema)()))
    }
}

/// A parameter, and how to read it.
pub struct Parameter<T> {
    pub spec: Spec,
    pub read: fn(&Value, &Settings) -> Result<T, Problem>,
}

/// What an endpoint is asked.
pub trait Question: Sized {
    const PARAMETERS: &[&Spec];

    fn read(fields: &Fields) -> Result<Self, Problem>;

    /// Its parameters as a JSON body.
    fn body_schema() -> RefOr<Schema> {
        let object = ObjectBuilder::new()
            .additional_properties(Some(AdditionalProperties::FreeForm(false)))
            .description(Some("The parameters of the `GET` form."));
        let add = |object: ObjectBuilder, spec: &&Spec| {
            object.property(spec.name, spec.json_schema.unwrap_or(spec.schema)())
        };
        Self::PARAMETERS.iter().fold(object, add).into()
    }
}

/// Describes a [`Question`]'s parameters as a JSON body in the OpenAPI document.
macro_rules! json_body {
    ($question:ty) => {
        impl utoipa::ToSchema for $question {}

        impl utoipa::PartialSchema for $question {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                Self::body_schema()
            }
        }
    };
}
pub(crate) use json_body;

/// The question of an endpoint that takes no parameters.
impl Question for () {
    const PARAMETERS: &[&Spec] = &[];

    fn read(_: &Fields) -> Result<Self, Problem> {
        Ok(())
    }
}

/// Extracts a [`Question`] from the query and, on `POST`, the body.
pub struct Ask<Q>(pub Q);

impl<Q: Question> FromRequest<Arc<App>> for Ask<Q> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        let text = match head.method {
            Method::POST => body::read_text(body).await?,
            _ => String::new(),
        };
        let mut fields = Fields::new(Q::PARAMETERS, &app.settings);
        fields.add_form(head.uri.query().unwrap_or_default())?;
        body::add_fields(&text, &head.headers, &mut fields)?;
        Q::read(&fields).map(Self)
    }
}

/// Extracts a [`Question`] from the query alone, where the body is something else.
pub struct Query<Q>(pub Q);

impl<Q: Question> FromRequestParts<Arc<App>> for Query<Q> {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let mut fields = Fields::new(Q::PARAMETERS, &app.settings);
        fields.add_form(head.uri.query().unwrap_or_default())?;
        Q::read(&fields).map(Self)
    }
}

impl<Q: Question> utoipa::IntoParams for Ask<Q> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<path::Parameter> {
        Q::PARAMETERS.iter().map(|spec| spec.describe().build()).collect()
    }
}
