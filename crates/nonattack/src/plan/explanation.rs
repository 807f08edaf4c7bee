//! A plan, for people.

use std::fmt;

use crate::checkpoint::Units;
use crate::run::budget::{show_bytes, show_seconds};

/// The methods that apply to a question. It displays as a table, whose wording may change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Cheapest first. A count of classes has one run of these for each symmetry.
    pub estimates: Vec<Estimate>,
    /// How the chosen methods divide their work, unless it is too vast to list.
    pub units: Option<Units>,
}

/// What one method would cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The name that [`Options::method`](crate::Options::method) takes.
    pub method: &'static str,
    /// For a count of classes, the symmetry whose placements this counts.
    pub symmetry: Option<&'static str>,
    /// Time on the clock. It may be infinite.
    pub seconds: f64,
    /// Peak memory. It may be infinite.
    pub bytes: f64,
    /// Whether it is within the budgets.
    pub fits: bool,
    /// Whether it would run.
    pub chosen: bool,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |cells: [&str; 4]| {
            let [method, time, memory, remark] = cells;
            writeln!(f, "{}", format!("{method:<13}{time:<22}{memory:<20}{remark}").trim_end())
        };
        line(["method", "time", "memory", ""])?;
        for estimate in &self.estimates {
            let verdict = if estimate.chosen {
                Some("chosen")
            } else {
                (!estimate.fits).then_some("over budget")
            };
            let remark: Vec<&str> = estimate.symmetry.into_iter().chain(verdict).collect();
            line([
                estimate.method,
                &show_seconds(estimate.seconds),
                &show_bytes(estimate.bytes),
                &remark.join(": "),
            ])?;
        }
        self.units.iter().try_for_each(|units| writeln!(f, "{units}"))
    }
}
