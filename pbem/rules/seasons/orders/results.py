"""A table battle's result, as the battle sheet's form asks for it."""

from typing import Annotated

from pbem.core.slots import Name, Number, Several
from pbem.rules.seasons.orders.fields import Battle, SeasonsOrder, Side


class BattleReport(SeasonsOrder, frozen=True):
    is_report = True


class BattleWinner(BattleReport, frozen=True):
    """Say who won a table battle, or that it was a draw. Name dice as the winner to have it diced."""

    battle: Battle
    winner: Annotated[str, Name("self", "power", words={"draw": "[a] (draw|tie)|drawn", "dice": "dice"})]

    standard = "{battle} winner: {winner}"
    phrasings = (
        "{battle} [result] [the] (winner|victor) [is|was|=] {winner}",
        "[the] (winner|victor) [(of|in) {battle}] [is|was|=] {winner}",
        "[[<in>] {battle}] {winner} (won|wins|win|victory|(was|were|is|are) (victorious|the winner))",
        "{battle} [was] (won by|[a] (win|victory) (for|to)) {winner}",
        "(it|the battle) went {winner} way",
        "{winner} ((won|carried) the (day|field)|prevailed|triumphed) [<in> {battle}]",
        "{winner} (won|wins) ([<in>] {battle}|the (battle|game)|it)",
        "[[the] result of] {battle} [result] [was|is|ended in|ended as] ([a] (draw|tie)|drawn|we drew)"
        " {winner=draw}",
        "((called|call) it a draw|put it down as (a draw|drawn)|honours [were] even [<in> {battle}] [a"
        " draw]) {winner=draw}",
        "drew [[<in>] {battle}] {winner=draw}",
        "[[<in>] {battle}] (it|the battle) (was|is|'s|ended in) a (draw|tie) {winner=draw}",
        "[[<in>] {battle}] {winner} (beat|defeated|thrashed|hammered|routed|crushed|trounced|walloped"
        "|stuffed) ({:power}|{:self})"
        " [fair and square|hollow] [<in> {battle}]",
        "[a] [narrow|close|clear|big|decisive|crushing] (win|victory) (for|to) {winner} [<in> {battle}]",
    )
    examples = ("battle 7 winner: Rome",)
    about = ("battle",)


class BattleLost(BattleReport, frozen=True):
    """Say how many of a side's AP were destroyed in a table battle."""

    battle: Battle
    power: Side
    ap: Annotated[int, Number(least=0)]

    standard = "{battle} {power} lost: {ap}"
    phrasings = (
        "[[<in>] {battle}] {power} <lost> [=] ({ap} [<ap>]|(none|nothing|nil) {ap=0})",
        "{power} <lost> {ap} [<ap>] <in> {battle}",
        "[(losses|casualties) [were]] {ap} <ap> [lost|destroyed] (for|by|on) {power} [side]",
        "(it|that) cost {power} {ap} [<ap>]",
        "{power} (losing {ap} [<ap>]|left {ap} [<ap>] on the field|[was|were|am|is] down {ap} [<ap>]"
        "|(was|were|am|is) {ap} [<ap>] down) [by the end]",
        "(losses|casualties) {power} {ap} [<ap>]",
        "[[<in>] {battle}] {power} (had {ap} [<ap>] destroyed|(had|took) no (losses|casualties) {ap=0})",
    )
    examples = ("battle 7 Rome lost: 64",)
    about = ("battle", "power")


class BattleBroken(BattleReport, frozen=True):
    """Give the AP left in each of a side's broken commands."""

    battle: Battle
    power: Side
    commands: Annotated[tuple[int, ...], Several(Number(), none="none")] = ()

    standard = "{battle} {power} broken: {commands,}"
    phrasings = (
        "[{battle}] {power} [had] broken [command|commands] [of|=] {commands,} [<ap>]",
        "[{battle}] {power} [had] (a|one|two|three|four) broken (command|commands) (of|with|:)"
        " {commands,} [<ap>]",
        "[{battle}] {power} broken [commands] [none|0|nil|no|nothing|n / a|-]",
        "[{battle}] {power} [had] (no broken commands|no commands broken|nothing broken|none broken)",
    )
    examples = ("battle 7 Carthage broken: 72, 90",)
    about = ("battle", "power")
