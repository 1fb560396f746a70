//! `/v1/review` and the `review` command.
