"""The plain text of a mail."""

import textwrap
from random import Random

from pbem.reports.blocks import Block
from pbem.reports.text_part import WIDTH, as_text


def test_a_line_is_wrapped_as_late_as_it_can_be_and_no_word_is_broken():
    chance = Random(1)
    for _ in range(300):
        words = " ".join("x" * chance.choice([1, 2, 9, 20, 55, 56, 57, 70]) for _ in range(9))
        wanted = textwrap.fill(
            words, WIDTH, initial_indent="* ", subsequent_indent="  ", break_long_words=False
        )
        assert as_text("Italy", [Block("bullets", lines=(words,))], []) == f"{wanted}\n"
