"""The rules' arithmetic, done in fractions so that a half is always exactly a half."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from pbem.rules.seasons.state.units import Army


@lru_cache(maxsize=64)
def exactly(number: float) -> Fraction:
    """A setting as it was typed: 0.1 is a tenth."""
    return Fraction(str(number))


def rounded(numerator: int, denominator: int) -> int:
    """The quotient, to the nearest whole number, halves up."""
    return (2 * numerator + denominator) // (2 * denominator)


def times(rate: float, amount: int, per: int = 1) -> int:
    """An amount at a setting's rate, rounded."""
    numerator, denominator = exactly(rate).as_integer_ratio()
    return rounded(numerator * amount, denominator * per)


def per_cent(rate: float, of: int) -> int:
    return times(rate, of, per=100)


def shared_out(amount: int, armies: Iterable[Army]) -> dict[Army, int]:
    """In proportion to AP, by largest remainder, ties to the larger army and then by name."""
    sharing = list(armies)
    total = sum(army.ap for army in sharing)
    if amount >= total:
        return {army: army.ap for army in sharing}
    shares = {army: amount * army.ap // total for army in sharing}
    sharing.sort(key=lambda army: (-(amount * army.ap % total), -army.ap, army.by_name))
    for army in sharing[: amount - sum(shares.values())]:
        shares[army] += 1
    return shares
