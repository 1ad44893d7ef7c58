"""Orders that concern another power."""

from collections.abc import Hashable

from pbem.rules.seasons.orders.fields import EachArmy, EachPower, Power, SeasonsOrder, SomeGoods


class Give(SeasonsOrder, frozen=True):
    """Give gold, provinces or other holdings to another power."""

    goods: SomeGoods
    to: Power

    standard = "give {goods} to {to}"
    phrasings = (
        "<give> {goods} [over|back] (to|upon|->) [<friend>] {to} [treasury] [as [a] <tribute>]",
        "return* ({goods.gold}|{goods.provinces}) to {to}",
        "<give> [to] [<friend>] {to} [back] {goods} [as [a] <tribute>]",
        "(send*|sling*|bung*|slip*|chuck*|wire*|throw*) ({goods.gold} [over] (to|for|->) [<friend>] {to}"
        "|[to] {to} {goods.gold}) [as [a] <tribute>]",
        "[<give>|send*|make*] [a] <tribute> ((to|for) {to} & [of] {goods.gold})",
        "(hand*|make*|sign*|turn*) {goods} over to {to}",
        "({goods} <is_to_be>|(<want>|have) {goods}) (given|paid|ceded|transferred|handed [over]) to {to}",
        "({goods.gold}|{goods.provinces}) go* to {to}",
        "{to} (can|may [as well]|shall|is to) have {goods} [as [a] <tribute>]",
        "[letting] {to} (have|get*|receive*|is welcome to) {goods} [for (nothing|free)]",
        "{goods.provinces} (is|are) {to} 's [now]",
        "<give> gold to {to} {goods.gold}",
        "{goods.gold} (to|for|->|<is_to_be> sent to) {to}",
    )
    examples = ("give 100 gold to Carthage", "give Sicilia to Carthage")
    adds_up = True

    def subjects(self) -> tuple[Hashable, ...]:
        """Gold for a power is one subject and land or ships for it another; and each can go only one way."""
        things = [*self.goods.provinces, *self.goods.fleets]
        sorts = [sort for sort, given in (("gold", self.goods.gold), ("things", things)) if given]
        return (*(("give", sort, self.to) for sort in sorts), *(("give", thing) for thing in things))

    def subject(self) -> Hashable:
        return self.subjects()[0]


class Trade(SeasonsOrder, frozen=True):
    """Swap or sell. It happens only if the other power orders the same deal."""

    goods: SomeGoods
    to: Power
    price: SomeGoods

    standard = "trade {goods} to {to} for {price}"
    phrasings = (
        "<trade> {goods} ((to|with|->) {to} & (<in_return>|at|against) {price})",
        "<trade> {goods} <in_return> {price} from {to}",
        "<trade> {goods} <in_return> {to} 's {price}",
        "[the] (trade|sale) of {goods} to {to} <in_return> {price}",
        "(<trade>|deal) [with|to] {to} {goods} <in_return> {price}",
        "(give*|cede*|pay*|offer*) ({goods} to {to}|{to} {goods}) <in_return> {price}",
        "{to} (can|may) have {goods} (<in_return> {price}"
        "|if {:power} gives <me> {price} [in (exchange|return)])",
        "(<trade>|deal) (with|to) {to} <we> (give*|pay*|cede*) {goods} [and]"
        " ({:power} (give*|pay*|cede*) [<me>]|[<we>] get*) {price}",
        "{to} (get*|have|take*) {goods} [and] <we> (get*|have|take*|receive*) {price} [in (return|exchange)]",
        "<we> (get*|receive*) {price} [and] {to} (get*|receive*) {goods}",
        "([let*] {to} [can|may] have {goods}|<give> {goods} to {to}) [and] in (return|exchange)"
        " ({:power} (give*|pay*|cede*) <me>|<we> get*) {price}",
        "{to} have {goods} <in_return> {price}",
        "(my|our) {goods} for {to} 's {price}",
        "(buy*|purchase*) {price} ((from|off) {to} & (for|with|at) {goods})",
    )
    examples = ("trade Sicilia and 50 gold to Carthage for Sardinia",)
    about = ("to",)
    adds_up = True


