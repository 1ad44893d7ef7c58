"""The few open classes of words that rewording and corrections need, each a pattern over a `Shape`'s text.

None of them decides whether a remark bears on an order: `remarks` does.
"""

from enum import StrEnum, unique

from pbem.orders.clauses import word_classes


@unique
class Cue(StrEnum):
    """A space in a pattern parts two words, and a line break is ignored."""

    CONDITION = r"(?<!as )if|unless|provid(ed|ing)|assuming|depending|otherwise(?!$)|in case|(as|so) long as"
    UNSURE = "maybe|perhaps|possibly|probably|hopefully|ideally|might(?! as well)|either|(i|we) think$"
    NEGATION = word_classes.NEGATION
    HEDGES = r"""(say|said|tell|told|claim|suggest|propos|threat|pretend|feign|feint|fake|bluff|dream|imagin
        |jok|wish|hop|plan|think|thought|consider|wonder|suppos|alleg|rumour|apparent|reported|seem|tentativ
        |provisional|hypothetical|eventual|original|later|avoid|refus|declin|fail|expect|predict|wait|instead
        |cancel|withdraw|stop|forget|ignor|scrap|drop|skip|remov|abandon|chang|swap|switch|doubl|reduc)\w*
        |would|could|may(?! as well)|when|once|until|after|next|last|previous|future|OTHERTURN"""
    """An order that has one of these among its words is never reworded without it."""
    KEEPS = r"""(rest|else|others?|otherwise|orders) (\w+ ){0,4}(stands?|same|unchanged|as before|fine|stays?
        |as (it )?was)|still (stands?|moves?|goes|go|holds?|appl\w+)$
        |^the \w+ (stands|stays|(can|should) (still )?(stay|stand)|is (fine|unaffected))$
        |go(es)? ahead$
        |^same (as before|\w+ otherwise)|no (other )?changes?|^keep|^leave (the|my) (other|rest)
        |^leave .*(alone|as (it )?is)"""
    """The orders that a correction does not name are to stand."""
    IN_PLACE_OF = "instead|rather than|in place of|the new|^rename UNIT to"
    EXCEPTS = "except|apart from|keep|other than|but (not|the|leave)|bar"
    COPIES = "another|as well|too$|ditto|likewise|same (again )?(for|with|to|in)"
    ADDS = rf"""{COPIES}|also|an? (second|further|extra|additional)|on top|separate(ly)?|addition\w*|more
        |please add|plus|forgot|alongside|besides|extra"""
    DEALINGS = """deal|gift|offer|attack|invasion|march|payment|sale|loan|money|cash|bribe|swap|levy|ships
        |recruits|troops"""
    """What players call one order."""
    WAR = r"""troops?|legions?|reinforcements?|recruits|vanguard|rearguard|cavalry|infantry|archers|slingers
        |elephants|horse|knights|militia|mercenar\w+|generals?|ships?|navy|pirates|spy|spies|scouts?|envoys?
        |ambassadors?|hostages?|prisoners|slaves|rebels|revolt|garrisons?|forts?|fortress\w*|castles?|walls?
        |roads?|bridges?|harbou?rs?|ports?|temples?|mines|colon(y|ies)|cit(y|ies)|capital|provinces?|border
        |coast|siege|ambush|catapults|engines|armou?r|weapons|war|peace|treaty|truce|tribute|tax|taxes
        |treasury|money|grain|supplies|crops"""
    """Things in any wargame, though perhaps not in these rules."""
    ATTACKS = r"""(attack|invade|besiege|conquer|capture|occupy|annex|seize|raid
        |pillage|plunder|loot|sack|burn|raze|destroy|kill|sink|scuttle|ambush
        |harass|threaten|intercept|blockade|embargo|declare|defend|guard
        |garrison|protect|fortify|entrench|patrol|escort|convoy|ferry|support
        |disembark|unload|abandon|evacuate|spy|scout|explore|bribe|sabotage
        |poison|assassinate|execute|hire|recruit|levy|train|upgrade
        |requisition|commandeer|confiscate|stockpile|mint|drill|impose
        |enslave|liberate|colonise|ransom|marry|pray|sacrifice|kidnap
        |research|repair|forage|appoint|promote|rename|demand|borrow|tax|side)s?"""
    """Verbs that give an order in any wargame."""


DOUBTS = (Cue.CONDITION, Cue.UNSURE, Cue.NEGATION)
