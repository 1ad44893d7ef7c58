"""The sheets of `seasons`."""

from typing import Annotated, ClassVar

from pbem.core import records
from pbem.core.book import Layout
from pbem.core.kinds import POWER, PROVINCE, Choice, Many, Ref, Text, Whole, YesNo
from pbem.core.records import Aliases, Latitude, Longitude, X, Y
from pbem.core.sheets import Column, Row
from pbem.core.sides import SideName
from pbem.rules.seasons.state.settings import SeasonsSettings

MOST_GENERALS = 4
PLACE = Ref(("Provinces", "Seas"))


class SeasonsPower(records.Power, frozen=True, kw_only=True):
    """Who is playing."""

    allies: Annotated[
        tuple[str, ...], Column("Allies", Many(POWER), "Two powers are allied while each names the other.")
    ] = ()
    side: SideName = ""
    army_list: Annotated[str, Column("List", Text(), "The army list that its troops follow.")] = ""
    needs_coast: Annotated[
        bool, Column("Needs coast", YesNo(), "Yes if its list has Water Ways or naval elements.", quiet=True)
    ] = False


class SeasonsProvince(records.Province, frozen=True, kw_only=True):
    """The map: who owns what, and what borders what."""

    neighbours: Annotated[
        tuple[str, ...], Column("Neighbours", Many(PLACE), "A border listed on either side counts.")
    ] = ()
    nation: Annotated[str, Column("Nation", Text(), "Who lives there. Its owner may raise their troops.")] = (
        ""
    )
    income: Annotated[
        int | None, Column("Income", Whole(), "Gold each year. Blank means Province income.")
    ] = None
    held_since: Annotated[
        int | None,
        Column(
            "Held since", Whole(), "The turn in which it last changed hands. pbem keeps this.", quiet=True
        ),
    ] = None
    last_owner: Annotated[
        str, Column("Last owner", Text(), "Who had it before that. pbem keeps this.", quiet=True)
    ] = ""


class Sea(Row, frozen=True, kw_only=True):
    """Where fleets sail. A province is coastal if a sea lists it."""

    sheet: ClassVar[str] = "Seas"
    noun: ClassVar[str] = "sea"

    name: Annotated[str, Column("Sea", Text(), "The sea's name.")]
    neighbours: Annotated[
        tuple[str, ...], Column("Neighbours", Many(PLACE), "The seas and coastal provinces that it touches.")
    ]
    aliases: Aliases = ()
    longitude: Longitude = None
    latitude: Latitude = None
    x: X = None
    y: Y = None
    hex: Annotated[str, Column("Hex", Text(), "Where a hex map shows it, such as C4.", rare=True)] = ""


class Treasury(Row, frozen=True, kw_only=True):
    """Each power's gold and score. Change either as you see fit."""

    sheet: ClassVar[str] = "Treasuries"
    noun: ClassVar[str] = "treasury"

    power: Annotated[str, Column("Power", POWER, "Whose treasury it is.")]
    gold: Annotated[int, Column("Gold", Whole(), "Gold in hand. The Ledger records any change you make.")]
    points: Annotated[int, Column("Victory points", Whole(None), "You may add any by hand.")] = 0


class ArmyRow(Row, frozen=True, kw_only=True):
    """Every army so far. One with a Status is finished, and its row is only a record."""

    sheet: ClassVar[str] = "Armies"
    noun: ClassVar[str] = "army"
    unique: ClassVar[bool] = False
    finished: ClassVar[tuple[str, ...]] = ("destroyed", "merged", "disbanded", "removed")

    name: Annotated[str, Column("Army", Text(), "Its name, unlike those of its power's other armies.")]
    power: Annotated[str, Column("Power", POWER, "Its owner, who pays for it.")]
    location: Annotated[str, Column("Location", PLACE, "A province, or the sea that its fleet is in.")]
    ap: Annotated[int, Column("AP", Whole(), "Its size in army points.")]
    generals: Annotated[int, Column("Generals", Whole(1, MOST_GENERALS), "From 1 to 4. Blank means 1.")] = 1
    army_list: Annotated[
        str, Column("List", Text(), "The nation whose list it follows. Blank means its power's list.")
    ] = ""
    lent_to: Annotated[str, Column("Lent to", POWER, "The ally that commands it.")] = ""
    serves_with: Annotated[
        str, Column("Serves with", Text(), "The army that it follows as an allied contingent.")
    ] = ""
    aboard: Annotated[str, Column("Aboard", Text(), "The fleet that carries it.")] = ""
    came_from: Annotated[
        str, Column("Came from", PLACE, "The last place it left this season. pbem keeps this.", quiet=True)
    ] = ""
    marching_to: Annotated[
        tuple[str, ...],
        Column("Marching to", Many(PROVINCE), "The provinces that it has yet to reach, its goal last."),
    ] = ()
    retreat_to: Annotated[
        tuple[str, ...],
        Column("Retreat to", Many(PROVINCE), "Where it would rather retreat this season, best first."),
    ] = ()
    this_season: Annotated[
        str,
        Column(
            "This season",
            Choice(("fought", "retreated", "locked")),
            "Its part in a battle that is waiting, or `locked` in a carried one. pbem keeps this.",
            quiet=True,
        ),
    ] = ""
    status: Annotated[str, Column("Status", Choice(finished), "Blank while it lives.")] = ""

    @property
    def commander(self) -> str:
        return self.lent_to or self.power

    def label(self) -> str:
        return f"{self.name} ({self.power})"