class Ally(SeasonsOrder, frozen=True):
    """Offer an alliance, or accept one. It holds while each of you names the other."""

    power: EachPower

    standard = "ally with {power}"
    phrasings = (
        "ally* [myself|ourselves|us|itself|herself|{:self}] [with|to|->] [both] {power}",
        "[<make>] <alliance> (with|to) {power}",
        "(offer*|propose*) [to] {power} <alliance>",
        "ask* {power} for <alliance>",
        "(join* {power} in <alliance>|make* {power} (an|my|our) ally)",
        "accept* (<alliance> ([offer] (from|of)|(offered|proposed) by)"
        "|[the] offer of <alliance> (from|with)) {power}",
        "(accept*|[say*] yes to) {power}"
        " (alliance [offer|proposal]|[kind] (offer|proposal) of [an] alliance|as (an|my|our) ally)",
        "(become*|be) ((allies|allied) (with|to)|(an ally|allies) of) {power}",
        "alliance {power}",
        "{power} (has|have) (offered|proposed|suggested|asked for) [<me>] <alliance> (and|which|so)"
        " (<we> [will|gladly]|i'll|(i'm|i am) (happy|glad|pleased) to) (accept|agree|say yes) [it]",
        "take* {power} up on (his|her|their|the) offer of <alliance>",
        "(<we> and {power}|{power} and <we>)"
        " (are [now]|(will|shall|are to|have agreed to) (be|become)) (allies|allied)",
        "(<we> and {power}|{power} and <we>) (ally*|have agreed (to ally|[on|to] <alliance>))",
        "(<we> have|i've|we've) (agreed [to|on]|accepted) <alliance> with {power}",
        "put* <me> down (for <alliance>|as (allies|allied)) (with|to) {power}",
        "put* <me> down as {power} ally",
        "<want> <alliance> with {power}",
    )
    examples = ("ally with Macedon",)
    about = ("power",)


class EndAlliance(SeasonsOrder, frozen=True):
    """End an alliance, or withdraw the offer of one, before anyone moves."""

    power: EachPower

    standard = "end alliance with {power}"
    phrasings = (
        "<end> (<alliance> [with]|[the|my|our] (treaty|pact) with) {power}",
        "<end> {power} alliance",
        "consider (<alliance>|(my|our|the) (treaty|pact)) with {power} (ended|over|dissolved|torn up|void)",
        "({power} and <we>|<we> and {power}) are (no longer allies|allies no (longer|more)|finished|through)",
        "(<we> (am|are|is)|i'm|we're) no longer (allied|allies) (with|to) {power}",
        "<we> are (no longer allies|allies no (longer|more)) with {power}",
        "(break* [off] with|unally* [with|from]|stop* being (allied|allies) (with|to)) {power}",
        "[{:self}] <alliance> with {power} (end*|is (over|off|at an end)"
        "|<is_to_be> (ended|dissolved|cancelled|terminated|broken off))",
    )
    examples = ("end alliance with Macedon",)
    about = ("power",)


class Lend(SeasonsOrder, frozen=True):
    """Hand an army's command to an ally, once movement is over. You still pay for it."""

    army: EachArmy
    to: Power

    standard = "lend {army} to {to}"
    phrasings = (
        "(lend*|loan*) [out] ({army} [out] (to|->) [<friend>] {to}|[to] {to} {army})",
        "{army} (lend|loan) to {to}",
        "{to} [can|may] (borrow*|have the (loan|use) of) {army}",
        "{to} [can|may] have {army} on loan",
        "{army} (<is_to_be> (lent|loaned)|[go*] on loan) to {to}",
        "((put*|place*) {army}|{army} <is_to_be> (put|placed)) under ({to} command|[the] command of {to})",
        "(give*|hand* [over]|transfer*) [the] command of {army} [over] to {to}",
        "give* {to} [the] command of {army}",
    )
    examples = ("lend Legio II to Macedon",)
    about = ("army",)


class Recall(SeasonsOrder, frozen=True):
    """Take back an army that you have lent."""

    army: EachArmy

    standard = "recall {army}"
    phrasings = (
        "(recall*|reclaim*|(take*|call*|bring*|get*) back [(command|control) of]|resume* command of)"
        " [(the|my|our) (lent|loaned)] {army} [[back] from ({:power}|loan)]",
        "(take*|call*|get*|<want>|have) {army} back [from {:power}]",
        "bring* {army} back from {:power}",
        "<end> [the] loan of {army} [to {:power}]",
        "<army_to_be> recalled [from {:power}]",
    )
    examples = ("recall Legio II",)
    about = ("army",)
