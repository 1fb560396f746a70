//! The OpenAPI document: the handlers' own descriptions, plus what holds for all of them.

use std::collections::BTreeMap;

use serde_json::json;
use utoipa::openapi::path::{Operation, ParameterBuilder};
use utoipa::openapi::{
    ContentBuilder, HeaderBuilder, ObjectBuilder, OneOf, Ref, RefOr, ResponseBuilder, Schema,
    Server,
};
use utoipa::{OpenApi, ToSchema};

use super::problem::{self, Code, Problem};
use super::{examples, resources};
use crate::replies::outcome::{BareBoard, MidStage};
use crate::replies::words::{EffortWord, IncomingWord, SteerWord, UntilWord, string_schema};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Yoshi's Cookie",
        description = "Deals, simulates and solves the boards of the NES game Yoshi's Cookie.\n\n\
            A reply depends only on the request and the build. Every documented key is always \
            present, and null where it does not apply; ignore keys that you do not know. Requests \
            may use either letter case, and paste boards and plans with other separators. A picture's \
            path may end in its extension, in place of `format`: `/v1/solve.gif`.\n\n\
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

type Schemas = BTreeMap<String, RefOr<Schema>>;

/// The keys of an object, with those of any objects that it extends.
fn keys_of(schema: &RefOr<Schema>, schemas: &Schemas) -> Vec<(String, RefOr<Schema>)> {
    match schema {
        RefOr::Ref(Ref { ref_location, .. }) => {
            keys_of(&schemas[ref_location.rsplit('/').next().unwrap_or_default()], schemas)
        }
        RefOr::T(Schema::Object(object)) => object.properties.clone().into_iter().collect(),
        RefOr::T(Schema::AllOf(all)) => {
            all.items.iter().flat_map(|it| keys_of(it, schemas)).collect()
        }
        _ => unreachable!("a variant is a struct"),
    }
}

/// Makes one object of a choice between objects, which requires only the keys that all of them have.
/// A start's variants share keys and have no tag, so a client could not tell which one it has.
fn merged_variants(choice: &OneOf, schemas: &Schemas) -> RefOr<Schema> {
    let variants = Vec::from_iter(choice.items.iter().map(|it| keys_of(it, schemas)));
    let mut merged = ObjectBuilder::new().description(choice.description.clone()).build();
    for (key, schema) in variants.iter().flatten() {
        merged.properties.entry(key.clone()).or_insert_with(|| schema.clone());
    }
    let is_in_all = |key: &&String| variants.iter().all(|keys| keys.iter().any(|it| it.0 == **key));
    merged.required = merged.properties.keys().filter(is_in_all).cloned().collect();
    merged.into()
}

fn complete_schemas(schemas: &mut Schemas) {
    let replies = schemas.iter_mut().filter(|(name, _)| !name.ends_with("Body"));
    replies.for_each(|(_, schema)| require_every_key(schema));
    for (name, schema) in schemas.clone() {
        if let RefOr::T(Schema::OneOf(choice)) = schema {
            schemas.insert(name, merged_variants(&choice, schemas));
        }
    }
    // Only `Start` referred to these.
    for variant in [MidStage::name(), BareBoard::name()] {
        schemas.remove(&*variant);
    }
}

const SEARCHING: [&str; 9] = [
    "/v1/solve",
    "/v1/moves",
    "/v1/hint",
    "/v1/review",
    "/v1/review/run",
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
        (path.contains('{'), Code::NotFound, "The path names nothing."),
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

/// The document of a service at `public_url`. Without one, the server's address is relative to the
/// document's own, and so is right under any path.
pub fn document(public_url: Option<&str>) -> String {
    let mut document = BaseDocument::openapi().merge_from(resources::router().into_openapi());
    document.info.contact = None;
    document.servers = Some(vec![Server::new(public_url.unwrap_or("."))]);
    for (path, item) in &mut document.paths.paths {
        item.get.iter_mut().for_each(|operation| complete_responses(path, operation, false));
        item.post.iter_mut().for_each(|operation| complete_responses(path, operation, true));
    }
    document.components.iter_mut().for_each(|it| complete_schemas(&mut it.schemas));
    document.to_pretty_json().expect("the document has only string keys") + "\n"
}
