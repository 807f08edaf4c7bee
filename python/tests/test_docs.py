"""The examples in the manual and the docstrings print what they show."""

import doctest
import re
from pathlib import Path

import pytest

import nonattack as na

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def run_examples(name, text):
    test = doctest.DocTestParser().get_doctest(text, dict(vars(na)), name, name, 0)
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)


def test_the_manual():
    # Otherwise a closing fence would be read as output.
    text = re.sub(r"(?m)^```.*$", "", MANUAL.read_text(encoding="utf-8"))
    failed, attempted = run_examples(MANUAL.name, text)
    assert failed == 0 < attempted


@pytest.mark.parametrize("name", ["nonattack", *filter(str.islower, na.__all__)])
def test_a_docstring(name):
    failed, attempted = run_examples(name, getattr(na, name, na).__doc__)
    assert failed == 0 < attempted
