//! The scenes and the hosts that nitrogx is timed with. `docs/performance.md` has the results.

mod extremes;
mod host;
mod workload;

pub use extremes::extremes;
pub use host::{Host, Time};
pub use workload::Workload;
