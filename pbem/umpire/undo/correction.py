"""Withdrawing a run whose reports have gone out: the players are told, and a second seed is committed to."""

import msgspec
from msgspec import structs

from pbem.core.dice import commitment_to, seed_for
from pbem.core.settings import FORMAT
from pbem.reports.documents import DiceAccount, Note
from pbem.umpire.outbox.outbox import Outbox
from pbem.umpire.outbox.unsent import kind_of
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.folder import free_name
from pbem.umpire.store.mail_state import Withdrawal
from pbem.umpire.store.runs import Run, runs_within
from pbem.umpire.store.transaction import Transaction
from pbem.umpire.turn.corrected_dice import orders_played


def withdraw_reports(outbox: Outbox, run: Run, reason: str) -> None:
    campaign, record = outbox.campaign, run.record
    withdrawal = _note_withdrawal(outbox.transaction, campaign, run, reason)
    second = commitment_to(seed_for(campaign.dice_key, record.turn, withdrawal.next_take))
    dice = DiceAccount(
        turn=record.turn, commitment=commitment_to(record.seed), next_turn=record.turn, next_commitment=second
    )
    proof = msgspec.json.encode({"format": FORMAT, "campaign": campaign.settings.name, "dice": dice})
    for name in (name for name in record.reports if name in outbox.powers):
        note = Note(kind="withdrawn", heading=outbox.heading(name), text=reason, commitment=second)
        outbox.add(name, "withdrawn", structs.replace(outbox.renderer.note(note), json=proof))
    _mark_as_void(outbox.transaction, run)


def _mark_as_void(transaction: Transaction, run: Run) -> None:
    """The run's reports in `sent` give up their names to those that will replace them."""
    for file in (transaction.folder.sent / name for name in run.record.posted):
        if kind_of(file) in ("report", "summary") and file.is_file():
            transaction.move(file, free_name(file.with_stem(f"{file.stem}-void"), transaction.taken))


def extend_withdrawal(transaction: Transaction, campaign: Campaign, run: Run) -> None:
    """Once a later run of the turn is withdrawn its seed is public, however this one is taken back."""
    turn, step = run.record.turn, _step_of(campaign, run)
    public = [w for w in campaign.mail_state.withdrawals if (w.turn, w.take) == (turn, run.record.take)]
    if public and all(withdrawal.step > step for withdrawal in public):
        _note_withdrawal(transaction, campaign, run, public[-1].reason)


def _note_withdrawal(transaction: Transaction, campaign: Campaign, run: Run, reason: str) -> Withdrawal:
    record, withdrawals = run.record, campaign.mail_state.withdrawals
    withdrawal = Withdrawal(
        turn=record.turn,
        step=_step_of(campaign, run),
        reason=reason,
        orders=orders_played(campaign.rules, record),
        take=record.take,
        next_take=max([record.take + 1, *(w.next_take for w in withdrawals if w.turn == record.turn)]),
    )
    transaction.remember(withdrawals=(*withdrawals, withdrawal))
    return withdrawal


def _step_of(campaign: Campaign, last: Run) -> int:
    return len(runs_within(campaign.runs[:-1], last.record.turn))
