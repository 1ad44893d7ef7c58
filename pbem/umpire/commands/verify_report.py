"""`pbem verify` of a player's report: check its dice against their seed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from pbem.core.dice import Roll, commitment_to, faces_of
from pbem.core.problems import Refused, error
from pbem.mail import attached_report
from pbem.reports.documents import DiceAccount
from pbem.umpire.store.packed_mail import packed_report

LARGEST_REPORT = 25 * 2**20


class Finding(Struct, frozen=True):
    verdict: Literal["agrees", "mismatch", "edit", "not comparable", "remark"]
    text: str


class _Report(Struct):
    dice: DiceAccount


def verify_report(report: Path, earlier: Path | None = None) -> list[Finding]:
    dice = _dice_in(report)
    if dice.seed is None:
        return [Finding("remark", "This report reveals no dice: its turn is not over. Keep it for the next.")]
    findings = [finding for account in (*dice.earlier, dice) for finding in _against_seed(account)]
    if earlier is None:
        return [
            *findings,
            Finding("remark", "Name the report before it too, to check the seed's commitment."),
        ]
    before = _dice_in(earlier)
    # A withdrawal commits to two seeds for one turn. A seed that a report reveals is no promise.
    promised = [before.next_commitment] if before.next_turn == dice.turn else []
    promised += [before.commitment] if before.turn == dice.turn and before.seed is None else []
    if not promised:
        raise Refused(error(earlier.name, f"has no commitment for turn {dice.turn}. Name the report before."))
    if commitment_to(dice.seed) in promised:
        return [*findings, Finding("agrees", f"The seed is the one that {earlier.name} committed to.")]
    message = (
        f"The seed is not the one that {earlier.name} committed to. (For a CORRECTED report, name the mail "
        "that withdrew the first.)"
    )
    return [*findings, Finding("mismatch", message)]


def _dice_in(file: Path) -> DiceAccount:
    if (packed := packed_report(file)) or file.stat().st_size <= LARGEST_REPORT:
        data = packed or file.read_bytes()
        try:
            return msgspec.json.decode(
                attached_report(data) or data.removeprefix(b"\xef\xbb\xbf"), type=_Report
            ).dice
        except (msgspec.DecodeError, UnicodeDecodeError):
            pass
    raise Refused(
        error(file.name, "is not a report. Save the whole mail, or the report.json attached to it.")
    )


def _against_seed(dice: DiceAccount) -> Iterator[Finding]:
    seed = dice.seed or ""
    wrong = list(wrong_rolls(seed, dice.rolls))
    if commitment_to(seed) != dice.commitment:
        wrong.append(f"The seed of turn {dice.turn} does not match its commitment.")
    yield from (Finding("mismatch", text) for text in wrong)
    typed = [roll for roll in dice.rolls if roll.typed is not None]
    if not wrong:
        count = len(dice.rolls) - len(typed)
        yield Finding(
            "agrees", f"Turn {dice.turn}: the seed matches its commitment and every roll ({count})."
        )
    for roll in typed:
        yield Finding(
            "remark", f'"{roll.name}" was the umpire\'s own roll, {roll.typed}: it cannot be checked.'
        )


def wrong_rolls(seed: str, rolls: Sequence[Roll]) -> Iterator[str]:
    for roll in rolls:
        true = faces_of(seed, roll.name, roll.sides) if min(roll.sides, default=0) > 0 else None
        if roll.faces != (true if roll.typed is None else ()):
            yield f'"{roll.name}" shows {list(roll.faces)}, but the seed gives {list(true or ())}.'
