"""Scores the reader on labelled mails: `python -m tests.orders.scoring [-v] FILE...`

A sample starts with `=== KIND`, and then any of the names in `GIVEN`. `+++` starts a later mail. The label,
after `=>`, has the orders that an umpire would carry out, with ASK if the umpire would ask, or is NONE.

right    just those orders, and a question just when the label has ASK
asked    not right, but no wrong order, and there is a question
dropped  an order or a question is missing, and nothing is asked
misread  an order is in force that the label lacks
"""

import re
import sys
from collections import Counter
from pathlib import Path

from pbem.core.names import Named
from pbem.core.orders import Line
from pbem.orders import read_orders
from pbem.rules.crusades import RULES as CRUSADES
from tests.orders.position import FORMS, NAMES, POWERS, named, wordings

SAMPLE = re.compile(r"(?ms)^=== ([^\n]+)\n(.+?)\n=> ([^\n]+)")
QUOTED = re.compile(r">|On .* wrote:$")
LEGIO_I, LEGIO_II, SOCII, HOST = NAMES["army"]
GIVEN = {
    "serving": {"army": [LEGIO_I, LEGIO_II, Named("Socii", at="Latium"), HOST]},
    "battle": {
        "army": [Named("Legio I", at="Etruria"), LEGIO_II, SOCII, HOST],
        "enemy": [Named("Carthage")],
        "battle": [Named("battle 1", ("battle of Etruria",))],
    },
}
CRUSADERS = named("Byzantium, Rum, Syrians, Fatimids")
OUTREMER = {
    "territory": named(
        "Nicaea, Smyrna, Attalia, Lycia, Caria, Dorylaeum, Konya, Cilicia, Aleppo, Edessa, Hama, Damascus, "
        "Sinai, Cairo"
    ),
    "power": CRUSADERS,
    "self": CRUSADERS[:1],
}
AT_WAR = {"side": CRUSADERS[:1], "enemy": CRUSADERS[1:2], "battle": named("battle 1")}


def reading_of(text, given, file):
    """A file with `crusades` in its name is from Byzantium, and any other is from Rome."""
    typed = [mail.partition("-----Original Message-----")[0] for mail in text.split("\n+++\n")]
    mails = [[Line(line) for line in mail.split("\n") if not QUOTED.match(line)] for mail in typed]
    if "crusades" in file.name:
        names = OUTREMER | (AT_WAR if "battle" in given else {})
        return read_orders(mails, CRUSADES.orders, names, powers=CRUSADERS)
    names = NAMES | {kind: things for name in given for kind, things in GIVEN.get(name, {}).items()}
    return read_orders(mails, FORMS, names, powers=POWERS, turn=2, turn_name="Summer")


def verdict_on(label, reading):
    wanted = Counter(each.casefold() for each in label if each not in ("ASK", "NONE"))
    found = Counter(order.casefold() for order in wordings(reading))
    if len(found) > 1:
        del found["pass"]
    if found - wanted:
        return "misread"
    if found == wanted and bool(reading.queries) == ("ASK" in label):
        return "right"
    return "asked" if reading.queries else "dropped"


def scored(file):
    """Each sample's verdict, with the sample and its reading in words."""
    for head, text, label in SAMPLE.findall(file.read_text(encoding="utf-8")):
        reading = reading_of(text, head.split()[1:], file)
        found = f"{wordings(reading)} {[(query.line, query.message[:30]) for query in reading.queries]}"
        yield verdict_on(label.split(" // "), reading), f"{head}: {text!r}\n    => {label}\n    found {found}"


if __name__ == "__main__":
    for name in (name for name in sys.argv[1:] if name != "-v"):
        results = list(scored(Path(name)))
        for verdict, sample in results:
            if verdict != "right" and "-v" in sys.argv:
                print(verdict.upper(), sample)
        print(name, len(results), dict(Counter(verdict for verdict, _ in results)))
