//! How large a problem's model would be, without building it.

use super::Problem;
use super::axis::Axis;
use super::board::{Cell, Layout};
use super::grid::Grid;
use super::piece::{Attack, Gait};
use super::pieces::Kind;
use super::rule::{Rule, peace};
use crate::model::LARGEST_CLIQUE;
use crate::model::numbers::Numbers;

/// The largest model that is built.
pub const MOST_WORDS: f64 = 1.2e7;
/// A model, with the copies that are made of it while it is built and its methods are planned.
pub const BYTES_A_WORD: f64 = 18.0;

const ITEM_WORDS: f64 = 8.0;
const CONDITION_WORDS: f64 = 30.0;
/// A cell that takes no piece is only spelled out, and passed over by rays.
const CELL_WORDS: f64 = 0.3;
const RAY_STEP_WORDS: f64 = 0.02;
/// Among walls, rays are measured from about this many cells.
const SAMPLED_CELLS: usize = 61;

/// One attack, from a typical cell.
struct Ray {
    gait: Gait,
    is_pairwise: bool,
    steps: f64,
    targets: f64,
    /// How many cells the path to a target has.
    path: f64,
}

impl Problem {
    pub(crate) fn model_words(&self) -> f64 {
        let (room, kinds) = (self.board.room() as f64, self.pieces.placed().len() as f64);
        let is_maximal = self.rules.contains(&Rule::Maximal);
        let (placed, bystanders) = self.pieces.kinds.split_at(self.pieces.placed().len());
        let (mut rays, bystanders_rays) =
            (self.typical_rays(placed), self.typical_rays(bystanders));
        let (mut each, mut each_given) = (0.0, 0.0);
        if !Rule::allow_attacks(&self.rules) {
            each += peace_words(&rays, is_maximal);
            each_given += peace_words(&bystanders_rays, is_maximal);
        }
        rays.extend(bystanders_rays);
        for rule in &self.rules {
            let (words, mentions) = self.rule_words(rule, &rays);
            // Rays round a wrap pass the same cells many times.
            let mentions = mentions.min(room);
            // Each ban is copied into the gap of every cell that it mentions.
            each += if is_maximal {
                words * (1.0 + mentions) + CONDITION_WORDS * mentions
            } else {
                words
            };
        }
        let given = self.board.givens.standing.len() as f64;
        (room * (each + ITEM_WORDS) + given * each_given) * kinds + self.board.area() * CELL_WORDS
    }

    /// The words for each item, and how many items one of the rule's bans mentions.
    fn rule_words(&self, rule: &Rule, rays: &[Ray]) -> (f64, f64) {
        let kinds = self.pieces.placed().len() as f64;
        let quota = |cells: f64, greatest: u64| {
            let is_clique = greatest == 1 && cells * kinds <= LARGEST_CLIQUE as f64;
            (if is_clique { cells * kinds } else { 1.0 } + CONDITION_WORDS / cells.max(1.0), cells)
        };
        let targets: f64 = rays.iter().map(|ray| ray.targets).sum();
        match rule {
            Rule::Rows(quotas) => quota(self.side(Axis::Across) as f64, quotas.tightest()),
            Rule::Columns(quotas) => quota(self.side(Axis::Down) as f64, quotas.tightest()),
            Rule::Regions(regions, numbers) => {
                quota(regions.largest() as f64, numbers.greatest().unwrap_or(0))
            }
            Rule::Clues(_) => (CONDITION_WORDS, 4.0),
            Rule::Attackers(numbers) if numbers.is_any() => (0.0, 0.0),
            Rule::Attackers(numbers) | Rule::Cover(numbers) => {
                (self.tally_words(numbers, rays), targets)
            }
            Rule::Maximal => (CONDITION_WORDS, 0.0),
        }
    }

