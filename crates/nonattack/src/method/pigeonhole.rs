//! Sizes so small or so large that the board's shape does not matter.
//!
//! **Idea.** No piece attacks itself, so there is one placement of no pieces and one for each cell.
//! There is none with more pieces than cells, or than lines that a rider sweeps from end to end.
//!
//! **Limits.** A board of open cells, of any size. **Cost.** None.

use dashu_int::UBig;

use super::counts::{Counts, Sizes};
use super::{Job, Task};
use crate::problem::piece::{Attack, Gait, UNLIMITED};
use crate::run::budget::{Budget, Cost};

pub fn plan<'a>(task: &'a Task, _: &Budget) -> Option<Job<'a>> {
    let Sizes::Range { low, high } = task.sizes else { return None };
    let problem = task.whole().filter(|problem| problem.is_plain())?;
    let (rows, columns) = (u128::from(problem.board.rows()), u128::from(problem.board.columns()));
    let lines = |attack: &Attack| match (attack.gait, attack.range, attack.step) {
        (Gait::Direct, UNLIMITED, (0, 1)) => rows,
        (Gait::Direct, UNLIMITED, (1, 0)) => columns,
        (Gait::Direct, UNLIMITED, (1, 1 | -1)) => rows + columns,
        _ => u128::MAX,
    };
    let most =
        problem.pieces.single()?.rule().attacks().iter().map(lines).fold(rows * columns, u128::min);
    let counts = if u128::from(low) > most {
        Counts::default()
    } else if high <= 1 && most > 0 {
        task.sizes.select(0, vec![UBig::ONE, UBig::from(rows * columns)])
    } else {
        return None;
    };
    Job::new(Cost::default(), move |_| Ok(counts.clone()))
}
