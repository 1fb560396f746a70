//! Reads a request's parameters from a query, a form or JSON.
//!
//! Each endpoint lists its [`Parameter`]s once. That list both decides what is accepted and
//! writes the OpenAPI document, so the two cannot drift apart.

mod body;
mod fields;
pub mod movie;
pub mod parameters;
pub mod picture;
pub mod player;
pub mod ram;
pub mod runs;
pub mod sheet;
pub mod start;
pub mod values;

use std::fmt::Display;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, Uri};
use utoipa::openapi::path::{self, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{AdditionalProperties, AnyOfBuilder};
use utoipa::openapi::{ObjectBuilder, RefOr, Required, Schema, Type};

use super::problem::{Code, Problem};
use super::settings::Settings;
use super::work::Work;
pub use body::read_body;
pub use fields::Fields;
use values::Value;

/// Longer parameters are parsed on a reply thread, because they take longer than a few look-ups.
const QUICK_BYTES: usize = 1 << 10;

/// How often a parameter may or must be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occurs {
    Optional,
    Required,
    AnyNumber,
    OneOrMore,
}

/// A parameter's name and its description in the OpenAPI document.
pub struct Spec {
    pub name: &'static str,
    pub about: &'static str,
    pub occurs: Occurs,
    pub schema: fn() -> RefOr<Schema>,
    /// The schema in a JSON body, if that differs from the one in a query.
    pub json_schema: Option<fn() -> RefOr<Schema>>,
}

impl Spec {
    pub fn repeats(&self) -> bool {
        matches!(self.occurs, Occurs::AnyNumber | Occurs::OneOrMore)
    }

    /// Fails with a 400 about this parameter if it `conflicts` with another.
    pub fn refuse_if(&self, conflicts: bool, detail: impl Display) -> Result<(), Problem> {
        let problem = || Problem::new(Code::ConflictingParameters, detail).about(self.name);
        if conflicts { Err(problem()) } else { Ok(()) }
    }

    /// The OpenAPI description of this parameter in a query.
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

/// An endpoint's request, which is read from its parameters.
pub trait FromFields: Sized + Send + 'static {
    const PARAMETERS: &[&Spec];

    fn read(fields: &Fields) -> Result<Self, Problem>;

    /// Reads the parameters from a request's query and body.
    fn of(
        uri: &Uri,
        headers: &HeaderMap,
        body: &[u8],
        settings: &Settings,
    ) -> Result<Self, Problem> {
        let mut fields = Fields::new(Self::PARAMETERS, settings);
        fields.add_form(uri.query().unwrap_or_default())?;
        body::add_fields(body, headers, &mut fields)?;
        Self::read(&fields)
    }

    /// The schema of the parameters as a JSON body.
    fn body_schema() -> RefOr<Schema> {
        let object = ObjectBuilder::new()
            .additional_properties(Some(AdditionalProperties::FreeForm(false)))
            .description(Some("A request's parameters. One that is null counts as left out."));
        let add = |object: ObjectBuilder, spec: &&Spec| {
            // Client generators cannot read nested choices, so null joins any that there are.
            let given = match spec.json_schema.unwrap_or(spec.schema)() {
                RefOr::T(Schema::AnyOf(choices)) => AnyOfBuilder::from(choices),
                schema => AnyOfBuilder::new().item(schema),
            };
            let or_null = given.item(ObjectBuilder::new().schema_type(Type::Null));
            object.property(spec.name, or_null.description(Some(spec.about)))
        };
        Self::PARAMETERS.iter().fold(object, add).into()
    }
}

/// The [`Spec`]s of some parameters, as a slice.
macro_rules! specs {
    ($($parameter:expr),* $(,)?) => { &[$(&$parameter.spec),*] };
}
pub(crate) use specs;

/// Describes a request's parameters as a JSON body in the OpenAPI document. The schema's name ends in
/// `Body`, because client generators give names that end in `Request` to types of their own.
macro_rules! json_body {
    ($question:ty) => {
        impl utoipa::ToSchema for $question {
            fn name() -> std::borrow::Cow<'static, str> {
                stringify!($question).replace("Request", "Body").into()
            }
        }

        impl utoipa::PartialSchema for $question {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                Self::body_schema()
            }
        }
    };
}
pub(crate) use json_body;

/// Describes the parameters that go in the query when the body is a file, which replaces some.
macro_rules! beside_file {
    ($query:ident: $request:ty, except $replaced:expr) => {
        struct $query;

        impl utoipa::IntoParams for $query {
            fn into_params(
                _: impl Fn() -> Option<utoipa::openapi::path::ParameterIn>,
            ) -> Vec<utoipa::openapi::path::Parameter> {
                let is_kept = |spec: &&&Spec| $replaced.iter().all(|it| it.name != spec.name);
                <$request>::PARAMETERS
                    .iter()
                    .filter(is_kept)
                    .map(|it| it.describe().build())
                    .collect()
            }
        }
    };
}
pub(crate) use beside_file;

/// Extracts the parameters from the query and, on `POST`, the body.
pub struct Params<Q>(pub Q);

impl<Q: FromFields> Params<Q> {
    pub async fn read(
        work: &Work,
        uri: Uri,
        headers: HeaderMap,
        body: Bytes,
    ) -> Result<Self, Problem> {
        let (app, is_long) =
            (work.app.clone(), uri.query().map_or(0, str::len) + body.len() > QUICK_BYTES);
        work.costly_if(is_long, move || Q::of(&uri, &headers, &body, &app.settings).map(Self)).await
    }
}

impl<Q: FromFields, S: Sync> FromRequest<S> for Params<Q> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        Self::read(&Work::of(&head.extensions), head.uri, head.headers, read_body(body).await?)
            .await
    }
}

impl<Q: FromFields> utoipa::IntoParams for Params<Q> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<path::Parameter> {
        Q::PARAMETERS.iter().map(|spec| spec.describe().build()).collect()
    }
}
