"""Under fog, what house rules do out of a power's sight changes no byte of what it is sent."""

from random import Random

import pytest

from tests.club import Club

RULES = """
    world seasons
    set Settings/Fog of war = yes
    set Settings/Doom = 0
    set Provinces/Latium/Trap = 0
    set Provinces/Latium/Fort = 0
    Armies: Legio | Rome | Etruria | 300
    set Armies/Legio/Supply = 3
    sheet Agents: Agent | Owner | Location | Skill
    Agents: The Cook | Rome | Latium | 1
    sheet Show: Heading | Sheet | Columns | Seen by
    Show: Agents | Agents | Agent, Skill | owner
    Show: Supply | Armies | Army, Supply | allies
    Show: Forts | Provinces | Province, Fort | in sight
    sheet Actions: Action | Order | When | Needs | Otherwise | Cost | Limit | Do
    Actions: Train | train {agent} | | | | 10 Gold | | add DICE() to agent.Skill
    Actions: Scout | scout {province} | end | province.Trap + SUM(province.Armies.AP) >= 0 | | | |
    Actions: Bribe | bribe {power} | end | power.Gold >= 0 | | | |
    Actions: Fortify | fortify {province} | movement | | | 50 Gold | | add 1 to province.Fort
    Actions: Hire | hire in {province} | | | | | | new Agents with Owner = me, Location = province
    Actions: Levy | levy in {province} | | | | | | new Armies with Power = me, Location = province, AP = 60
    Actions: Duel | duel {power} | end | | | | | tell power: En garde
    sheet Steps: Step | When | Each | If | Do
    Steps: Eat | end | army | | take 1 from army.Supply; take 20 from army.AP
    Steps: Tax | end | power | | take 400 from me.Gold; add 1 to me.Victory_points
    Steps: Fate | end | | | add SUM(Agents.Skill) to Settings.Doom; add 1 to Provinces.Trap
    mail Rome: train The Cook // train The Spy // scout Gallia // bribe Carthage // levy in Latium
    mail Rome: hire in Umbria // fortify Umbria
"""
HIDDEN = {"Carthage": ("Gallia", "Iberia"), "Macedon": ("Illyria",)}


def secrets(chance):
    lines = [
        f"set Provinces/Gallia/Trap = {chance.randint(1, 9)}",
        f"set Settings/Doom = {chance.randint(1, 9)}",
    ]
    for power, places in HIDDEN.items():
        other = next(name for name in HIDDEN if name != power)
        lines += [
            f"set Treasuries/{power}/Gold = {chance.choice([0, 90, 400, 2000])}",
            f"Armies: Guard | {power} | {chance.choice(places)} | {chance.choice([20, 90])}",
            f"Agents: The Spy | {power} | Latium | {chance.randint(1, 9)}",
        ]
        orders = ["train The Spy", "hire in Latium", f"duel {other}"]
        orders += [f"{verb} {chance.choice(places)}" for verb in ("fortify", "levy in", "scout")]
        lines += [f"mail {power}: {order}" for order in orders if chance.random() < 0.7]
    return "\n".join(lines)


def all_that_rome_gets(folder, hidden):
    club = Club(folder).do(f"{RULES}\n{hidden}")
    club.pbem("receive")
    club.do("run\ntold Rome: Supply of Legio: 3 → 2")
    mails = club.outbox("Rome", "sent") + club.outbox("Rome")
    parts = [(mail["Subject"], part.get_payload(decode=True)) for mail in mails for part in mail.walk()]
    return sorted((subject, data) for subject, data in parts if data)


@pytest.fixture(scope="module")
def with_no_secrets(tmp_path_factory):
    return all_that_rome_gets(tmp_path_factory.mktemp("plain"), "")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_secrets_change_nothing_that_rome_is_sent(with_no_secrets, tmp_path, seed):
    assert all_that_rome_gets(tmp_path, secrets(Random(seed))) == with_no_secrets


@pytest.mark.slow
def test_a_change_in_sight_is_told(tmp_path):
    found = all_that_rome_gets(tmp_path, "mail Carthage: fortify Liguria")
    assert any(b"Fort of Liguria: 1" in data for _, data in found)
