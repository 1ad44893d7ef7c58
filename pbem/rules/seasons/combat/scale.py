"""H13: a battle's losses on the club's own scale of victory, in place of S25."""

from pbem.core.victory_scale import DICE, DRAW, ResultRow, result_called, result_typed
from pbem.rules.common.results import Cells
from pbem.rules.seasons.combat.sides import OpenBattle
from pbem.rules.seasons.state import World
from pbem.rules.seasons.state.arithmetic import per_cent


def losses_at(level: ResultRow, battle: OpenBattle, winner: str) -> Cells:
    """After a draw the attacker is the loser."""
    victor = battle.attacker if winner == battle.attacker.leader else battle.defender
    shares = {side: level.winner_loses if side is victor else level.loser_loses for side in battle.sides}
    return {f"{side.role}_lost": per_cent(share, side.fielded) for side, share in shares.items()}


def typed_losses(world: World, battle: OpenBattle, winner: str | None) -> Cells:
    """What its row's Winner and Result come to. A draw costs nothing unless the scale has a Draw."""
    if not world.state.scale or winner in (None, "", DICE):
        return {}
    level = result_called(world.state.scale, DRAW if winner == DRAW else result_typed(battle.row))
    if level is None and winner != DRAW:
        return {}
    return losses_at(level or ResultRow(name=DRAW), battle, winner or "")
