//! The shard that one task of a Slurm job array is to do.

use nonattack::Shard;

use crate::failure::{Failure, Result};

/// `variable` looks up the environment.
pub fn shard(variable: impl Fn(&str) -> Option<String>) -> Result<Shard> {
    let number = |suffix: &str| {
        let name = format!("SLURM_ARRAY_TASK_{suffix}");
        variable(&name).and_then(|text| text.trim().parse::<u32>().ok()).map(u64::from).ok_or_else(|| {
            Failure::input(format!(
                "--shard slurm finds no number in {name}; run it under `sbatch --array`, or give I/N"
            ))
        })
    };
    let id = number("ID")?;
    let first = number("MIN").or_else(|_| number("COUNT").and(Ok(0)))?;
    let step = number("STEP").unwrap_or(1).max(1);
    let span = number("MAX").map(|last| last.saturating_sub(first));
    let count = match (number("COUNT"), &span) {
        (Err(_), Ok(span)) => span / step + 1,
        (count, _) => count?,
    };
    // Some releases of Slurm report a step of 1 for every array, so the ends decide where they can.
    let step = match span {
        Ok(span) if count > 1 && span / step + 1 != count => {
            span.is_multiple_of(count - 1).then_some(span / (count - 1))
        }
        _ => Some(step),
    };
    let place = id.checked_sub(first).zip(step);
    match place.filter(|&(offset, step)| step > 0 && offset.is_multiple_of(step)) {
        Some((offset, step)) => Ok(Shard::new(offset / step, count)?),
        None => Err(Failure::input(
            "--shard slurm needs evenly spaced task numbers, as in --array=0-15 or --array=1-31:2",
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: [u32; 5]) -> Option<String> {
        let names = ["ID", "MIN", "MAX", "STEP", "COUNT"];
        let lookup = |name: &str| {
            names.iter().position(|end| name.ends_with(end)).map(|index| values[index].to_string())
        };
        shard(lookup).ok().map(|shard| shard.to_string())
    }

    #[test]
    fn arrays_may_start_anywhere_and_have_a_step() {
        assert_eq!(of([3, 0, 7, 1, 8]).unwrap(), "3/8");
        assert_eq!(of([8, 1, 8, 1, 8]).unwrap(), "7/8");
        assert_eq!(of([9, 1, 10, 4, 3]).unwrap(), "2/3");
        assert_eq!(of([5, 1, 9, 1, 3]).unwrap(), "1/3");
        assert_eq!(of([4, 4, 4, 1, 1]).unwrap(), "0/1");
    }

    #[test]
    fn a_list_or_no_array_is_refused() {
        assert_eq!(of([1, 1, 8, 1, 3]), None);
        assert!(shard(|_| None).is_err());
    }
}
