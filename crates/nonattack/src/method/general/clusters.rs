//! A few pieces on a huge board, by the expansion of [`Clusters`].

use crate::engine::clusters::Clusters;
use crate::error::Error;
use crate::problem::axis::Axis;
use crate::task::counts::Sizes;
use crate::task::job::{Job, Way};
use crate::task::{Planning, Task};

pub fn plan<'a>(task: &'a Task, planning: &Planning) -> Option<Job<'a>> {
    let Sizes::Range { high, .. } = task.sizes else { return None };
    let (rectangle, figure) = (task.rectangle(), task.whole_figure());
    let sides = figure.as_ref().map_or(task.sides(), |figure| [figure.order; 2]);
    let with_margin = move |margin| match &rectangle {
        Some(rectangle) => Some(Clusters::new(rectangle, high, margin)),
        None => Clusters::on_figure(figure.as_ref()?, high, margin),
    };
    let first = with_margin(0)?;
    Axis::BOTH.into_iter().find_map(|axis| first.threshold(axis))?;
    let first = first.planned(planning)?;
    let bits = first.bits();
    let (cost, borrowed) = (first.cost() + task.answer_cost(first.size(), bits), first.engines());
    let delegate = planning.delegate;
    let mut job = Job::two_way(cost, move |way, run| {
        let second;
        let clusters = match way {
            Way::First => &first,
            Way::Second => {
                let larger =
                    with_margin(1).and_then(|more| more.planned(&Planning::new(run, delegate)));
                run.check()?;
                second = larger.ok_or_else(|| {
                    Error::too_big(
                        "too big: no method counts the boards that would check this; drop --verify",
                    )
                })?;
                &second
            }
        };
        let counts = clusters.counts(&clusters.logarithms(run)?, sides, run)?;
        Ok(task.sizes.select_signed(counts))
    });
    job.borrowed = borrowed;
    Some(job)
}
