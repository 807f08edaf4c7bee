//! A fault in a kernel is caught by the spare prime, or by a second count.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::arith::faulty::Faulty;
use crate::arith::simd::Isa;
use crate::run::Monitor;
use crate::{ErrorKind, Options, Problem, Question, Size};

#[derive(Debug, Default)]
struct Outcomes {
    caught: u32,
    wrong: u32,
}

/// Counts 40 times, each with one fault at a random operation. Some faults hit an unused lane.
fn with_faults(piece: &str, board: &str, question: Question, options: &Options) -> Outcomes {
    let problem = Problem::new(piece.parse().unwrap(), board.parse().unwrap());
    let countdown: &AtomicI64 = Box::leak(Box::new(AtomicI64::new(-1)));
    let solve = || {
        let monitor = Monitor::unlimited(1);
        let mut run = monitor.run();
        run.isa = Isa::Faulty(Faulty(countdown));
        problem.plan(question, options)?.solve(run).map(|answer| answer.value)
    };
    let right = solve().unwrap();
    let operations = -1 - countdown.load(Relaxed);
    let (mut outcomes, mut random) = (Outcomes::default(), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        countdown.store(random.i64(0..operations), Relaxed);
        match solve() {
            Ok(counts) => outcomes.wrong += u32::from(counts != right),
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Mismatch, "{error}");
                outcomes.caught += 1;
            }
        }
    }
    outcomes
}

#[test]
fn the_spare_prime_catches_a_fault() {
    for (piece, board, question, method) in [
        ("king", "16", Question::Count(Size::Any), "fibonacci"),
        ("wazir", "8x9", Question::Polynomial(None), "fibonacci"),
        ("bishop", "100", Question::Count(Size::Any), "convolution"),
    ] {
        let outcomes = with_faults(piece, board, question, &Options::new().method(method));
        assert!(outcomes.wrong == 0 && outcomes.caught > 0, "{piece}: {outcomes:?}");
    }
}

/// A residue has no spare prime.
#[test]
fn verifying_catches_a_fault_in_a_residue() {
    for (piece, board, method) in [("king", "10", "fibonacci"), ("bishop", "100", "convolution")] {
        let options = Options::new().method(method).modulus("998244353".parse().unwrap());
        let outcomes = |options| with_faults(piece, board, Question::Count(Size::Any), options);
        assert!(outcomes(&options).wrong > 0, "{piece}");
        let verified = outcomes(&options.clone().verify(true));
        assert!(verified.wrong == 0 && verified.caught > 0, "{piece}: {verified:?}");
    }
}
