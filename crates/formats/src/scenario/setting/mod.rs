//! What-ifs as people type them: `us.cash=25M`, `site.Alder Vets.owner=rival`.

mod apply;
mod path;
mod value;

pub(super) use apply::apply_at;
pub use apply::apply_settings;
pub use path::Setting;
pub(super) use path::Table;
