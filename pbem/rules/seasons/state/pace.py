"""S19: how far an army marches in a turn, and what each step costs it."""

from pbem.core.sheets import Row
from pbem.house_rules.setting_values import SettingValues
from pbem.rules.seasons.state.geography import Route
from pbem.rules.seasons.state.settings import USUAL_MOVE
from pbem.rules.seasons.state.units import Army
from pbem.rules.seasons.state.world import World


class Pace:
    """Each formula is worked out once. One that a player cannot foresee has its usual value."""

    def __init__(self, world: World, army: Army, values: SettingValues) -> None:
        self._world, self._army, self._values = world, army, values
        self._costs: dict[tuple[str, str], float] = {}
        move, cost = world.settings.army_move, world.settings.move_cost
        self._allowance: float | None = None if isinstance(move, str) else move
        self._every_cost = None if isinstance(cost, str) else cost
        self.guessed = False

    @property
    def allowance(self) -> float:
        if self._allowance is None:
            value = self._values.number("army_move", lambda: self._world.formula_names(self._army))
            self._allowance = self._or_usual(value, USUAL_MOVE)
        return self._allowance

    def cost(self, start: str, province: str) -> float:
        if self._every_cost is not None:
            return self._every_cost
        if (start, province) not in self._costs:
            value = self._values.number("move_cost", lambda: self._names(start, province))
            self._costs[start, province] = self._or_usual(value, 1)
        return self._costs[start, province]

    def halts(self, start: str, province: str, values: SettingValues) -> bool:
        """Halt if is asked afresh at each step, so it takes the `values` of that moment."""
        value = values.number("halt_if", lambda: self._names(start, province))
        self.guessed |= value is None
        return bool(value)

    def route(self, start: str, goal: str) -> Route | None:
        world = self._world
        if start == goal:
            return ()
        if self._every_cost == 1:
            steps = min(int(self.allowance), len(world.map.land))
            return world.map.march(start, goal, steps, world.non_player)
        return world.map.march_by_cost(start, goal, self.allowance, self.cost, world.non_player)

    def _names(self, start: str, province: str) -> dict[str, Row | str]:
        return self._world.formula_names(self._army) | {"from": start, "province": province}

    def _or_usual(self, value: float | None, usual: float) -> float:
        self.guessed |= value is None
        return usual if value is None else max(value, 0)
