import msgspec

from pbem.umpire.store.mail_state import SentCopy


def test_a_copy_is_stored_small_and_gives_its_words_back():
    text, page = "Legio I marched to Genève.\n" * 100, "✓ Legio I marched. " * 100
    stored = msgspec.json.encode(SentCopy.of(3, "Report", text, page))
    assert len(stored) < len(text) / 4
    assert msgspec.json.decode(stored, type=SentCopy).texts() == [text, page]


def test_a_copy_that_was_stored_in_full_is_read():
    stored = b'{"turn": 3, "subject": "Report", "text": "plain", "page": "marked up"}'
    assert msgspec.json.decode(stored, type=SentCopy).texts() == ["plain", "marked up"]
