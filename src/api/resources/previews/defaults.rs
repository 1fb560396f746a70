//! A copy of `DEFAULTS` in `site/js/links.js`. A test compares the two.

/// The values that a page leaves out of its requests, where the API might refuse them.
#[rustfmt::skip]
pub const DEFAULTS: &[(&str, &str)] = &[
    ("round", "1"), ("speed", "medium"), ("objective", "shifts"), ("steer", "none"),
    ("effort", "normal"), ("incoming", "avoid"), ("until", "end"), ("pace", "20"), ("think", "20"),
    ("walk", "7"), ("slips", "15"), ("margin", "20"), ("widen", "1"), ("spread", "0"),
    ("played", "0"), ("min_window", "1"), ("min_plan_window", "1"),
];
