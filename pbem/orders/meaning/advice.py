"""Words the question to a player about a line that was not carried out."""

from pbem.core.orders import Order
from pbem.core.slots import Written, slots_of
from pbem.orders.clauses.cues import Cue
from pbem.orders.clauses.role_tokens import whole_words
from pbem.orders.clauses.splitter import Clause
from pbem.orders.grammar.forms import FormMatch, outline
from pbem.orders.grammar.slot_reader import Each
from pbem.orders.meaning.questions import OpenQuestion
from pbem.orders.remarks.kinds import Kind
from pbem.orders.suggest.unparsed import NearestOrder, UnparsedLine
from pbem.orders.text.words import BLANK, as_typed, words_of

_OTHERWISE = 'Write "help" for the list of orders, or "umpire:" and a message to ask for something else.'
_OLD_ORDERS = (
    "Nothing was changed. Write out each order that you want. To withdraw one, write cancel and then the"
    " order,"
    " or cancel all."
)
_OFFER = "\n"
"""Parts a message from the order that it suggests."""
_CONDITION = "An order cannot depend on a condition, so nothing was done."
_UNSURE = "It does not read as a firm order, so nothing was done."
_NOT_MEANT = "It may not be your own order for this turn, so nothing was done."
_DENIAL = (
    "It may say what not to do, so nothing was done. To withdraw an order, write cancel and then the order."
)
_REASONS = {
    Kind.CONDITION_FIRST: _CONDITION,
    Kind.CONDITION_AFTER: _CONDITION,
    Kind.UNSURE_FIRST: _UNSURE,
    Kind.UNSURE_AFTER: _UNSURE,
    Kind.DISOWNS_FIRST: _NOT_MEANT,
    Kind.DISOWNS_AFTER: _NOT_MEANT,
    Kind.DENIES: _DENIAL,
}
_REPEATS = r"""(same|repeat|ignore|disregard|forget|scrap|scratch|cancel|delete|as) (\w+ ){0,3}
    (orders?|move|(last|previous|earlier) (turn|season|time|e?mail|message|orders))"""


def reason_for(kind: Kind) -> str:
    """Why an order beside a remark of this kind was not carried out."""
    return _REASONS.get(kind, "The words around the order may change it, so nothing was done.")


def reason_in(remark: Clause) -> str:
    """What a would-be order's own words say against it, if anything."""
    reasons = {Cue.CONDITION: _CONDITION, Cue.UNSURE: _UNSURE, Cue.NEGATION: _DENIAL}
    return next((reason for cue, reason in reasons.items() if remark.shape.has(cue)), "")


def question_about(unparsed: UnparsedLine, line: str, *, reason: str = "", verdict: str = "") -> OpenQuestion:
    """A `reason` is followed by the nearest order. A `verdict` is the whole message."""
    near = unparsed.near
    if not verdict and whole_words(_REPEATS).match(" ".join(unparsed.texts[unparsed.start :])):
        verdict = _OLD_ORDERS
    if not verdict and (not reason or unparsed.texts[:1] == ["tell"]):
        verdict = _by_first_word(unparsed)
    if not near:
        return OpenQuestion(
            line, verdict or reason or f"It was not understood. {_example(unparsed)}", unparsed.names
        )
    fit = near.fit
    about = {field: fit.values[field] for field in fit.form.about if fit.values.get(field, BLANK) != BLANK}
    message, _, wording = (verdict or _advice(unparsed, near, reason)).partition(_OFFER)
    # An order that leaves out one of the player's names or numbers is unlikely to be the one that was meant.
    left_out = (
        near.left_over
        and not reason
        and (
            any(w.text.isdigit() for w in near.left_over)
            or any(unparsed.parser.lexicon.mentions(near.left_over))
        )
    )
    if wording and left_out:
        message, wording = f"{message} Write it like this: {outline(fit.form)}", ""
    return OpenQuestion(line, message, unparsed.names, fit.form, about, _corrected(unparsed, wording))


def _corrected(unparsed: UnparsedLine, wording: str) -> tuple[Order, ...]:
    found = [unparsed.parser.understand(words_of(part)) for part in wording.split("; ") if part]
    return tuple(order for each in found if each and not each.fault for order in each.orders)


def _by_first_word(unparsed: UnparsedLine) -> str:
    start = unparsed.start + sum(m.end - m.start for m in unparsed.mentions[:1] if m.start == unparsed.start)
    word = "".join(unparsed.texts[start : start + 1])
    if word == "cancel":
        return "Write cancel and then the whole order, as your receipt gives it, or cancel all."
    if word in ("tell", "announce"):
        head = "tell ___" if word == "tell" else word
        return f"A letter needs a colon. Write it like this: {head}: your words"
    if whole_words(Cue.ATTACKS).match(word) and word not in unparsed.grammar.verbs:
        return (
            "" if unparsed.near and unparsed.near.has_verb else f"The rules have no such order. {_OTHERWISE}"
        )
    return ""


def _advice(unparsed: UnparsedLine, near: NearestOrder, reason: str) -> str:
    fit, wording = near.fit, _suggestion(near.fit)
    if reason == _DENIAL:
        return reason
    if reason:
        return f"{reason}{_OFFER}{wording}" if fit.orders else reason
    if refusal := next((fill.fault for fill in fit.fills if fill.named and fill.named[0].refusal), ""):
        return refusal
    ignores_the_verb = not near.has_verb and not unparsed.grammar.verbs.isdisjoint(unparsed.texts)
    if fit.fault and (ignores_the_verb or (near.left_over and not (near.known and near.has_verb))):
        return f"It was not understood. {_example(unparsed)}"
    why = fit.fault or "It was not understood."
    if why.endswith("?"):
        return why
    if near.left_over and not fit.fault:
        why = f'"{as_typed(near.unused[:12]).strip(" ,:-")}" was not understood.'
    if not wording:
        return why
    return f"{why} Write it like this: {wording}" if BLANK in wording else f"{why}{_OFFER}{wording}"


def _example(unparsed: UnparsedLine) -> str:
    forms = [
        form.order for form in unparsed.grammar.forms_of_orders if not form.verbs.isdisjoint(unparsed.texts)
    ]
    forms.sort(key=lambda form: form.standard.split()[0] not in unparsed.texts)
    if forms:
        return f"Write it like this: {outline(forms[0])}"
    return _OTHERWISE


def _suggestion(fit: FormMatch) -> str:
    """The order, with the nearest name or a blank in place of what was wrong."""
    if fit.orders:
        return "; ".join(order.wording() for order in fit.orders)
    slots = slots_of(fit.form)
    wrong = [fill.field for fill in fit.fills if fill.fault]
    if any(isinstance(slots.get(field), Written) for field in wrong):
        return ""
    if not wrong and BLANK not in fit.values.values():
        return ""
    values = {field: value[0] if isinstance(value, Each) else value for field, value in fit.values.items()}
    # A form's own wording may not expect a blank for a number.
    return Order.wording(fit.form(**values))
