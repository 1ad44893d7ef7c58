"""The sheets and settings in which a club writes its rules. Results is in `pbem.core.victory_scale`."""

from functools import cache
from typing import Annotated, Any, ClassVar, cast

from msgspec import defstruct, structs

from pbem.core.kinds import Choice, Formula, Text, YesNo
from pbem.core.settings import Settings
from pbem.core.sheets import Column, Row, fields_of
from pbem.core.victory_scale import ResultRow

START, BATTLES, END = "start", "battles", "end"
CALLED_BY = "Called by"
"""The column of Battles that names the rule which called a battle with no armies."""

When = Annotated[str, Column("When", Text(), "`start`, `battles`, `end` or a phase. Blank means start.")]
Do = Annotated[str, Column("Do", Formula(), "Its effects, one to a line or with ; between them.")]
Secret = Annotated[
    bool, Column("Secret", YesNo(), "Players are told neither its rolls nor what it changes.", rare=True)
]


class ActionRow(Row, frozen=True, kw_only=True):
    """The club's own orders."""

    sheet: ClassVar[str] = "Actions"
    noun: ClassVar[str] = "action"
    log: ClassVar[bool] = True

    name: Annotated[str, Column("Action", Text(), "Its name, in reports and in the names of its rolls.")]
    order: Annotated[
        str,
        Column("Order", Text(lines=True), "Its wording, such as `fortify {province}`, with others after ;"),
    ]
    when: When = ""
    needs: Annotated[str, Column("Needs", Formula(), "What must be true, such as `province.Owner = me`.")] = (
        ""
    )
    otherwise: Annotated[str, Column("Otherwise", Text(), "What the player is told if it is not.")] = ""
    cost: Annotated[str, Column("Cost", Formula(), "Such as `50 Gold; 2 * number Iron`.")] = ""
    limit: Annotated[str, Column("Limit", Formula(), "How many a power may give in a turn.")] = ""
    do: Do = ""
    secret: Secret = False


class StepRow(Row, frozen=True, kw_only=True):
    """What happens every turn without an order, from the top."""

    sheet: ClassVar[str] = "Steps"
    noun: ClassVar[str] = "step"
    unique: ClassVar[bool] = False
    log: ClassVar[bool] = True

    name: Annotated[str, Column("Step", Text(), "Its name, in reports and in the names of its rolls.")]
    when: When = ""
    each: Annotated[
        str, Column("Each", Text(), "`power`, `province`, `army` or any sheet. Blank means once.")
    ] = ""
    condition: Annotated[
        str, Column("If", Formula(), "What must be true of a row. Blank means every row.")
    ] = ""
    do: Do = ""
    secret: Secret = False


class OutcomeRow(Row, frozen=True, kw_only=True):
    """Dice tables, a row for each outcome. A rule uses one with `roll DICE() on NAME`."""

    sheet: ClassVar[str] = "Tables"
    noun: ClassVar[str] = "table"
    unique: ClassVar[bool] = False
    log: ClassVar[bool] = True

    name: Annotated[str, Column("Table", Text(), "The table that this row belongs to.")]
    roll: Annotated[str, Column("Roll", Formula(), "Such as `3`, `1 to 2` or `11+`.")]
    do: Do = ""


RULE_SHEETS: tuple[type[Row], ...] = (ActionRow, StepRow, OutcomeRow, ResultRow)

ORDER_OF_PLAY = Column(
    "Order of play",
    Formula(names=(("me", "Powers"),)),
    "A formula of `me`. The power with the highest has its actions done first.",
    rare=True,
    quiet=True,
)
PROGRESS = {
    "rules_done": Column(
        "Rules done", Text(), "The last When of this turn so far. pbem keeps this.", True, True
    ),
    "resume_at": Column("Resume at", Text(), "Where a rule stopped the turn. pbem keeps this.", True, True),
    "battles_called": Column(
        "Battles called", Text(), "The battles for which it stopped. pbem keeps this.", True, True
    ),
    "ending": Column(
        "Ending", YesNo(), "A rule ends the campaign after this turn. pbem keeps this.", True, True
    ),
}
"""The settings by which a turn that has stopped goes on with nothing done twice."""


def has_house_rules(settings: Settings) -> bool:
    return all(hasattr(settings, name) for name in PROGRESS)


@cache
def with_house_settings(settings: type[Settings]) -> type[Settings]:
    """A rule set's settings with ours added. Any turn may now stop for a battle."""
    stage = next(field for field in fields_of(settings) if field.name == "stage")
    stages = dict.fromkeys((*cast(Choice, stage.column.kind).options, BATTLES))
    columns = {
        "stage": structs.replace(stage.column, kind=Choice(tuple(stages))),
        "order_of_play": ORDER_OF_PLAY,
    }
    defaults = {"stage": stage.default, "ending": False}
    annotated: Any = Annotated
    fields = [
        (name, annotated[type(defaults.get(name, "")), column], defaults.get(name, ""))
        for name, column in (columns | PROGRESS).items()
    ]
    return cast(type[Settings], defstruct(settings.__name__, fields, bases=(settings,), kw_only=True))
