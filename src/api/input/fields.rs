//! The parameters that a request gave, checked against those that its endpoint takes.

use super::values::Value;
use super::{Occurs, Parameter, Spec};
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::settings::Settings;
use crate::game::Odds;

pub struct Fields<'a> {
    accepted: &'static [&'static Spec],
    given: Vec<(&'static str, Value<'a>)>,
    pub settings: &'a Settings,
}

impl<'a> Fields<'a> {
    pub fn new(accepted: &'static [&'static Spec], settings: &'a Settings) -> Self {
        Self { accepted, given: Vec::new(), settings }
    }

    /// The odds that this service deals with.
    pub fn odds(&self) -> Odds {
        self.settings.odds()
    }

    fn unknown(&self, name: &str) -> Problem {
        let names: Vec<_> = self.accepted.iter().map(|spec| spec.name).collect();
        let takes = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let name = excerpt(name);
        let detail = format!("there is no parameter {name:?} here; this path takes {takes}");
        Problem::new(Code::UnknownParameter, detail).about(name)
    }

    pub fn repeats(&self, name: &str) -> bool {
        self.accepted.iter().any(|spec| spec.name == name && spec.repeats())
    }

    /// Adds a parameter. A parameter with no value, such as JSON's null, counts as left out.
    pub fn add(&mut self, name: &str, value: Option<Value<'a>>) -> Result<(), Problem> {
        let found = self.accepted.iter().find(|spec| spec.name == name);
        let spec = found.ok_or_else(|| self.unknown(name))?;
        let Some(value) = value else { return Ok(()) };
        if !spec.repeats() && self.has(spec) {
            let detail = format!("{name} is given more than once; give it once");
            return Err(Problem::new(Code::DuplicateParameter, detail).about(spec.name));
        }
        self.given.push((spec.name, value.into_ascii()));
        Ok(())
    }

    /// Adds the parameters of a query or a form.
    pub fn add_form(&mut self, form: &'a str) -> Result<(), Problem> {
        form_urlencoded::parse(form.as_bytes())
            .try_for_each(|(name, value)| self.add(&name, Some(Value::Text(value))))
    }

    fn values(&self, spec: &Spec) -> impl Iterator<Item = &Value<'a>> {
        self.given.iter().filter(|(name, _)| *name == spec.name).map(|(_, value)| value)
    }

    pub fn count(&self, spec: &Spec) -> usize {
        self.values(spec).count()
    }

    /// Fails if the request gives any of `specs`. `detail` makes the message from the first one's
    /// name.
    pub fn refuse(&self, specs: &[&Spec], detail: impl Fn(&str) -> String) -> Result<(), Problem> {
        let given = specs.iter().find(|spec| self.has(spec));
        given.map_or(Ok(()), |spec| spec.refuse_if(true, detail(spec.name)))
    }

    pub fn has(&self, spec: &Spec) -> bool {
        self.values(spec).next().is_some()
    }

    fn read<T>(&self, parameter: &Parameter<T>, value: &Value) -> Result<T, Problem> {
        (parameter.read)(value, self.settings).map_err(|it| it.about(parameter.spec.name))
    }

    pub fn get<T>(&self, parameter: &Parameter<T>) -> Result<Option<T>, Problem> {
        self.values(&parameter.spec).next().map(|value| self.read(parameter, value)).transpose()
    }

    /// Reads a parameter and removes it, so that later readers do not see it.
    pub fn take<T>(&mut self, parameter: &Parameter<T>) -> Result<Option<T>, Problem> {
        let value = self.get(parameter);
        self.given.retain(|(name, _)| *name != parameter.spec.name);
        value
    }

    pub fn or_default<T: Default>(&self, parameter: &Parameter<T>) -> Result<T, Problem> {
        self.get(parameter).map(Option::unwrap_or_default)
    }

    pub fn require<T>(&self, parameter: &Parameter<T>) -> Result<T, Problem> {
        self.get(parameter)?.ok_or_else(|| missing(&parameter.spec))
    }

    /// Every value of a parameter that repeats, in order.
    pub fn all<T>(&self, parameter: &Parameter<T>) -> Result<Vec<T>, Problem> {
        let spec = &parameter.spec;
        if spec.occurs == Occurs::OneOrMore && !self.has(spec) {
            return Err(missing(spec));
        }
        let read = |(value, number): (&Value, usize)| {
            self.read(parameter, value)
                .map_err(|it| it.prefixed(format_args!("in {} {number}, ", spec.name)))
        };
        self.values(spec).zip(1..).map(read).collect()
    }
}

fn missing(spec: &Spec) -> Problem {
    Problem::new(Code::MissingParameter, format!("give {}. {}", spec.name, spec.about))
        .about(spec.name)
}
