"""Resolving a run in memory: from the campaign and its inbox to the events and the new position."""

from collections.abc import Sequence

from msgspec import Struct

from pbem.core.dice import Roll, seed_for, sign
from pbem.core.ruleset import Terms, Wait
from pbem.core.settings import OVER
from pbem.reports.documents import Correction, Proclamation
from pbem.umpire.inbox.collect import Inbox
from pbem.umpire.outbox.delayed_letters import delayed_letters
from pbem.umpire.store.campaign import Campaign
from pbem.umpire.store.edits import Edits
from pbem.umpire.store.runs import DelayedLetter, Flags
from pbem.umpire.turn.corrected_dice import take_for
from pbem.umpire.turn.missed_turns import computer_plays, count_misses, with_misses
from pbem.umpire.turn.new_workbook import new_book, patched_workbook, with_formula_results
from pbem.umpire.turn.play import Played, dice_for, live_orders, play, play_end
from pbem.umpire.turn.readiness import Readiness
from pbem.workbook import PatchResult


class TurnResult(Struct, frozen=True, kw_only=True):
    """All that came of a run, before any of it is hidden from anyone."""

    before: Campaign
    after: Campaign
    workbook: PatchResult
    flags: Flags
    inbox: Inbox
    played: Played
    terms: Terms
    missing: list[str]
    edits: Edits
    take: int
    rolls: list[tuple[str, Sequence[Roll]]]
    """The seed and rolls of each of the turn's runs, this one last."""
    correction: Correction | None
    proclamations: list[Proclamation]
    delayed: list[DelayedLetter]
    waits: list[Wait]
    """The table battles and the rulings that the run has left waiting."""

    @property
    def turn(self) -> int:
        return self.before.settings.turn

    @property
    def turn_over(self) -> bool:
        return self.after.over or self.after.settings.turn != self.turn

    @property
    def next_take(self) -> int:
        return 1 if self.turn_over else self.take

    @property
    def readers(self) -> list[str]:
        """A power that is out hears of its own fall, and of the campaign's end."""
        out = {power.name for power in self.before.powers if power.out}
        told = {power for event in self.played.events for power in event.concerns}
        return [
            name
            for name, power in self.after.correspondents.items()
            if not power.computer and (name not in out or name in told or self.after.over)
        ]


def resolve(campaign: Campaign, inbox: Inbox, readiness: Readiness, flags: Flags) -> TurnResult:
    """The end of a campaign plays no order, but still publishes what the players have announced.

    Raises Refused if the umpire's own work is in the way of what must be written.
    """
    rules, settings, key = campaign.rules, campaign.settings, campaign.dice_key
    proclamations, inbox = _proclamations(inbox), Inbox() if flags.end else inbox
    take, correction = take_for(campaign, inbox)
    seed, earlier = seed_for(key, settings.turn, take), [run.record for run in campaign.this_turn]
    if flags.end:
        terms, missed, played = Terms(), {}, play_end(rules, campaign.state)
    else:
        missed = count_misses(campaign, readiness.missing)
        terms = Terms(
            dice=flags.dice or readiness.results_are_diced,
            computer=computer_plays(campaign, missed),
            carry=tuple(wait.battle for wait in readiness.to_carry(flags)),
        )
        secret = sign(key, f"computer, turn {settings.turn} {settings.stage}")
        dice = dice_for(campaign.book, seed, [roll for record in earlier for roll in record.rolls])
        played = play(rules, campaign.state, dice, terms, live_orders(rules, inbox.all_orders, terms, secret))
    # Letters are no part of the game that `verify` plays again, so their rolls are not the run's.
    couriers = dice_for(campaign.book, seed, ())
    delayed = delayed_letters(campaign, inbox, couriers)
    over = played.book.settings.stage == OVER
    waits = [] if over else [w for w in rules.awaiting(played.state, played.kept) if w.kind != "orders"]
    book = with_misses(new_book(campaign, played, waits), inbox, missed)
    patch = patched_workbook(campaign, book)
    book, played = with_formula_results(campaign, patch, book, played)
    return TurnResult(
        workbook=patch,
        before=campaign,
        after=campaign.with_position(book, played.state),
        flags=flags,
        inbox=inbox,
        played=played,
        terms=terms,
        missing=list(missed),
        edits=Edits(rules, campaign.last_run, campaign.state),
        take=take,
        rolls=[
            *((record.seed, record.rolls) for record in earlier),
            (seed, [*played.rolls, *couriers.rolls]),
        ],
        correction=correction,
        proclamations=proclamations,
        delayed=delayed,
        waits=waits,
    )


def _proclamations(inbox: Inbox) -> list[Proclamation]:
    """Rumours are sorted by their words, so that their order gives no author away."""
    letters = [
        (power, letter)
        for power, power_mail in inbox.by_power.items()
        for letter in power_mail.reading.letters
    ]
    rumours = sorted({letter.text for _, letter in letters if letter.kind == "rumour"})
    signed = [Proclamation(power, letter.text) for power, letter in letters if letter.kind == "announce"]
    return signed + [Proclamation(None, text) for text in rumours]