class FleetRow(Row, frozen=True, kw_only=True):
    """The fleets, which carry armies and never fight."""

    sheet: ClassVar[str] = "Fleets"
    noun: ClassVar[str] = "fleet"
    unique: ClassVar[bool] = False
    finished: ClassVar[tuple[str, ...]] = ("disbanded", "removed")

    name: Annotated[str, Column("Fleet", Text(), "Its name, unlike those of its power's other fleets.")]
    power: Annotated[str, Column("Power", POWER, "Its owner.")]
    location: Annotated[str, Column("Location", PLACE, "A sea, or the province where it is beached.")]
    capacity: Annotated[int, Column("Capacity", Whole(), "The AP that it can carry.")]
    came_from: Annotated[
        str, Column("Came from", PLACE, "The last place it left this season. pbem keeps this.", quiet=True)
    ] = ""
    status: Annotated[str, Column("Status", Choice(finished), "Blank while it floats.", rare=True)] = ""

    def label(self) -> str:
        return f"{self.name} ({self.power})"


class SeasonsBattle(records.Battle, frozen=True, kw_only=True):
    """Every battle so far. Type the result of a table battle into its row."""

    attacker_ap: Annotated[int | None, Column("Attacker AP", Whole(), "The AP that the attacker fields.")] = (
        None
    )
    defender_ap: Annotated[int | None, Column("Defender AP", Whole(), "The AP that the defender fields.")] = (
        None
    )
    attacker_bonus: Annotated[
        int | None,
        Column("Attacker bonus", Whole(None), "AP that fight for it and are never lost.", rare=True),
    ] = None
    defender_bonus: Annotated[
        int | None,
        Column("Defender bonus", Whole(None), "AP that fight for it and are never lost.", rare=True),
    ] = None
    attacker_lost: Annotated[
        int | None, Column("Attacker lost", Whole(), "The attacker's AP destroyed. Type 0 for none.")
    ] = None
    defender_lost: Annotated[
        int | None, Column("Defender lost", Whole(), "The defender's AP destroyed. Type 0 for none.")
    ] = None
    attacker_broken: Annotated[
        tuple[int, ...],
        Column("Attacker broken", Many(Whole()), "The AP left in each of its broken commands: 72, 90."),
    ] = ()
    defender_broken: Annotated[
        tuple[int, ...],
        Column("Defender broken", Many(Whole()), "The AP left in each of its broken commands: 72, 90."),
    ] = ()


class Payment(Row, frozen=True, kw_only=True):
    """A row for every payment. To change a power's gold, type in Treasuries: pbem adds the row here."""

    sheet: ClassVar[str] = "Ledger"
    noun: ClassVar[str] = "payment"
    unique: ClassVar[bool] = False
    log: ClassVar[bool] = True

    turn: Annotated[int, Column("Turn", Whole(), "The turn in which it was paid.")]
    power: Annotated[str, Column("Power", Text(), "Whose gold it is.")]
    item: Annotated[str, Column("Item", Text(), "What it was for.")]
    gold: Annotated[int, Column("Gold", Whole(None), "Gold received, or with a minus sign gold spent.")]


LAYOUT = Layout(
    SeasonsSettings,
    (
        SeasonsPower,
        SeasonsProvince,
        Sea,
        Treasury,
        ArmyRow,
        FleetRow,
        SeasonsBattle,
        Payment,
        records.TypedRoll,
        records.Notice,
    ),
)
