"""Tells a remark that may have been meant as an order, and must be asked about, from talk.

A command is asked about, and so is a clause about the player's own things, unless its shape shows that it is
talk: a pleasantry, a cheer, hearsay, news of the world outside the game, or a description or a memory.
"""

from collections.abc import Sequence
from functools import cached_property

from pbem.orders.clauses.cues import MAIL, TURN, Cue
from pbem.orders.clauses.role_tokens import Shape, Shaper
from pbem.orders.clauses.splitter import Clause
from pbem.orders.clauses.word_classes import (
    AUXILIARIES,
    DETERMINERS,
    FIRST_PERSON,
    FUNCTION_WORDS,
    LIGHT_VERBS,
    MODALS,
    PARTICLES,
    PREPOSITIONS,
    STATEMENT,
)
from pbem.orders.meaning.harmless_talk import joined
from pbem.orders.meaning.questions import values_in
from pbem.orders.suggest.unparsed import UnparsedLine

OLD_ORDERS = rf"""(same|repeat|ignore|disregard|forget|scrap|scratch|cancel|delete|as) (\w+ ){{0,3}}
    (orders?|move|(last|previous|earlier) (turn|season|time|{MAIL}))"""
_OPENING = r"""^(([,:(-]|please|also|and|then|so|now|just|ok|right|finally|meanwhile
    |maybe|perhaps|try to|oh|ps|let 's|let us|time to|going to|gonna|(can
    |could|would) (you|i|we)|(i|we|SELF)( will| shall| would| am| are)?
    |i'll|we'll|i'd|we'd|you'd better|i'm|we're|(want|like|wish|intend|need|have)s? to|hereby) )+"""
_NO_VERB = rf"""(?!({LIGHT_VERBS}|round)$)({FUNCTION_WORDS})|[A-Z]+|\w+([^e]ed|ing|[^s]s|where)|think|see|hear
    |know|feel|like|hate|wish|look|miss|remember|forgot|got|lost|won|beat|been|seen|done|heard|stuck|woke|hang
    |damn|sod|blame|mind|note|excuse|bless|worth|proud|sure|fond|bad|lucky|afraid|glad|sorry"""
"""No command starts with one of these, unless it is a verb of the rules."""
_INTENT = rf"""{MODALS}|(is|are|have|has|going|like|happy) to|let|(had|\w+'d) (better|best|like)|needs?|wants?
    |time|please|now|hereby|said yes|agreed|accepted|decided
    |(is|are|am|\w+'m|\w+'re) (?!look|get|being \w+ly)\w+ing|(?<=. )so (\w+ ){{0,4}}(it|they|them|UNIT)
    |(is|are) \w+ed (this|from|to|forthwith)|on the (march|move)"""
_DESCRIBES = rf"""{Cue.PAST}|{Cue.OTHER_TIME}|is|are|am|i'm|has|have|'s|\w+n't|never|deserves?|looks?|seems?
    |makes me|costs?|^(what|how|so much)"""
_VAGUE = r"""^(all$|(every|any|some)\w+|(me )?what(ever)?(?= you)|(me )?whatever
    |north|south|east|west|them|with|in$|\w+ to \w+$)|them$"""
_HEADING = rf"""^take NUM$|^\w+ DATE|^((my|our|the|new|\w+ of) )?([a-z]+ )?(orders|moves)(?! (the|an?
    |[A-Z]+) )|my own orders?|(find|are) my (\w+ )?orders|^(new|proper|real|fresh) (ones|set)|^form (is|\w+ed)
    |\| order|{MAIL} (\w+ )?to follow|^UNIT (as before|unchanged)$"""
_SHORTHAND = r"""^(?!onward)\w+ (->|to|:) NAME$|(?<!< )(?<!< / )\w+ -> \w+|^\w+ (ii+|i?v) \w+s$
    |^(\w+ ){0,2}(new|more|extra) \w+ (in|for|to|please)|UNIT NUM|^(the )?UNIT (to|into)|^battle NUM(?! \()
    |^POWER (can|may) have"""
_ACTS = r"(is|are|be|gets?) \w+ed (into|with|to|by)|(i|we) (want|wish|intend) to"
_DEAL = "allies|allied|alliance|treaty|pact|same"
_CARRIES_ON = r"^(, )?(and|then|where|which|who) .*(there|they|it (will|gets|is))|^which"
_HALF_DONE = r", UNIT , to|___ .*\w+|\w+ .*___|^UNIT \w+ed \w+ (NAME|NUM)( \w+)?$"


