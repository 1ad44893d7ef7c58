"""Turns a sentence about `both legions`, `everyone else` or `A and B each` into one for each member."""

from msgspec import Struct

from pbem.orders.clauses.references import THE, References
from pbem.orders.clauses.role_tokens import Found, Shape, Token, name_token, word_tokens

_EVERYONE = r"""every(one|body)|((the|my) )?(whole|entire) army|the (whole )?lot(?= to NAME| hold| stay)
    |((?<=hold )|(?<=hold with ))(everything|all$)|everything(?= else| (hold|stay|sit)s\b| (\w+ )?to NAME)
    |any(one|body|thing| army) (else|(not|i haven't) \w+ed( above)?)
    |all(?= else| (to|go|hold|stay|stand|remain|move|march)\b)"""
_NOBODY = r"""(?P<but>(apart from|other than) (that|this) (, )?)?
    ((nobody|no ?one|nothing|none of (my|our|the) \w+s)
    |no(?= other \w+ moves)|no (army|unit))(?P<else> else| other \w+)? (moves?|(is|are) (to move|moving))
    |^no (movement|marching)(?= this|$)"""
_OTHERS = f"((all )?{THE}|all) (rest|others|remainder)|^(others|rest)"
_EXCEPT = "(, )?(except|except for|apart from|but|bar|other than|save) (the )?UNIT( and (the )?UNIT)?"
_OTHER_POWERS = r"""(each|both|all) (of )?(the )?(other )?(NUM )?(other )?(powers|players)
    |(each|both) of the other NUM( , POWER and POWER)?"""
_ONE_IN_EACH = "(each )?([,:-] )?one in NAME (and|,) (one|the other|another) in NAME$"
_UNCHANGED = r"(stands?|remains)$|\w+ (the same|unchanged|as before|as ordered)"
"""`The rest stands` is about orders, and not about units."""
_LIST = "(both )?(?P<role>UNIT|POWER|NAME)( , (the )?(?P=role))* (and|&) (the )?(?P=role)"


class Group(Struct, frozen=True):
    sentences: list[Shape]
    is_the_rest: bool = False


def group_in(shape: Shape, references: References) -> Group | None:
    noun = references.noun
    shape = shape.rewritten(
        f"^neither {noun} moves", lambda found: word_tokens(f"both {found.match['noun']}s stay")
    )
    shape = shape.rewritten("^hold everywhere$", lambda _: word_tokens("everyone holds"))
    shape = shape.rewritten(_NOBODY, _as_everyone)
    if shape.has(
        "^(the )?UNIT (and|&) (the )?UNIT (\\w+ )?(swap|swop|exchange|change|trade) (places|positions|over)$"
    ):
        places = {unit.name: unit.at for unit in references.everyone}
        pair = shape.named("UNIT")
        moves = zip(pair, (places.get(str(unit.value), "") for unit in reversed(pair)), strict=True)
        return Group([Shape([unit, *word_tokens("to"), name_token("NAME", place)]) for unit, place in moves])
    for start, end, _ in shape.find(_ONE_IN_EACH)[:1]:
        rest = shape.cut(0, start).rewritten(
            f"NUM( new)? {noun}",
            _one_of_two,
        )
        return Group(
            [
                Shape([*rest.tokens, *word_tokens("in"), place])
                for place in shape.cut(start, end).named("NAME")
            ]
        )
    for start, end, _ in (
        shape.find("^(we (each|both)|both sides|each side)(?= lost)") if references.enemy else ()
    ):
        return Group([shape.replaced(start, end, *word_tokens(side)) for side in ("we", references.enemy)])
    for start, end, _ in shape.find(_OTHER_POWERS)[:1]:
        return Group([shape.replaced(start, end, name_token("POWER", name)) for name in references.powers])
    for start, end, _ in shape.find(f"{_LIST}(?= .*respectively$)")[:1]:
        return _respectively(shape.cut(0, -1), start, end)
    has_each = shape.has("each|apiece|every|both .* by NUM|in both")
    left_out = {name for start, end, _ in shape.find(_EXCEPT) for name in shape.cut(start, end).values}
    shape = shape.rewritten(_EXCEPT, lambda _: []).rewritten(f"(each( of)?|apiece)(?! {noun})", lambda _: [])
    pattern = rf"""(({_OTHERS}) of |(all|both|each|every) (of )?)?({THE} )?(NUM )?
        (other |remaining |existing |land )?(NUM )?(?<!whole )(?<!entire ){noun}(?! i+\b)
        ( (in|at) NAME(?= .))?
        |(the )?other NUM|({_EVERYONE})( else)?|{_OTHERS}"""
    for start, end, match in shape.find(pattern):
        found = Found(shape.cut(0, start), shape.cut(start, end), match)
        units = references.meant_by(match["noun"] or "", found.phrase)
        is_the_rest = found.phrase.has("else|not|haven't|rest|others?|remainder|remaining")
        if _is_a_group(found, len(units), is_the_rest=is_the_rest):
            # Without `each`, it is not clear how an amount is shared.
            is_shared = shape.replaced(start, end).has("NUM") and not has_each
            if is_shared or (is_the_rest and shape.cut(end).starts(_UNCHANGED)):
                return None
            names = [name_token("UNIT", unit.name) for unit in units if unit.name not in left_out]
            return Group([shape.replaced(start, end, name) for name in names], is_the_rest)
    for start, end, _ in shape.find(_LIST) if has_each and shape.has("NUM") and not left_out else ():
        return Group([shape.replaced(start, end, token) for token in shape.tokens[start:end] if token.value])
    return None


def _one_of_two(found: Found) -> list[Token] | None:
    noun = found.match["noun"].replace("ies", "y").removesuffix("s")
    return word_tokens(f"a new {noun}") if found.phrase.values[0] == 2 else None


def _as_everyone(found: Found) -> list[Token]:
    return word_tokens(
        "everyone else stays" if found.match["else"] or found.match["but"] else "everyone stays"
    )


def _respectively(shape: Shape, start: int, end: int) -> Group | None:
    """The first list lies from `start` to `end`."""
    rest = shape.cut(end)
    for second, last, _ in rest.find(f"{_LIST}|NUM( , NUM)* and NUM")[:1]:
        firsts, seconds = (
            [t for t in each.tokens if t.value] for each in (shape.cut(start, end), rest.cut(second, last))
        )
        if len(firsts) == len(seconds):
            pairs = zip(firsts, seconds, strict=True)
            return Group(
                [
                    shape.replaced(start, len(shape.tokens), a, *rest.replaced(second, last, b).tokens)
                    for a, b in pairs
                ]
            )
    return None


def _is_a_group(found: Found, count: int, *, is_the_rest: bool) -> bool:
    phrase, noun = found.phrase, found.match["noun"]
    is_plural = not noun or noun.endswith("s")
    if found.before.has("of$"):
        return False
    if is_the_rest:
        return is_plural or count <= 3 or phrase.has("every")
    counts = [2] * phrase.has("both") + [token.value for token in phrase.named("NUM")]
    is_definite = is_plural and (not noun or phrase.starts(THE) or not found.before.tokens)
    return (is_definite or phrase.has("all|both|each|every")) and all(each == count for each in counts)
