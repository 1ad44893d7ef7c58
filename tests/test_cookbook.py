"""Each recipe of docs/cookbook.md is typed into a workbook as it is printed, and does what the page says."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parent.parent / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])

PLAYS = {
    "Forts and sieges": """
        set Armies/Host/Location = Etruria
        mail Rome: fortify Etruria // fortify Umbria // fortify Gallia
        roll Siege of Host = 3
        run
        want Treasuries/Rome/Gold = 400
        want Provinces/Etruria/Fort = 1
        want Provinces/Etruria/Owner = Rome
        told Rome: It must be yours
        Armies: Phalanx | Macedon | Venetia | 100
        set Armies/Legio I/Location = Umbria
        mail Macedon: move Phalanx to Umbria
        roll Siege of Host = 6
        run
        want Battles/1/Defender bonus = 100
        want Provinces/Etruria/Fort = 0
        want Provinces/Etruria/Owner = Carthage
    """,
    "Weather": """
        roll Weather = 2
        mail Rome: move Legio I to Campania via Umbria, Latium
        run
        want Armies/Legio I/Location = Campania
        told Macedon: Next turn's weather: Mud.
        roll Weather = 3
        mail Rome: move Legio I to Umbria
        run
        want Armies/Legio I/Location = Latium
        want Settings/Weather = Fair
    """,
    "Supply": """
        set Settings/Leave out = conquest
        set Armies/Legio I/Location = Iberia
        set Armies/Legio I/Supply = 1
        run
        want Armies/Legio I/Supply = 0
        want Armies/Legio I/AP = 200
        want Armies/Host/Supply = 2
        run
        want Armies/Legio I/AP = 160
        want Armies/Host/AP = 200
    """,
    "Winter attrition": """
        set Settings/Turn = 3
        set Settings/Leave out = conquest
        set Armies/Legio I/Location = Apulia
        run
        want Armies/Legio I/AP = 200
        roll Winter of Legio I = 3
        run
        want Armies/Legio I/AP = 170
        want Armies/Host/AP = 200
    """,
    "A second resource": """
        mail Rome: armour Legio I // send 1 iron to Macedon
        mail Carthage: armour Host
        run
        want Armies/Legio I/AP = 240
        want Armies/Host/AP = 200
        want Treasuries/Rome/Gold = 490
        want Powers/Rome/Iron = 2
        want Powers/Macedon/Iron = 2
        told Macedon: Rome sends you 1 iron.
    """,
    "A price list": """
        mail Carthage: equip Host as Horse
        run
        want Armies/Host/Troops = Horse
        want Treasuries/Rome/Gold = 535
        want Treasuries/Carthage/Gold = 465
        want Treasuries/Macedon/Gold = 510
    """,
    "A roster of characters": """
        set Settings/Turn = 4
        roll Hire of Rome = 10
        roll Old age of Fabius = 1
        mail Rome: hire Scipio // train Fabius // post Fabius to Legio I // move Legio I to Liguria
        mail Carthage: train Fabius
        run
        want Battles/1/Attacker bonus = 75
        want Characters/Scipio/Age = 31
        want Characters/Fabius/Skill = 3
        want Characters/Fabius/Status = removed
        told Macedon: Fabius of Rome has died.
        untold Macedon: Scipio
    """,
    "An events table": """
        roll Events of Rome = 4
        roll Events of Rome (2) = 1
        roll Events of Carthage = 12
        roll Events of Macedon = 2
        run
        want Settings/Stage = rulings
        told Carthage: Plague strikes the armies of Rome.
        set Orders/2@Macedon/Ruling = He wants Illyria
        run
        want Armies/Legio I/AP = 180
        want Treasuries/Carthage/Gold = 600
        told Macedon: He wants Illyria
    """,
    "Secret plots": """
        roll Whispers of Rome = 1
        roll Whispers of Rome (2) = 6
        roll Whispers of Carthage = 6
        roll Whispers of Carthage (2) = 6
        run
        want Treasuries/Rome/Gold = 400
        want Powers/Rome/Plots = 0
        want Powers/Carthage/Plots = 2
        told Macedon: Rebels rise against Rome.
        untold Carthage: Whispers
    """,
    "A club's scale of victory": """
        mail Rome: move Legio I to Liguria
        run
        mail Rome: battle 1 winner: Rome // battle 1 result: Massacre
        run
        want Armies/Legio I/AP = 190
        want Armies/Host/AP = 60
        want Treasuries/Rome/Victory points = 5
        want Treasuries/Rome/Gold = 600
        want Treasuries/Carthage/Gold = 400
    """,
}


def type_in(club, recipe):
    for sheet, table in re.findall(r"(?m)^\*\*(\w+)\*\*\n\n((?:\|.*\n?)+)", recipe):
        header, _, *rows = (
            [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()
        )
        if sheet not in club.book:
            club.do(
                "\n".join([f"sheet {sheet}: {'|'.join(header)}", *(f"{sheet}: {'|'.join(r)}" for r in rows)])
            )
            continue
        for name, *cells in rows:
            for column, text in zip(header[1:], cells, strict=True):
                club.set(sheet, name, column, to=text)


def test_every_recipe_is_played():
    assert list(PLAYS) == list(RECIPES)


@pytest.mark.slow
@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_the_page_says(club, title):
    club.do("world seasons\nArmies: Legio I | Rome | Latium | 200\nArmies: Host | Carthage | Liguria | 200")
    type_in(club, RECIPES[title])
    assert [each for each in club.check()["problems"] if each["where"] != "dice.key"] == []
    club.do(PLAYS[title])
