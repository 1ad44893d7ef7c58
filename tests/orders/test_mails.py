"""Whole mails, as players write them. The format and the verdicts are described in `scoring`."""

from collections import Counter
from pathlib import Path

import pytest

from tests.orders.scoring import scored

MAILS = Path(__file__).parent / "mails"
BOUNDS = {
    "crusades": (82, 1, 0),
    "seasons": (194, 0, 0),
    "seasons-club": (4423, 17, 5),
    "seasons-dialects": (533, 0, 0),
    "seasons-everyday": (3076, 2, 0),
    "seasons-fresh": (683, 3, 2),
    "seasons-hard": (945, 0, 0),
    "seasons-hardest": (1063, 27, 19),
    "seasons-mixed": (367, 1, 0),
    "seasons-short": (1108, 1, 0),
}
"""The fewest that may be right, and the most that may be dropped and misread."""


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(MAILS.glob("*.txt")), ids=lambda file: file.stem)
def test_mail_is_read_no_worse_than_its_bounds(file):
    results = list(scored(file))
    counts = Counter(verdict for verdict, _ in results)
    right, dropped, misread = BOUNDS[file.stem]
    assert counts["misread"] <= misread, [sample for verdict, sample in results if verdict == "misread"]
    assert counts["dropped"] <= dropped, [sample for verdict, sample in results if verdict == "dropped"]
    assert counts["right"] >= right
