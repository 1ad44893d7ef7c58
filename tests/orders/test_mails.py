"""Whole mails, as players write them. The format and the verdicts are described in `scoring`."""

from collections import Counter
from pathlib import Path

import pytest

from tests.orders.scoring import scored

MAILS = Path(__file__).parent / "mails"
RIGHT = {
    "crusades": 82,
    "seasons-dialects": 500,
    "seasons-everyday": 2916,
    "seasons-hard": 839,
    "seasons-mixed": 343,
    "seasons-short": 1079,
    "seasons": 189,
}


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(MAILS.glob("*.txt")), ids=lambda file: file.stem)
def test_none_is_misread_hardly_any_dropped_and_no_fewer_right_than_before(file):
    results = list(scored(file))
    counts = Counter(verdict for verdict, _ in results)
    assert [sample for verdict, sample in results if verdict == "misread"] == []
    assert counts["dropped"] <= len(results) / 100
    assert counts["right"] >= RIGHT[file.stem]
