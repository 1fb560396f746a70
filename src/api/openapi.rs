//! The OpenAPI document: the handlers' own descriptions, plus what holds for all of them.

use std::collections::BTreeMap;

use serde_json::json;
use utoipa::openapi::path::{Operation, ParameterBuilder};
use utoipa::openapi::{ContentBuilder, HeaderBuilder, Ref, RefOr, ResponseBuilder, Schema};
use utoipa::{OpenApi, ToSchema};

use super::problem::{self, Code, Problem};
use super::{examples, resources};
use crate::replies::deal::DealReply;
use crate::replies::moment::MomentReply;
use crate::replies::words::{EffortWord, IncomingWord, SteerWord, UntilWord, string_schema};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Yoshi's Cookie",
        description = "Deals, simulates and solves the boards of the NES game Yoshi's Cookie.\n\n\
            A reply depends only on the request and the build. Every documented key is always \
            present, and null where it does not apply; ignore keys that you do not know. Requests \
            may use either letter case, and paste boards and plans with other separators.\n\n\
            Not affiliated with Nintendo.",
    ),
    tags(
        (name = "deals", description = "Which board the game deals."),
        (name = "plans", description = "What a plan does, and which plan is best."),
        (name = "runs", description = "Whole rounds, and the menu count to start them from."),
        (name = "operations", description = "For whoever runs the service."),
    ),
    components(schemas(Problem, EffortWord, IncomingWord, SteerWord, UntilWord)),
)]
struct BaseDocument;

/// Marks every key as required. The derived schemas make a nullable key optional, but it is always
/// sent.
fn require_every_key(schema: &mut RefOr<Schema>) {
    match schema {
        RefOr::T(Schema::Object(object)) => {
            object.required = object.properties.keys().cloned().collect();
        }
        RefOr::T(Schema::AllOf(parts)) => parts.items.iter_mut().for_each(require_every_key),
        _ => {}
    }
}

/// A route's stage adds its own keys to a deal's or a moment's. Client generators cannot add keys to
/// a `oneOf`, so `RouteStart` becomes one object, which requires only the keys that both have.
fn merge_route_start(schemas: &mut BTreeMap<String, RefOr<Schema>>) {
    let [Some(RefOr::T(Schema::Object(deal))), Some(RefOr::T(Schema::Object(moment)))] =
        [DealReply::name(), MomentReply::name()].map(|name| schemas.get(&*name).cloned())
    else {
        unreachable!("both are structs");
    };
    let mut merged = deal;
    merged.description = Some("A deal, or the moment that the route starts from.".to_owned());
    merged.required.retain(|key| moment.required.contains(key));
    for (key, schema) in moment.properties {
        merged.properties.entry(key).or_insert(schema);
    }
    schemas.insert("RouteStart".to_owned(), merged.into());
}

const SEARCHING: [&str; 8] = [
    "/v1/solve",
    "/v1/moves",
    "/v1/hint",
    "/v1/review",
    "/v1/route",
    "/v1/routes",
    "/v1/follow",
    "/v1/identify",
];

fn complete_responses(path: &str, operation: &mut Operation, has_body: bool) {
    let is_api = path.starts_with("/v1/");
    let searches = SEARCHING.contains(&path);
    let problems = [
        (is_api, Code::InvalidParameter, "The request cannot be read."),
        (path.contains('{'), Code::NotFound, "The path is incomplete."),
        (has_body, Code::BodyTimeout, "The body came too slowly."),
        (has_body, Code::BodyTooLarge, "The body is too large."),
        (true, Code::UrlTooLong, "The URL is too long."),
        (
            searches || ["/v1/simulate", "/v1/practice"].contains(&path),
            Code::OffBoard,
            "The request cannot be played.",
        ),
        (path == "/v1/memory", Code::NotInPlay, "The memory does not hold a stage in play."),
        (path == "/v1/screen", Code::NoScreen, "The picture shows no board that is at rest."),
        (is_api, Code::Busy, "The service is too busy."),
    ];
    let responses = &mut operation.responses.responses;
    if let Some(RefOr::T(success)) = responses.get_mut("200")
        && let Some(RefOr::T(content)) = success.content.get_mut("application/json")
    {
        content.example = examples::reply_of(path);
    }
    for parameter in operation.parameters.iter_mut().flatten() {
        if let RefOr::T(parameter) = parameter {
            let example = examples::parameter_of(path, &parameter.name);
            *parameter = ParameterBuilder::from(parameter.clone()).example(example).build();
        }
    }
    let responses = &mut operation.responses.responses;
    for (_, code, about) in problems.into_iter().filter(|(applies, ..)| *applies) {
        let content = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name(Problem::name())))
            .example(Some(json!(Problem::new(code, about))));
        let mut response =
            ResponseBuilder::new().description(about).content(problem::MEDIA_TYPE, content.build());
        if code == Code::Busy {
            let header = HeaderBuilder::new().schema(Some(string_schema()));
            let header = header.description(Some("Seconds to wait before asking again."));
            response = response.header("Retry-After", header.build());
        }
        responses.insert(code.status().as_str().to_owned(), response.into());
    }
    if is_api && !has_body {
        let unchanged =
            ResponseBuilder::new().description("`If-None-Match` holds this reply's `ETag`.");
        responses.insert("304".to_owned(), unchanged.into());
    }
}

/// The document, as `openapi/openapi.json` holds it.
pub fn document() -> String {
    let mut document = BaseDocument::openapi().merge_from(resources::router().into_openapi());
    document.info.contact = None;
    for (path, item) in &mut document.paths.paths {
        item.get.iter_mut().for_each(|operation| complete_responses(path, operation, false));
        item.post.iter_mut().for_each(|operation| complete_responses(path, operation, true));
    }
    let schemas = document.components.iter_mut().flat_map(|components| &mut components.schemas);
    schemas.filter(|(name, _)| !name.ends_with("Request")).for_each(|it| require_every_key(it.1));
    document.components.iter_mut().for_each(|it| merge_route_start(&mut it.schemas));
    document.to_pretty_json().expect("the document has only string keys") + "\n"
}
