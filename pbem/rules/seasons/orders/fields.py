"""What the orders of `seasons` share."""

from typing import Annotated

from msgspec import Struct

from pbem.core.orders import Order
from pbem.core.slots import Bundle, Name, Number, Several
from pbem.rules.seasons.orders.vocabulary import VOCABULARY

Army = Annotated[str, Name("army")]
EachArmy = Annotated[str, Name("army", each=True)]
# S11: another power's army may be lent this season, in time for a `merge` or a `retreat`.
AnyArmy = Annotated[str, Name("army", anyones=True)]
EachAnyArmy = Annotated[str, Name("army", each=True, anyones=True)]
Fleet = Annotated[str, Name("fleet")]
Province = Annotated[str, Name("province")]
Provinces = Annotated[tuple[str, ...], Several(Name("province"))]
Power = Annotated[str, Name("power")]
EachPower = Annotated[str, Name("power", each=True)]
_BATTLE_HEADS = {
    "battle of": "[[the] battle [in|at|for]]",
    "battle": "battle (#|no|nr|number)|btl|bat|b|game",
}
Battle = Annotated[str, Name("battle", heads=_BATTLE_HEADS, implied=True)]
Side = Annotated[str, Name("self", "power")]
AP = Annotated[int, Number()]


class Goods(Struct, frozen=True):
    gold: Annotated[int, Number()] = 0
    provinces: Provinces = ()
    fleets: Annotated[tuple[str, ...], Several(Name("fleet"))] = ()


SomeGoods = Annotated[
    Goods,
    Bundle(
        Goods,
        provinces=("{provinces}", "(control|ownership) of {provinces}"),
        fleets=("{fleets}",),
        gold=(
            "{gold} gold",
            "[a|the [agreed|promised]|another] [(sum|<tribute>) of] {gold} [<gold>] [[in|of] <tribute>]"
            " [(from|out of) (my|our|the) treasury]",
        ),
    ),
]


class SeasonsOrder(Order, frozen=True):
    vocabulary = VOCABULARY
