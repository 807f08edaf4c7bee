//! Tries every arrangement.
//!
//! **Idea.** Put nothing, or a piece of each kind, on each open cell, and judge the finished board
//! by the definition of an attack. It shares no reasoning with the other methods.
//!
//! **Limits.** Any problem with at most about 30 open cells. **Cost.** `(kinds + 1)^cells` boards.

use dashu_int::UBig;

use super::{Job, Task};
use crate::error::Result;
use crate::problem::Problem;
use crate::problem::board::Cell;
use crate::problem::grid::Grid;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

/// For each cell, the kind of piece on it.
pub type Arrangement = [Option<u8>];

pub fn plan<'a>(task: &'a Task, _: &Budget) -> Option<Job<'a>> {
    let grid = (task.problem.board.area() <= 1024.0).then(|| Grid::new(&task.problem))?;
    let boards = (task.problem.pieces.kinds.len() as f64 + 1.0)
        .powi(grid.cells_of(Cell::Open).count() as i32);
    let cost = Cost { seconds: boards * (1e-7 + 3e-9 * grid.cells.len() as f64), bytes: 1e3 };
    Job::new(Some(cost).filter(|_| boards < 1e18)?, move |run| {
        let mut counts: Vec<u64> = Vec::new();
        for_each_placement(&task.problem, &grid, run, |board| {
            if (0..board.len()).all(|cell| board[cell] == board[grid.image(cell, task.symmetry)]) {
                let size = board.iter().flatten().count();
                counts.resize(counts.len().max(size + 1), 0);
                counts[size] += 1;
            }
        })?;
        Ok(task.sizes.select(0, counts.into_iter().map(UBig::from).collect()))
    })
}

pub fn for_each_placement(
    problem: &Problem,
    grid: &Grid,
    run: Run,
    mut visit: impl FnMut(&Arrangement),
) -> Result<()> {
    let open: Vec<usize> = grid.cells_of(Cell::Open).collect();
    let choices = problem.pieces.kinds.len() as u64 + 1;
    let boards = choices.pow(open.len() as u32);
    let mut board: Vec<Option<u8>> =
        grid.cells.iter().map(|&cell| (cell == Cell::Given).then_some(0)).collect();
    for number in 0..boards {
        let mut digits = number;
        for &cell in &open {
            board[cell] = ((digits % choices) as u8).checked_sub(1);
            digits /= choices;
        }
        if is_placement(problem, grid, &board) {
            visit(&board);
        }
        run.step(number, boards)?;
    }
    Ok(())
}

/// Whether the arrangement is one that the problem counts, whatever its size.
pub fn is_placement(problem: &Problem, grid: &Grid, board: &Arrangement) -> bool {
    let kinds = &problem.pieces.kinds;
    let has_its_number = |kind: usize| {
        kinds[kind].number
            == Some(board.iter().filter(|&&piece| piece == Some(kind as u8)).count() as u64)
    };
    let has_room = |cell: usize| {
        let mut fuller = board.to_vec();
        fuller[cell].replace(0).is_none() && is_peaceful(problem, grid, &fuller)
    };
    (kinds.len() == 1 || (0..kinds.len()).all(has_its_number))
        && is_peaceful(problem, grid, board)
        && !(problem.maximal && grid.cells_of(Cell::Open).any(has_room))
}

fn is_peaceful(problem: &Problem, grid: &Grid, board: &Arrangement) -> bool {
    let mut pieces =
        board.iter().enumerate().filter_map(|(cell, &kind)| Some((cell, usize::from(kind?))));
    pieces.all(|(cell, kind)| {
        let attacks = problem.pieces.kinds[kind].piece.attacks();
        !attacks.iter().any(|&attack| grid.hits(cell, attack, |other| board[other].is_some()))
    })
}
