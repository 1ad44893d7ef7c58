"""Orders that make, change and end armies."""

from typing import Annotated

from pbem.core.slots import Name, NewName, Number
from pbem.rules.seasons.orders.fields import AP, AnyArmy, Army, EachAnyArmy, EachArmy, Province, SeasonsOrder


class Raise(SeasonsOrder, frozen=True):
    """Raise a new army in a province of yours, at one gold for each AP."""

    ap: AP
    province: Province
    name: Annotated[str, NewName("army")] = ""
    generals: Annotated[int, Number()] = 1
    nation: Annotated[str, Name("nation")] = ""

    standard = "raise {ap} AP in {province} [as {name}] [with {generals} generals] [of {nation}]"
    phrasings = (
        "<raise> (<levy> & (<in>|from|on) {province} & [<as_army> {name}] & [<generals>] & [<list>])",
        "<raise> <an_army> (<size> & <in> {province} & [<as_army> {name}] & [<generals>] & [<list>])",
        "(<recruit> [a new]|<raise> <an_army>|[a] new (army|legion)) {name^}"
        " (<strength> & [<in>] {province} & [<generals>] & [<list>])",
        "{name^} <is_to_be> (raised|recruited|formed) (<strength> & <in> {province} & [<generals>])",
        "<raise> {ap} ([<ap>] & {nation}) [troops] <in> {province} ([<as_army> {name}] & [<generals>])",
        "[<in>] {province} [<we>] <raise> ((<levy>|<an_army> <size>) & [<as_army> {name}] & [<generals>]"
        " & [<list>])",
        "(raise*|recruit*) <levy> {province} ([<as_army> {name}] & [<generals>] & [<list>])",
        "[a] (new|fresh) (army|legion)"
        " (<size> & [<in>] {province} & [<as_army> {name}] & [<generals>] & [<list>])",
        "(<want>|have) <an_army> [raised] (<size> & [raised] <in> {province} & [<as_army> {name}])",
        "(put*|place*|station*) (<an_army> <size>|{ap} [<ap>] [worth] of (new|fresh) <troops>) <in>"
        " {province}",
        "(spend*|put*) {ap} [<cost>|of it|of that] (on|into|[on|to] <raise>) (<an_army>|[new] troops)"
        " (<in> {province} & [<as> {name}] & [<generals>])",
        "<raise> <levy> [<in>] {province} {name^}",
        "[find <me>] {ap} [<ap>] (new (army|legion)|[[worth] of] (new|fresh) <troops>) <in> {province}"
        " [<as_army> {name}|(,|-) {name^}]",
        "<levy> [<is_to_be>] (raised|recruited|levied) <in> {province} [<as_army> {name}]",
    )
    examples = (
        "raise 200 AP in Latium as Legio III",
        "raise 100 AP in Gallia as Auxilia with 2 generals of Gauls",
    )
    about = ("province",)
    adds_up = True


class Reinforce(SeasonsOrder, frozen=True):
    """Add AP to an army that stands in a province of yours."""

    army: Army
    ap: AP

    standard = "reinforce {army} with {ap} AP"
    phrasings = (
        "<reinforce> [[the] (strength|size) of] <army_here> [with|by|for]"
        " (<more_ap>|{ap} <gold> ['s] [worth] [of <troops>])",
        "(top*|beef*|build*|bump*|bulk*|bring*) {army} up (with|by) <more_ap>",
        "{army} (could (do with|use)|[can|is to|are to] have) <more_ap>",
        "{army} (needs|need) ((another|an extra) {ap} [<ap>]|{ap} more [<ap>])",
        "(add*|+|reinforce*) <more_ap> (to|into|onto|on to|for|->) <army_here>",
        "+ {ap} [<ap>] {army}",
        "(add* to|(reinforcements|reinforcement) [for|to]) {army} <more_ap>",
        "<raise> <more_ap> (for|into|to [reinforce|join]|and add (it|them) to) <army_here>",
        "(put*|spend*|invest*) (<more_ap>|{ap} <gold>) (into|in|on|[on|to] <reinforce>) <army_here>",
        "<more_ap> [<is_to_be>] (added|sent) to {army}",
        "(get*|<want>|have) <more_ap> (for|in|on) {army}",
        "(make*|build*) {army} {ap} [<ap>] (bigger|stronger|larger)",
        "(give*|send*) [an extra|another] {ap} [more|extra] <ap> [of reinforcements] to <army_here>",
        "give* {army} [an extra|another] {ap} [more|extra] <ap>",
        "{ap} [more|extra] <ap> [more] [of] [reinforcements] (to [reinforce]|for|into) {army}",
        "(stick*|bung*|chuck*|throw*|pump*|pour*|tack*) <more_ap> (on|onto|into|in|at) {army}",
        "(buy*|get*) [for] {army} <more_ap>",
        "<army_here> (+|plus|add*|get*|receive*|gain*|recruit*|take* on|reinforce* [with|by]|reinforcements)"
        " <more_ap>",
        "<army_to_be> (reinforced|strengthened|increased|boosted|topped up|beefed up) (with|by) <more_ap>",
    )
    examples = ("reinforce Legio I with 50 AP",)
    about = ("army",)
    adds_up = True


