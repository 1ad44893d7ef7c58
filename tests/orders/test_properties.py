import re
from random import Random

import pytest

from pbem.core.names import Named
from pbem.core.orders import Line
from pbem.core.slots import Bundle, Name, NewName, Number, Several, slots_of
from pbem.orders import read_orders
from pbem.orders.clauses.role_tokens import Shaper
from pbem.orders.grammar.forms import grammar_of
from pbem.orders.grammar.lexicon import Lexicon
from pbem.orders.grammar.matcher import StepBudget
from pbem.orders.grammar.parser import SentenceParser
from pbem.orders.meaning.mail_parser import MailParser
from pbem.rules.seasons.orders import FORMS, Goods, Merge
from tests.orders.position import NAMES, POWERS, lines, named, phrases, read, wordings
from tests.orders.scoring import SAMPLE
from tests.orders.test_phrases import FILES

AWKWARD = {
    "army": named(
        "Army of the Rhine, First Army, Legio I, Legio II, Legio 2, Hold Fast, Légion Dorée, Ἱερὸς Λόχος, "
        "Guard, Guard (Macedon), No Surrender, St. George's Own, 10th Foot, Horse and Foot, "
        "The Immortals, 禁軍, Pass"
    ),
    "fleet": named("Classis, Classis 2, Fleet of Rome, Sail On, Ægir"),
    "province": named(
        "Latium, Asia, Asia Minor, Île-de-France, Trinidad and Tobago, Via Appia, Gold Coast, Ur"
    ),
    "sea": named("Sea of Azov, Black Sea, The Narrows"),
    "nation": named("Gauls, Sea Peoples"),
    "power": named("Rome, Sultanate of Rum, Ch'in, Gold Horde"),
    "self": named("Rome"),
    "battle": [Named("battle 7", ("battle of Asia",)), Named("battle of Asia Minor")],
}
NEW = [
    *[
        "Legio X",
        "Army of the Danube",
        "Army of Italy",
        "Second Army",
        "Stand Firm",
        "Ἑταῖροι",
        "Død",
        "O'Neill",
    ],
    *[
        "Death or Glory",
        "St. Mark",
        "a reserve",
        "Legio III reserve",
        "If Only",
        "The Few",
        "Sun-Born",
        "सेना",
    ],
]


def any_value(slot, chance):
    match slot:
        case Name():
            return chance.choice([each.name for kind in slot.kinds for each in AWKWARD[kind]] + [*slot.words])
        case NewName():
            return chance.choice(NEW)
        case Number():
            return chance.choice([slot.least, 2, 72, 100, 1500])
        case Several():
            return tuple(any_value(slot.item, chance) for _ in range(chance.randint(not slot.none, 3)))
        case Bundle():
            items = chance.sample(sorted(slots_of(Goods).items()), chance.randint(1, 3))
            return Goods(**{field: any_value(inner, chance) for field, inner in items})


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.__name__)
def test_every_wording_reads_back_as_the_same_order(form):
    chance = Random(form.__name__)
    required = form.__struct_fields__[: len(form.__struct_fields__) - len(form.__struct_defaults__)]
    for _ in range(40):
        slots = slots_of(form).items()
        order = form(
            **{f: any_value(slot, chance) for f, slot in slots if f in required or chance.random() < 0.6}
        )
        if isinstance(order, Merge) and order.army == order.into:
            continue
        reading = read(order.wording(), **AWKWARD)
        assert (reading.orders, reading.queries) == ((order,), ()), order.wording()


@pytest.mark.parametrize("example", [example for form in FORMS for example in form.examples])
def test_the_examples_are_in_the_standard_wording(example):
    names = {
        "army": named("Legio I, Legio II, Legio III, Gauls"),
        "province": [*NAMES["province"], Named("Sardinia")],
        "battle": named("battle 7"),
    }
    assert wordings(read(example, **names)) == [example]


LINES = [row for file in FILES for row in phrases(file)]
ORDERS = sorted({order for _, label in LINES if label[0].islower() for order in label.split(" // ")})


