//! A link's parameters, read as `site/js/links.js` reads them.

use super::defaults::DEFAULTS;
use crate::api::input::values::Value;
use crate::api::input::{Fields, FromFields};
use crate::api::problem::Problem;
use crate::api::work::Work;

// The groups of parameters that `links.js` has, each a list of names between spaces.
pub const PLAYER: &str = "think walk slips margin";
pub const STYLE: &str = "objective steer pace tap think walk slips margin";
pub const RUN: &[&str] = &["round last_round speed", STYLE, "until widen"];
pub const ROUTE: &[&str] =
    &["menu_count state", RUN[0], RUN[1], RUN[2], "incoming effort plan sheet"];
pub const START: &str = "menu_count round speed state board cursor";
pub const GOAL: &str = "objective effort incoming until";

const RUNNER_VIEWS: [&str; 3] = ["start", "aim", "clock"];
const ROUTE_VIEWS: [&str; 3] = ["route", "drill", "counts"];

/// The parameters of a link, or of a request that is made from one.
#[derive(Clone)]
pub struct Link {
    pub work: Work,
    parameters: Vec<(String, String)>,
}

impl Link {
    pub async fn open(work: &Work, view: &str, query: &str) -> Result<Self, Problem> {
        let query = query.to_owned();
        let parse = move || Ok(form_urlencoded::parse(query.as_bytes()).into_owned().collect());
        let mut link = Self { work: work.clone(), parameters: work.costly(parse).await? };
        let is_for_runner = ROUTE_VIEWS.contains(&view)
            && PLAYER.split(' ').chain(["sheet"]).any(|it| link.has(it));
        if is_for_runner || RUNNER_VIEWS.contains(&view) {
            link = link.or("steer", "safe");
        }
        if ["hurry", "safe"].contains(&link.get("steer")) {
            link = link.or("objective", "frames");
        }
        Ok(link)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.parameters.iter().filter(move |it| it.0 == name).map(|it| &*it.1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.parameters.is_empty()
    }

    /// A parameter's first value, or else its default, or else "".
    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        let default = || DEFAULTS.iter().find(|it| it.0 == name).map_or("", |it| it.1);
        self.all(name).next().unwrap_or_else(default)
    }

    /// The parameters that a page would send, of those that `groups` name between spaces.
    pub fn pick(&self, groups: &[&str]) -> Self {
        let names = Vec::from_iter(groups.iter().flat_map(|group| group.split(' ')));
        let is_sent = |(name, value): &&(String, String)| {
            names.contains(&name.as_str()) && !DEFAULTS.contains(&(name, value))
        };
        let parameters = self.parameters.iter().filter(is_sent).cloned().collect();
        Self { work: self.work.clone(), parameters }
    }

    pub fn without(mut self, name: &str) -> Self {
        self.parameters.retain(|it| it.0 != name);
        self
    }

    pub fn with(self, name: &str, value: impl ToString) -> Self {
        let mut link = self.without(name);
        link.parameters.push((name.to_owned(), value.to_string()));
        link
    }

    /// Adds a parameter, unless the link has it.
    pub fn or(self, name: &str, value: impl ToString) -> Self {
        if self.has(name) { self } else { self.with(name, value) }
    }

    /// Reads the parameters as a request to the API.
    pub async fn request<Q: FromFields>(&self) -> Result<Q, Problem> {
        let (parameters, app) = (self.parameters.clone(), self.work.app.clone());
        let read = move || {
            let mut fields = Fields::new(Q::PARAMETERS, &app.settings);
            for (name, value) in parameters {
                fields.add(&name, Some(Value::Text(value.into())))?;
            }
            Q::read(&fields)
        };
        self.work.costly(read).await
    }
}
