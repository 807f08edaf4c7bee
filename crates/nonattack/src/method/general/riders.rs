//! A few riders on a huge rectangle, torus or triangle, by the lattice points of [`riders`].

use crate::engine::riders::{self, MOST_PIECES, Moves, estimate, rays};
use crate::problem::axis::Axis;
use crate::problem::geometry::Figure;
use crate::task::counts::Sizes;
use crate::task::job::Job;
use crate::task::view::WholeFigure;
use crate::task::{Planning, Task};

pub fn plan<'a>(task: &'a Task, _: &Planning) -> Option<Job<'a>> {
    let Sizes::Range { high: size @ 2..=MOST_PIECES, .. } = task.sizes else { return None };
    let triangle = task.whole_figure().filter(|view| view.figure == Figure::Triangle);
    let board = triangle.as_ref().map_or_else(|| task.rectangle(), WholeFigure::square)?;
    let (is_torus, sides) = (board.wraps(Axis::Down), task.sides());
    // The work does not shrink with the board, so a crowded one is left to others.
    if board.wraps(Axis::Across) != is_torus || board.area() < f64::from(1 << size) {
        return None;
    }
    let moves = Moves::new(rays(&board, size)?, |ray| ray.range > 1 && ray.is_whole(&board))?;
    let mut cost = estimate::flats(&moves, size);
    if !is_torus {
        cost = cost + estimate::cones(&moves, size, sides[0] == sides[1]);
    }
    Some(Job::two_way(cost, move |way, run| {
        let count = match triangle {
            Some(_) => riders::on_triangle,
            None if is_torus => riders::on_torus,
            None => riders::on_rectangle,
        };
        let counts = count(&moves, size, sides, way, run)?;
        Ok(task.sizes.select_signed(counts))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::method::general::search;
    use crate::plan::planning;
    use crate::problem::board::{Board, Wrap};
    use crate::problem::{Problem, Symmetry};
    use crate::random_cases::{for_seeds, pick, random_compound};
    use crate::run::Monitor;
    use crate::task::job::Way;
    use crate::{Options, Size};

    fn compare(problem: Problem, high: u64, way: Way) {
        let task =
            Task::new(problem.clone(), Symmetry::IDENTITY, Sizes::Range { low: 0, high }, None);
        let monitor = Monitor::unlimited(1);
        let (run, planning) = (monitor.run(), planning(None, monitor.run()));
        let searched = search::plan(&task, &planning).unwrap().run(Way::First, run).unwrap();
        let counted = plan(&task, &planning).unwrap().run(way, run).unwrap();
        assert_eq!(counted, searched, "{problem:?} {high}");
    }

    fn draw(cases: u64, size: u64, pieces: impl Fn(&mut fastrand::Rng) -> crate::Pieces) {
        for_seeds(cases, |random| {
            let rows = random.u64(size.pow(2) / 4..15);
            let columns = if random.bool() { rows.max(8) } else { random.u64(8..15) };
            let problem = Problem::new(pieces(random), Board::rectangle(rows, columns).unwrap())
                .wrap(pick(random, &[Wrap::None, Wrap::None, Wrap::Torus]));
            compare(problem, size, pick(random, &[Way::First, Way::Second]));
        });
    }

    #[test]
    fn three_of_any_compound_match_the_search() {
        draw(60, 3, |random| random_compound(random, &["R", "B", "N", "W", "DD"]));
    }

    #[test]
    fn four_and_five_match_the_search() {
        let four = ["Q", "B", "R", "WB", "RF", "DD", "R[1,1]0", "[1,2]0[2,-1]0", "R[1,2]", "K"];
        draw(20, 4, |random| pick(random, &four).parse().unwrap());
        draw(4, 5, |random| pick(random, &["B", "R", "[0,1]0[1,1]"]).parse().unwrap());
    }

    #[test]
    fn riders_on_a_triangle_match_the_search() {
        for_seeds(16, |random| {
            let three = ["Q", "B", "RF", "DD", "R3", "K"].map(|piece| (piece, 3));
            let (piece, size) = if random.u8(..4) == 0 { ("R", 4) } else { pick(random, &three) };
            let board = Board::of_figure(Figure::Triangle, random.u64(4..15)).unwrap();
            let way = pick(random, &[Way::First, Way::Second]);
            compare(Problem::new(piece.parse().unwrap(), board), size, way);
        });
    }

    /// A061994.
    #[test]
    fn four_queens_have_the_published_count() {
        let problem = Problem::new("queens".parse().unwrap(), "1001".parse().unwrap());
        let answer = problem.count(Size::Exactly(4), &Options::new().verify(true)).unwrap();
        assert_eq!(answer.value.to_string(), "41169215364595862234180");
    }

    #[test]
    fn rooks_on_the_largest_boards_match_the_binomials() {
        let board: Board = "1000000000000000000x777777777777777773".parse().unwrap();
        let rooks = Problem::new("rooks".parse().unwrap(), board);
        let count = |problem: Problem, method| {
            problem.count(Size::Exactly(4), &Options::new().method(method)).unwrap().value
        };
        let expected = count(rooks.clone(), "binomials");
        for wrap in [Wrap::None, Wrap::Torus] {
            assert_eq!(count(rooks.clone().wrap(wrap), "riders"), expected);
        }
    }
}
