"""Whole mails, as players write them. The format and the verdicts are described in `scoring`."""

from collections import Counter
from pathlib import Path

import pytest

from tests.orders.scoring import scored

MAILS = Path(__file__).parent / "mails"
BOUNDS = {
    "crusades": (83, 0, 0),
    "seasons": (193, 0, 0),
    "seasons-club": (4422, 17, 6),
    "seasons-dialects": (532, 1, 0),
    "seasons-everyday": (3073, 2, 0),
    "seasons-fresh": (688, 3, 1),
    "seasons-hard": (949, 0, 0),
    "seasons-hardest": (1060, 25, 21),
    "seasons-mixed": (366, 1, 0),
    "seasons-newest": (694, 2, 1),
    "seasons-short": (1104, 1, 0),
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
