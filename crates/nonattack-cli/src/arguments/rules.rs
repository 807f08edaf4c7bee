//! The arguments that say which placements are legal, on any board.

use clap::Args;
use nonattack::{Numbers, Quotas, Rules, Wrap};
use serde_json::{Map, Value, json};

pub const HEADING: &str = "Rules (a SET is 2, 0..2, 1.., ..2, 0,2,3 or any)";

// Each use names every field, so that none can miss a new rule.
#[derive(Args)]
pub struct RuleArgs {
    /// Join the left and right edges (cylinder), or both pairs (torus)
    #[arg(long, value_name = "cylinder|torus", default_value = "none", hide_default_value = true)]
    pub wrap: Wrap,
    /// Count up to rotation and reflection
    #[arg(long)]
    pub classes: bool,
    /// Only placements to which no one piece can be added
    #[arg(long, help_heading = HEADING)]
    pub maximal: bool,
    #[command(flatten)]
    pub tallies: Tallies,
    /// The stars in each row, column and region of a starbattle [default: its own, or 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true, help_heading = HEADING)]
    pub stars: Option<u64>,
}

// The rules that count pieces.
#[derive(Args)]
pub struct Tallies {
    /// How many pieces each row holds; 2/1/0..1 gives each its own [default: any]
    #[arg(long, value_name = "SET", allow_negative_numbers = true, help_heading = HEADING)]
    per_row: Option<Quotas>,
    /// The same for each column [default: any]
    #[arg(long, value_name = "SET", allow_negative_numbers = true, help_heading = HEADING)]
    per_column: Option<Quotas>,
    /// How many pieces attack each piece [default: 0]
    #[arg(long, value_name = "SET", allow_negative_numbers = true, help_heading = HEADING)]
    attackers: Option<Numbers>,
    /// How many pieces attack each empty open cell [default: any]
    #[arg(long, value_name = "SET", allow_negative_numbers = true, help_heading = HEADING)]
    cover: Option<Numbers>,
    /// Change two defaults: --attackers any --cover 1..
    #[arg(long, help_heading = HEADING)]
    dominating: bool,
}

impl RuleArgs {
    /// The description for JSON. It has `rules` only if one is stated, here or in `more`.
    pub fn json(&self, pieces: String, more: Map<String, Value>) -> Value {
        let Self { wrap, classes, maximal, tallies, stars } = self;
        let mut described = json!({
            "pieces": pieces,
            "wrap": wrap.to_string(),
            "classes": classes,
            "maximal": maximal,
        });
        let mut rules = tallies.json();
        rules.extend(stars.map(|stars| ("stars".into(), stars.into())));
        rules.extend(more);
        if !rules.is_empty() {
            described["rules"] = rules.into();
        }
        described
    }
}

impl Tallies {
    pub fn rules(&self) -> Rules {
        let Self { per_row, per_column, attackers, cover, dominating } = self;
        let mut rules = Rules::new();
        if let Some(quotas) = per_row {
            rules = rules.per_row(quotas.clone());
        }
        if let Some(quotas) = per_column {
            rules = rules.per_column(quotas.clone());
        }
        if let Some(numbers) = attackers {
            rules = rules.attackers(numbers.clone());
        }
        if let Some(numbers) = cover {
            rules = rules.cover(numbers.clone());
        }
        if *dominating {
            rules = rules.dominating(true);
        }
        rules
    }

    pub fn is_empty(&self) -> bool {
        self.json().is_empty()
    }

    fn json(&self) -> Map<String, Value> {
        let Self { per_row, per_column, attackers, cover, dominating } = self;
        let members = [
            ("per_row", per_row.as_ref().map(as_text)),
            ("per_column", per_column.as_ref().map(as_text)),
            ("attackers", attackers.as_ref().map(as_text)),
            ("cover", cover.as_ref().map(as_text)),
            ("dominating", dominating.then_some(Value::Bool(true))),
        ];
        members.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
    }
}

pub fn as_text(value: &impl ToString) -> Value {
    value.to_string().into()
}
