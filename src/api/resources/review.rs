//! `/v1/review`.

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;

use crate::api::app::App;

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
}
