"""Orders for fleets."""

from typing import Annotated

from pbem.core.slots import Name, NewName, Several
from pbem.rules.seasons.orders.fields import AP, EachArmy, Fleet, Province, SeasonsOrder


class Build(SeasonsOrder, frozen=True):
    """Build a fleet on your coast, to carry so many AP."""

    ap: AP
    province: Province
    name: Annotated[str, NewName("fleet")] = ""

    standard = "build fleet for {ap} AP in {province} [as {name}]"
    phrasings = (
        "<build> [a|one|another|enough] [new] <fleet> (<capacity> & [<in>] {province} & [<as> {name}])",
        "<build> [a|an] [new] {ap} [<ap>] [capacity|[worth] of] <fleet> ([<in>] {province} & [<as> {name}])",
        "<build> [a|the] [new] fleet {name^} (<capacity> & [<in>] {province})",
        "[<in>] {province} [<we>] <build> [a] [new] <fleet> (<capacity> & [<as> {name}])",
        "(<want>|have) [a|another] [new] <fleet> (<capacity> & [built] <in> {province} & [<as> {name}])",
        "[a] {ap} <ap> [worth] [of] [new] <fleet> [[<is_to_be>] built] <in> {province} [<as> {name}]",
        "spend* {ap} [<cost>] (on|[on|to] <build>) [a] [new] <fleet> <in> {province} [<as> {name}]",
        "[a] new fleet (<capacity> & [<in>] {province} & [<as> {name}])",
        "a ([new] <fleet>|second) (<capacity> & [<is_to_be>] (built|laid down) <in> {province} & [<as>"
        " {name}])",
        "<build> {name^} a [new] fleet (<capacity> & <in> {province})",
        "[a] new fleet {name^} (<capacity> & [<in>] {province})",
    )
    examples = ("build fleet for 300 AP in Latium as Classis",)
    about = ("province",)
    adds_up = True


class Embark(SeasonsOrder, frozen=True):
    """Put an army aboard a fleet that is beached in its province."""

    army: EachArmy
    fleet: Fleet

    standard = "embark {army} on {fleet}"
    phrasings = (
        "(embark*|load* [up]|board*|stick*|pack*|put*|place*|get*) <army_here> <aboard> {fleet} [<in>"
        " {fleet@province}]",
        "(embark*|load*|board*) {army} [to|with|->] {fleet}",
        "(<army_here> (embark*|board*|load*|go*|get*|climb*|take* ship)|<army_to_be> (embarked|loaded|put))"
        " <aboard> {fleet} [<in> {fleet@province}]",
        "<army_here> (embark* [with|to|->]|board*) {fleet} [<in> {fleet@province}]",
        "{army} (aboard|onto|on|on to|on board) {fleet}",
        "{army} embark* <in> {army@province} <aboard> {fleet}",
        "(embark* [<aboard>]|board*) {fleet} with {army}",
        "{fleet} (embark*|load*|pick* up|take* (on|aboard|on board)) {army}",
        "{fleet} take* {army} (aboard|on board)",
        "load* {fleet} with {army}",
        "{army} (march*|file*|pile*|troop*) (aboard|onto|on to|on board) {fleet}",
    )
    examples = ("embark Legio I on Classis",)
    about = ("army",)


class Sail(SeasonsOrder, frozen=True):
    """Sail a fleet to a sea, or to beach in a province."""

    fleet: Annotated[str, Name("fleet", each=True)]
    to: Annotated[str, Name("province", "sea")]
    via: Annotated[tuple[str, ...], Several(Name("sea"))] = ()

    standard = "sail {fleet} to {to} [via {via,}]"
    phrasings = (
        "(<sail>|<send>) <fleet_from> (<route>|for {to} [<by>])",
        "(<fleet_from> [<sail>]|{fleet} <sail> [<from>] {fleet@province}) <route>"
        " [and (beach*|land*) [there]]",
        "<fleet_from> <sail> for {to} [<by>]",
        "tell {fleet} <sail> <route>",
        "[sail*] {fleet} {to} [<by>]",
        "{fleet} (sail*|cross*) {via,} to {to}",
        "{fleet} (sail*|enter*|put* (to sea|out) <in>) {to}",
        "<sail> <route> with {fleet}",
        "<want> {fleet} [<way>] <in> {to}",
        "{fleet} (<is_to_be> (sailed|sent|moved)|(is|are) (off|bound)) (<route>|for {to})",
        "(<sail> {fleet}|{fleet} <sail>) (<by>|<to> {via,}) [and|then|and then|to] (beach*|land*)"
        " (<in>|on) {to}",
        "((beach*|land*) {fleet}|{fleet} (beach*|land*|put* in|dock*)) (<in>|on) {to} [<by>]",
    )
    examples = ("sail Classis to Sicilia via Tyrrhenian Sea",)
    about = ("fleet",)