def test_no_mail_crashes_it():
    chance = Random(1)
    words = [word for line, _ in LINES for word in line.replace("\\n", " \n ").split(" ")]
    words += [
        *"\"'(),.:;?!-_*>\n\n\n\0\u0301\ufeff½²٣ß\ud800¨",
        "___",
        "9" * 5000,
        "cancel",
        "battle 7",
        "tell",
        "as",
    ]
    for _ in range(200):
        parts = chance.choice(LINES)[0].split(" ") + chance.choices(words, k=chance.randint(0, 8))
        for _ in range(chance.randint(0, 3)):
            parts.insert(chance.randrange(len(parts)), parts.pop())
        reading = read(chance.choice([" ", " ", ""]).join(parts), battle=named("battle 7"))
        assert all(query.line and query.message for query in reading.queries)


@pytest.mark.parametrize(
    "frame",
    [
        *[
            "don't {}",
            "do not\n{}",
            "never {}",
            "{}?",
            "Should I {}",
            "if he attacks, {}",
            "If he attacks:\n- {}",
        ],
        *["{} if you can", "{}\nunless he attacks", "{} next year", "last turn I said {}", "{} or not"],
        *["I might\n{}", "tell Macedon: {}", "{}. Only joking!"],
    ],
)
def test_no_order_survives_a_doubt(frame):
    for order in Random(frame).sample(ORDERS, 12):
        assert read(frame.format(order)).orders == (), order


def test_an_order_wrapped_anywhere_is_read_whole():
    padding = "Thank you for the report, which I read on the train to the office. "
    for order in Random(2).sample(ORDERS, 25):
        if read(order).queries:
            continue
        for at in (at for at, character in enumerate(order) if character == " "):
            reading = read(f"{padding}{order[:at]}\n{order[at + 1 :]}")
            assert wordings(reading) == [order], (order[:at], reading)


@pytest.mark.parametrize(
    "unit",
    [
        "move Legio I to Etruria\n",
        "Legio I, ",
        "move Legio I to Atlantis; ",
        "if not\n",
        "please ",
        "Etruria -> ",
    ],
)
def test_work_is_in_proportion_to_the_mail(unit):
    def steps(count):
        grammar, budget = grammar_of(FORMS), StepBudget(600_000)
        parser = SentenceParser(grammar, Lexicon(NAMES, grammar.everyday), budget)
        MailParser(Shaper(parser, (), 0, ""), Lexicon({"power": POWERS}, ())).parse(lines(unit * count), ())
        return 600_000 - budget.left

    assert steps(60) < 2.5 * steps(30)


@pytest.mark.parametrize(
    "rest",
    [[Line("what lovely weather " * 50), Line("")] * 20_000, [Line("hold Legio I " * 500_000)]],
    ids=["many", "long"],
)
def test_an_enormous_mail_is_read_as_far_as_it_can_be_and_says_so(rest):
    reading = read_orders([[Line("hold Socii"), Line(""), *rest]], FORMS, NAMES, powers=POWERS)
    assert wordings(reading) == ["hold Socii"]
    assert "too long" in reading.queries[-1].message
    assert len(reading.queries[-1].line) < 300


@pytest.mark.slow
def test_no_line_of_any_mail_vanishes():
    """Each is passed over, is in a question, or could change what the mail comes to."""
    chance = Random(3)
    samples = SAMPLE.findall((FILES[0].parents[1] / "mails" / "seasons.txt").read_text(encoding="utf-8"))
    typed = sorted(
        {line.strip() for _, text, _ in samples for line in text.split("\n") if line[:1].isalpha()}
    )
    talk = [line for line in typed if read(line).mails[0].passed_over == (line,)]
    for _ in range(150):
        line = chance.choice(talk)
        mails = ["\n\n".join(chance.sample(typed, 3)), f"hold Socii\n\n{line}\n\n{chance.choice(typed)}"]
        reading, without = read(*mails), read(mails[0], mails[1].replace(f"\n{line}\n", "\n", 1))
        accounted = " ".join(
            [*reading.mails[1].passed_over, *(query.line for query in reading.mails[1].queries)]
        )
        is_listed = any(part in accounted for part in re.split(r"[.!?] ?", line) if part)
        changes = (reading.orders, reading.queries) != (without.orders, without.queries)
        assert is_listed or changes or reading.waiting, mails