    /// For a count of attackers.
    fn tally_words(&self, numbers: &Numbers, rays: &[Ray]) -> f64 {
        let is_by_rays = self.pieces.single().is_some_and(|piece| {
            piece.is_pairwise()
                && (numbers.is_all_or_nothing() || self.has_disjoint_rays(piece.attacks()))
        });
        let kinds = self.pieces.placed().len() as f64;
        let words = |ray: &Ray| match is_by_rays {
            true if numbers.is_all_or_nothing() => ray.targets,
            true => ray.targets + 2.0 * CONDITION_WORDS,
            false => ray.targets * (2.0 * CONDITION_WORDS + ray.path * kinds),
        };
        CONDITION_WORDS
            + rays.iter().map(|ray| words(ray) + ray.steps * RAY_STEP_WORDS).sum::<f64>()
    }

    fn has_disjoint_rays(&self, attacks: &[Attack]) -> bool {
        let is_along = |a: &Attack, b: &Attack| {
            a.step.0 * b.step.1 == a.step.1 * b.step.0
                && a.step.0 * b.step.0 + a.step.1 * b.step.1 > 0
        };
        !self.wraps(Axis::Across)
            && attacks.iter().all(|a| attacks.iter().all(|b| a == b || !is_along(a, b)))
    }

    fn typical_rays(&self, kinds: &[Kind]) -> Vec<Ray> {
        if kinds.is_empty() {
            return Vec::new();
        }
        let has_walls =
            matches!(&self.board.layout, Layout::Map(cells) if cells.contains(&Cell::Wall));
        let walled = has_walls.then(|| Grid::new(&self.board, self.wrap)).map(|grid| {
            let stride = self.board.room() as usize / SAMPLED_CELLS + 1;
            (grid.standing_room().step_by(stride).collect::<Vec<_>>(), grid)
        });
        let mut rays = Vec::new();
        for kind in kinds {
            for &attack in kind.piece.attacks() {
                let steps = match &walled {
                    Some((origins, grid)) if attack.gait == Gait::Direct => {
                        let length = |&origin: &usize| {
                            grid.ray(origin, attack)
                                .take_while(|&cell| grid.cells[cell] != Cell::Wall)
                                .count()
                        };
                        let sum: usize = origins.iter().map(length).sum();
                        (sum as f64 / origins.len().max(1) as f64 + 1.0).min(self.mean_ray(&attack))
                    }
                    _ => self.mean_ray(&attack),
                };
                let is_pairwise = peace::is_pairwise(&self.pieces, kind, attack);
                let targets = steps.min(self.board.room() as f64);
                let legs = if attack.gait == Gait::Lame { attack.stride() - 1 } else { 1 };
                let path = targets * legs as f64;
                rays.push(Ray { gait: attack.gait, is_pairwise, steps, targets, path });
            }
        }
        rays
    }

    /// About how many cells an attack passes, if no wall ends it.
    fn mean_ray(&self, attack: &Attack) -> f64 {
        let (mut length, mut cycles) = (attack.range as f64, [1.0; 2]);
        for (axis, step) in Axis::BOTH.into_iter().zip([attack.step.0, attack.step.1]) {
            if step != 0 {
                let side = self.side(axis) as f64;
                cycles[axis as usize] = side;
                if !self.wraps(axis) {
                    length = length.min((side / step.abs() as f64 / 2.0).ceil());
                }
            }
        }
        let [down, across] = cycles;
        length.min(if down == across { down } else { down * across })
    }
}

/// The words for each item that keep the pieces from attacking.
fn peace_words(rays: &[Ray], is_maximal: bool) -> f64 {
    let words = |ray: &Ray| {
        let each = match (ray.is_pairwise, is_maximal) {
            (true, false) => 1.0,
            (true, true) => CONDITION_WORDS,
            (false, _) => CONDITION_WORDS + ray.path,
        };
        ray.targets * each + ray.steps * RAY_STEP_WORDS
    };
    let words: f64 = rays.iter().map(words).sum();
    let has_bans = rays.iter().any(|ray| ray.gait != Gait::Direct);
    if is_maximal && has_bans { words * (words.sqrt() / 4.0 + 3.0) } else { words }
}
