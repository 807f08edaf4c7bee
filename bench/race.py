"""Runs the programs one after another, and stops at the first answers that differ."""

import sys
from itertools import count

from cases import Case, Commands, Program
from measure import Outcome, Timing, run_best

Row = dict[Program, Outcome]
Curve = list[tuple[int, float]]


class Race:
    def __init__(self, commands: Commands, repeat_seconds: float) -> None:
        self.commands = commands
        self.repeat_seconds = repeat_seconds
        self.results: dict[Case, Row] = {}

    def outcome(self, program: Program, case: Case) -> Outcome | None:
        """Measured once, so the table and the plot show the same figure."""
        row = self.results.setdefault(case, {})
        command = self.commands.of(program, case)
        if command and program not in row:
            print(f"{case}: {program.value}", end=": ", file=sys.stderr, flush=True)
            outcome = row[program] = run_best(command, self.commands.limit, self.repeat_seconds)
            shown = f"{outcome.seconds:.3f} s" if isinstance(outcome, Timing) else outcome.value
            print(shown, file=sys.stderr)
            check_agreement(case, row)
        return row.get(program)

    def row(self, case: Case) -> Row:
        return {program: outcome for program in Program if (outcome := self.outcome(program, case))}

    def kings_curve(self, program: Program, largest: int | None) -> Curve:
        """The time for the kings total on even boards, until it passes the limit."""
        curve: Curve = []
        for n in count(4, 2):
            # The next run would only wait for the limit, even if the growth slowed by a fifth.
            is_doomed = len(curve) > 1 and (
                0.8 * curve[-1][1] ** 2 / curve[-2][1] > self.commands.limit
            )
            if is_doomed or (largest is not None and n > largest):
                break
            outcome = self.outcome(program, Case("kings", n, "total"))
            if not isinstance(outcome, Timing):
                break
            curve.append((n, outcome.seconds))
        return curve


def check_agreement(case: Case, row: Row) -> None:
    answers = {program: run.answer for program, run in row.items() if isinstance(run, Timing)}
    if len(set(answers.values())) > 1:
        lines = (f"  {program.value}: {answer[:200]!r}" for program, answer in answers.items())
        sys.exit("\n".join([f"the answers differ for {case}:", *lines]))