class PossibleOrders:
    """Judges the remarks of one mail."""

    def __init__(self, clauses: Sequence[Clause], shaper: Shaper) -> None:
        self._shaper, parser = shaper, shaper.parser
        self._clauses, self._lexicon, self._grammar = clauses, parser.lexicon, parser.grammar
        self._with_orders = {clause.paragraph for clause in clauses if clause.meaning}
        self._orders = tuple(order for clause in clauses for order in clause.orders)

    @cached_property
    def _ordered(self) -> set[object]:
        return set(values_in(self._orders))

    @cached_property
    def _nouns(self) -> str:
        return "|".join(sorted(self._grammar.nouns)) or "$^"

    @cached_property
    def _openers(self) -> str:
        return f"({'|'.join(sorted(self._grammar.openers)) or '$^'})s?"

    @cached_property
    def _forces(self) -> str:
        """The player's units, in words that name none: `my legions`, `everyone else`."""
        stems = [stem + "n?s?" for stem in sorted(self._lexicon.stems) if stem.isalpha()]
        kinds = sorted(self._grammar.with_club_words(self._grammar.made_kinds))
        nouns = "|".join(["armies|legions?|forces|allies|lads", *stems, *kinds])
        return rf"""(^|(my|our|the|all|both|any|each|every|other|remaining) (\w+ ){{0,3}})({nouns})|\w+er one
            |(every|any)\w+ else|^(neither|whatever)"""

    def has(self, remark: Clause) -> bool:
        """True if the remark may be meant as an order."""
        shape = remark.shape
        first = next(iter(shape.split(",")), shape)
        is_shorthand = first.has(_SHORTHAND) and not first.has(Cue.PAST, Cue.SOCIAL, _HEADING, "time")
        repeats = shape.starts(f"(please )?{OLD_ORDERS}") and not shape.has("if", Cue.KEEPS)
        if is_shorthand or repeats or shape.has(_HALF_DONE):
            return not shape.has(":$", "thanks?|hope|luck|come on|long live")
        if self._lexicon.usable("battle") and shape.has(Cue.RESULT, "NUM|results?|the battle|game .*POWER"):
            return self._reports(shape)
        if shape.has(":$") and not shape.has("UNIT|NAME|POWER"):
            return False
        if self._is_only_about_an_ally(shape):
            return True
        parts = shape.split(r"[,:(-]|so|but|and(?= \w+ (the|a|an|it|them|[A-Z]+))")
        kept = [part for part in parts if not self._is_talk(part)]
        if _is_hearsay(shape) and not (
            shape.has(r"^\w+ (the|an?|[A-Z]+)") and self._commands(parts[0], remark)
        ):
            return shape.has("UNIT|NUM|allies|alliance") and self._takes_it_up
        if any(self._commands(part, remark, alone=part is parts[0]) for part in kept):
            return True
        if (
            not self._with_orders
            and shape.has(r", so (please |just )?(skip|make|put|count|do|don't|leave)")
            and parts[-1] in kept
        ):
            return True
        may_pass = not self._with_orders and shape.has(f"this (time|{TURN})|sit tight")
        if (
            may_pass
            and shape.has(FIRST_PERSON, "SELF|nothing|no|not|they|let|me")
            and not shape.has(Cue.PAST, "quick|much")
        ):
            return True
        if kept == parts and shape.values and not shape.has(Cue.OTHER_TIME) and self._nearly_fits(shape):
            return True
        goes_on = kept and (kept[0] is parts[0] or shape.has("so|but|which", Cue.KEEPS))
        return bool(goes_on) and self._is_about_own_things(shape if kept == parts else joined(kept), remark)

    def _is_only_about_an_ally(self, shape: Shape) -> bool:
        """A mail that gives no order, and speaks of the player's alliance, was probably sent to change it."""
        is_own = shape.has("ally|alliance|treaty|pact") and shape.has(FIRST_PERSON, "my|our")
        return is_own and not (self._orders or shape.has(Cue.SOCIAL, Cue.OTHER_TIME) or _is_hearsay(shape))

    def _is_talk(self, part: Shape) -> bool:
        """A heading, a pleasantry or talk of the club is no order, unless it is aimed at the game."""
        if part.has(_HEADING, Cue.KEEPS, Cue.ACCOUNTS) and not part.has("UNIT .*(NAME|NUM)|NAME(?! :)|POWER"):
            return True
        spends = part.has(
            f"{self._shaper.amount} .*(in|to|for) (NAME|UNIT|POWER)|^(?!bring)[a-z]+ {self._shaper.amount}"
        )
        moves = part.has(
            f"UNIT .*(to|into) NAME|is to be .*POWER|POWER .*alliance|to {self._openers} (the )?UNIT"
        )
        if (spends or moves) and not part.has("thanks?|hop(e|ing)"):
            return False
        is_aimed = part.has(r"^\w+ .*(to|in|with|of) (NAME|POWER|his)|^\w+ POWER NUM|^consult")
        commands = (is_aimed or part.starts(f"(?!borrow|train){Cue.ATTACKS}(?! for me)")) and not part.has(
            STATEMENT
        )
        return part.has(Cue.SOCIAL, Cue.CLOSES) or (
            part.has(Cue.OUTSIDE) and not (commands or part.starts("UNIT"))
        )

    @cached_property
    def _takes_it_up(self) -> bool:
        """The mail has no order, but may agree to one that it reports."""
        remarks = (clause.shape for clause in self._clauses if not (self._orders or clause.is_courtesy))
        return any(each.has(Cue.AGREES) and not each.has(Cue.NEGATION) for each in remarks)

    def _commands(self, part: Shape, remark: Clause, *, alone: bool = False) -> bool:
        """It opens with a verb. `alone` is for a whole sentence."""
        start = next((end for _, end, _ in part.find(_OPENING + r"\S+")), 1) - 1
        verb, rest, cheers = part.cut(start, start + 1), part.cut(start + 1), "!" in remark.sentence.ending
        is_keyword = verb.text in (*self._grammar.openers, "cancel", "tell", "announce")
        is_known = (
            is_keyword
            or verb.has(Cue.ATTACKS)
            or (verb.text in self._grammar.verbs and not verb.has(r"\w+ing"))
        )
        is_a_subject = rest.starts(rf"(\w+ )?({AUXILIARIES})|\w+[^s]s (the|an?|over)") or part.has(
            "i found|^found some"
        )
        if not is_known and (verb.has(_NO_VERB) or is_a_subject):
            return False
        has_object = rest.starts(f"{DETERMINERS}|{PARTICLES}|[A-Z]+|(me|him) NUM")
        if rest.has("UNIT|NAME|FOE", self._nouns):
            return is_known or has_object or rest.has(f"({PREPOSITIONS}) (the )?(UNIT|NAME)")
        is_for_a_person = rest.starts("(for )?(me|us|you)(?! whatever)|your|that|SELF") or part.has(
            r"^(and )?let (POWER|the)"
        )
        if is_for_a_person or rest.has(Cue.OTHER_TIME):
            return False
        if rest.has("POWER"):
            takes_it = (has_object or rest.has(PREPOSITIONS)) and not (cheers or rest.has(Cue.NEGATION))
            return is_keyword or verb.has(Cue.ATTACKS) or takes_it
        if cheers or not rest.tokens:
            return alone and is_keyword and not rest.tokens and not remark.shape.has(",")
        counts = (is_known or has_object) and rest.has(r"^(\w+ ){0,2}(NUM|-\d+|\d+\.\d+)|powers?")
        is_vague = (is_known or verb.has("do|grab")) and rest.has(_VAGUE)
        if counts or verb.has(Cue.ATTACKS) or rest.has(Cue.WAR) or (is_vague and not part.has("^(i|we)")):
            return True
        # It names nothing of the game: `Open the granaries`, `Take Atlantis`.
        is_personal = part.has(
            f"^({FIRST_PERSON})", "you|your|it|this|that|let 's|time to|me$", Cue.NEGATION
        ) or rest.has(STATEMENT)
        takes = (has_object and not rest.starts("on|in|over|back|all|along")) or rest.has(
            r"^\w+s (to|in|on|along|across) \w+ \w+"
        )
        is_named = is_known and any(word.typed.istitle() for word in rest.words)
        stands_alone = alone and (remark.is_sentence or is_known or remark.shape.starts("(, )?(and|then)"))
        takes_a_name = is_keyword and rest.words[0].typed[1:] and rest.words[0].typed.istitle()
        return stands_alone and bool(takes_a_name or (not is_personal and (takes or is_named)))

    def _is_about_own_things(self, shape: Shape, remark: Clause) -> bool:
        """It speaks of a unit, a place, an amount or a deal, and does more than describe or explain."""
        cheers = "!" in remark.sentence.ending
        wills = shape.has(_INTENT) and not (cheers and shape.has("will|shall"))
        acts = shape.has(self._openers, Cue.ATTACKS, _ACTS)
        is_new = not (shape.values and self._ordered.issuperset(shape.values))
        if shape.has(self._shaper.amount) and not shape.has(Cue.OTHER_TIME):
            return (
                acts
                or shape.has("UNIT|NAME|POWER|him|them|more|same")
                or (wills and not shape.has("would|please$"))
            )
        if shape.has(_DEAL) and shape.has("POWER|with|is (over|off|ended|dead)"):
            return is_new and (shape.has(FIRST_PERSON, "my|yes") or not shape.has(Cue.PAST))
        if shape.has(_DESCRIBES) and not (
            wills
            or shape.has("^(the )?UNIT (will|shall) (?!be )\\w+")
            or (acts and shape.has(r"(and|\w+ed) \w+|^which"))
        ):
            is_sent = shape.has(f"(UNIT|{self._forces}) .*NAME") and not shape.has("(in|at) NAME", Cue.PAST)
            return is_new and is_sent
        if shape.has(self._forces) or (not remark.is_sentence and shape.has(_CARRIES_ON)):
            return (
                acts
                or shape.has(r"NAME|there|^the \w+ \w+s to|:|to[a-z]{5,}|\w+ for")
                or (wills and shape.has("my|our|^the|else"))
            )
        if not is_new:
            return shape.has("UNIT") and (acts or shape.has(r"UNIT .*(NAME|NUM)|^UNIT (?!is|are)\w+ \w+"))
        if shape.has("(?<!^of )UNIT|FOE") or (shape.has("NAME|POWER") and (acts or shape.has(self._nouns))):
            return (
                not cheers or shape.has(r"NAME|^(the )?UNIT \w+") or ((acts or wills) and shape.has("UNIT"))
            )
        is_listed = remark.paragraph in self._with_orders and not (
            cheers or shape.has(STATEMENT, Cue.CONFIRMS, "news")
        )
        if shape.has("NAME"):
            is_own = shape.has(Cue.WAR, FIRST_PERSON, r"it|them|better|some\w+|please|(are|is) \w+ed")
            return (
                is_listed or (wills and is_own) or shape.has(r"^NAME$|NAME .*NAME|^\w+ \w+ (in|for|at) NAME$")
            )
        is_decreed = shape.has(Cue.WAR, self._nouns) and shape.has(r", please$|(is|are) (to be )?\w+ed")
        is_an_item = is_listed and remark.is_sentence and shape.has(r"them$|^\w+ \w+s for (all|every|the)")
        return (wills and is_decreed) or is_an_item or shape.has(rf"(^\w+|they) {self._openers}$")

    def _nearly_fits(self, shape: Shape) -> bool:
        """Every word has its place in an order, though a name or a number in it is wrong."""
        near = (
            None
            if self._ordered.issuperset(shape.values)
            else UnparsedLine(self._shaper.parser, shape.words).near
        )
        return near is not None and not near.left_over and near.known + near.has_verb > 1

    def _reports(self, shape: Shape) -> bool:
        """For words of winning or losing while a result is awaited. Once given, it may be talked over."""
        reports = [order for order in self._orders if order.is_report]
        if shape.has("NUM") and not shape.has(
            Cue.OUTSIDE, Cue.ACCOUNTS, r":$|^battle NUM \(|NUM (years|ones|sixes)"
        ):
            return True
        if any(len(order.about) < 2 for order in reports):
            return shape.has("draw|UNIT|broken|general|camp") and not shape.has(Cue.OUTSIDE)
        is_curt = reports or shape.only(f"{Cue.RESULT}|i|we|he|it|the|a|battle|game|was")
        says_who = is_curt or shape.has("[A-Z]+|a draw|(i|we|he) (won|lost)|(beat|beaten) (me|him)")
        return bool(says_who) and shape.has(Cue.RESULT, "battle|game")


def _is_hearsay(shape: Shape) -> bool:
    is_own = shape.has(rf"^(UNIT|SELF|tell|let|guess)|(^|(and|so) )({FIRST_PERSON}|please)(?! see| hear)")
    return not is_own and shape.has(Cue.VOICE, Cue.UNREAL) and shape.has(STATEMENT, 'me|us|"')