class Split(SeasonsOrder, frozen=True):
    """Make a new army out of part of an old one."""

    ap: AP
    army: Army
    name: Annotated[str, NewName("army")] = ""

    standard = "split {ap} AP from {army} [as {name}]"
    phrasings = (
        "<split> ([a|an] {ap} [<ap>] [army|force|detachment]|<an_army> of {ap} [<ap>]) [off|away]"
        " (<from>|of|off [of]) <army_here> [off] [<to_form> {name}|(into|as|to form) a new army]",
        "<split> <an_army> <as> {name} ((of|with) {ap} [<ap>] & <from> {army})",
        "<split> {ap} [<ap>] <to_form> {name} <from> {army}",
        "<split> {name^} [of|with] {ap} <ap> <from> {army}",
        "(take*|pull*) {ap} [<ap>] (<from>|off|of) {army} <to_form> {name}",
        "(form*|create*) ([<an_army>] {name^}|<an_army> <as> {name}) (with|from|using|by splitting [off])"
        " {ap} [<ap>] (<from>|of) {army}",
        "{army} <split> {ap} [<ap>] [off] [<to_form> {name}]",
        "split* {army} [by|with] {ap} [<ap>] [off] (<to_form> {name}|to <an_army> ({name^}|<as> {name}))",
        "<split> <from> {army} {ap} [<ap>] [<to_form> {name}]",
        "<from> {army} <split> {ap} [<ap>] [<to_form> {name}]",
    )
    examples = ("split 100 AP from Legio I as Vanguard",)
    about = ("army",)
    adds_up = True


class Merge(SeasonsOrder, frozen=True):
    """Join the first army to the second, now or once they have marched to the same place."""

    army: EachAnyArmy
    into: AnyArmy

    standard = "merge {army} into {into}"
    phrasings = (
        "<merge> {army} [back|up] (into|in to|onto|with|to|in with|->) {into} [<in> {:province}]"
        " [<on_arrival>]",
        "{army} (merge*|combine*|amalgamate*|unite*|fold*|link* up|attach*) [back] (into|in to|with|to)"
        " {into}",
        "{army} (join* [up|forces] [with]|rejoin*|serve* (with|under)|become* part of|into) {into}",
        "[<on_arrival>] <army_to_be> (merged|absorbed|folded|combined|attached|amalgamated) (into|with|to"
        "|by) {into}",
        "{into} (absorb*|take* in) {army}",
    )
    examples = ("merge Legio III into Legio I",)
    about = ("army",)

    def checked(self) -> "Merge":
        if self.army == self.into:
            raise ValueError(
                f"{self.army} cannot join itself. Write it like this: merge ___ into {self.into}"
            )
        return self


class Detach(SeasonsOrder, frozen=True):
    """Free an allied contingent from the army that it serves with."""

    army: EachArmy

    standard = "detach {army}"
    phrasings = (
        "(detach*|unmerge*|separate*) {army} [contingent] [<from> {:army}]",
        "(release*|free*|split* [off]) {army} [off] <from> {:army}",
        "{army} (detach*|separate*|<is_to_be> detached) [<from> {:army}]",
        "{army} (leave*|part* (company with|from)|split* [off] from) {:army}",
        "{army} go* (its|their) own way",
        "{army} stop* serving with {:army}",
        "cut* {army} loose [as (its|their) own (army|command)]",
        "(make* {army}|{army} (be|become*|(should|can|will|is to|are to) be))"
        " ((its|their) own|(a|an) (separate|independent)) (army|command)",
    )
    examples = ("detach Gauls",)
    about = ("army",)


class Disband(SeasonsOrder, frozen=True):
    """Send home an army, or some of its AP. There is no refund."""

    army: EachArmy
    ap: Annotated[int | None, Number()] = None

    standard = "disband [{ap} AP from] {army}"
    phrasings = (
        "<disband> [all [of]|the (whole|lot) of] <army_here> [entirely|completely|altogether]",
        "(pay* {army} off|stand* {army} down|lay* {army} off)",
        "{ap} <ap> (<from>|of) {army} <is_to_be> (disbanded|dismissed|paid off|sent home|let go)",
        "(<disband>|cut*|remove*|trim*|knock*|shave*|lop*) {ap} [<ap>] [worth] (<from>|of|off|in)"
        " <army_here>",
        "<disband> (from {army}|{army} by) {ap} <ap>",
        "<disband> ({ap} of {army} <ap>|{ap} <ap> {army})",
        "take* {ap} <ap> off {army}",
        "let* {ap} <ap> (of|from) {army} go",
        "(reduce*|cut*|shrink*|decrease*) {army} by {ap} [<ap>]",
        "<army_here> (disband*|stand* down)",
        "<army_to_be> (disbanded|dismissed|dissolved|stood down|paid off)",
        "{army} disband* {ap} [<ap>]",
    )
    examples = ("disband Legio I", "disband 50 AP from Legio I")
    about = ("army",)
    adds_up = True
