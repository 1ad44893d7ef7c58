"""Orders that keep an army still or move it."""

from pbem.rules.seasons.orders.fields import EachAnyArmy, EachArmy, Province, Provinces, SeasonsOrder


class Hold(SeasonsOrder, frozen=True):
    """Keep an army where it is, and end any march that it was on."""

    army: EachArmy

    standard = "hold {army}"
    phrasings = (
        "(hold* [with]|halt*|stop*) {army} [<in_place>]",
        "tell {army} <stay> [<in_place>]",
        "(keep*|leave*|rest*) {army} <in_place>",
        "(hold*|stand*|stay*) (position|fast|firm|put) [with] {army}",
        "<army_here> [both|all|=|->] (<stay> [<in_place>]|h|as is|no (move|movement|orders|change))",
        "{army} (have*|take*|get*) (a (rest|breather|break|holiday)|the (summer|season|turn) off)",
        "{army} ((is|are) (going nowhere|fine <in_place>)|((is|are) not|isn't|aren't) (moving|going"
        " anywhere))",
        "{army} (doesn't|don't|won't|(does|do|will|shall) not) (move|budge)",
        "{army} put* (its|their) feet up [<in_place>]",
        "no (move|movement|orders|change) for {army}",
        "{army} (stand* guard|keep* (watch|an eye on things)) (<in>|over) {army@province}",
        "{army} (hold*|defend*|garrison*|guard*|protect*) {army@province}",
        "{army} <stay> (and|to) (defend*|garrison*|guard*|protect*) {army@province}",
        "(hold*|defend*|garrison*|guard*) {army@province} with {army}",
    )
    examples = ("hold Legio I",)
    topic = "march"
    about = ("army",)


class Move(SeasonsOrder, frozen=True):
    """March an army to a province, by way of others if you name them."""

    army: EachArmy
    to: Province
    via: Provinces = ()

    standard = "move {army} to {to} [via {via,}]"
    phrasings = (
        "[off|forward|away] (<march>|<send>) [both] <army_from> <route>",
        "{army} (pay* {to} a visit|pay* a visit to {to}|visit* {to}|<is_to_be> (needed|wanted) <in> {to})",
        "{army} spend* the (spring|summer|autumn|winter|season|turn) <in> {to}",
        "(move*|march*|mv) {army} [in|at] {to} [<by>]",
        "(<march>|<send>) <route> [with|using] {army}",
        "[off|on|onward|onwards|forward] to {to} (with|:) {army}",
        "<army_from> (cross*|traverse*) {via,} (to|into) {to}",
        "<army_from> ((head*|make*|march*|set* (off|out)|leave*|depart*) for|(go*|move*|march*) in) {to}"
        " [<by>]",
        "{army} leave* {army@province} (for {to} [<by>]|and <march> <route>)",
        "tell {army} <march> <route>",
        "(concentrate*|gather*|mass*|assemble*) {army} <in> {to}",
        "{army} (concentrate*|gather*|mass*|assemble*|converge*|rendezvous|meet* [up]) (<in>|on) {to}",
        "{army} (conquer|conquers) {to}",
        "{army} go* [and|to] (<invade>|conquer|seize|capture|have a (look|go|crack) at|visit) {to}",
        "<want> {army} [<way>] <in> {to}",
        "{army} (is|are) off to {to}",
        "off to {to} with {army}",
        "{army} <march> <from> {army@province} <route>",
        "<army_from> [[=] <march>] <route>",
        "<army_from> (move*|march*|go|[<march> [<by>] (to|and)] <invade>) {to} [<by>]",
        "<invade> {to} ((with|using) {army} & [<by>])",
        "(<march>|<send>) <army_from> to <invade> {to} [<by>]",
        "<army_here> [=] {to} [<by>]",
        "(<army_from> <is_to_be>|<army_to_be>) (moved|sent|marched|ordered|dispatched|redeployed|off)"
        " <route>",
    )
    examples = ("move Legio I to Gallia", "move Legio I to Gallia via Etruria, Liguria")
    topic = "march"
    about = ("army",)


class Retreat(SeasonsOrder, frozen=True):
    """Say where an army is to go if it is beaten this turn, best first."""

    army: EachAnyArmy
    to: Provinces

    standard = "retreat {army} to {to}"
    phrasings = (
        "(retreat* [order|orders] {army}|{army} <retreat>) [<to>|on] {to} [second] [<if_beaten>]",
        "<if_beaten> (retreat* {army}|{army} (<retreat>|<give_way>)) <to> {to}",
        "{army} (<give_way> <to> {to} <if_beaten>|<if_beaten> (<retreat>|<give_way>) <to> {to})",
        "if {army} (is beaten|is defeated|loses|are beaten|lose) [it|they] [should|will|is to]"
        " (<retreat>|<give_way>) <to> {to}",
        "[set*] [the] <line_of_retreat> (for|of) {army} [is|as] [<to>] {to}",
        "[set*] {army} <line_of_retreat> [is|as] [<to>] {to}",
        "fall* back {army} <to> {to}",
    )
    examples = ("retreat Legio I to Etruria, Latium",)
    about = ("army",)
