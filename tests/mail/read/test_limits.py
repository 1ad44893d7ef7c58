import sys
from random import Random

import pytest

from pbem.mail import limits
from tests.mail import msgs
from tests.mail.letters import (
    HTML,
    MOVE,
    ROME,
    TAG,
    TEXT,
    UMPIRE,
    attached,
    block,
    form,
    gmail,
    mail,
    multipart,
    outlook,
    part,
    wrote,
)


def nested(depth):
    inner = part(TEXT, MOVE)
    for n in range(depth - 1):
        inner = part(f"multipart/mixed; boundary={n}x", b"--%dx\r\n%b\r\n--%dx--" % (n, inner, n))
    return multipart(inner)


TOO_MUCH = {
    "is over 25 MB": lambda: multipart(part(TEXT, MOVE), part("image/png", b"A" * limits.MAIL_BYTES)),
    "over 20 parts one inside another": lambda: nested(21),
    "over 1,000 parts": lambda: multipart(*[part(TEXT, "")] * 1001),
    "over 5,000 headers": lambda: mail(MOVE, *["X: y"] * 5001),
    "over 500,000 lines": lambda: mail("\n" * 500_001),
    "over 20,000 lines of text": lambda: mail("a\n" * 20_001),
    "over 2 MB of text": lambda: mail("a" * (limits.TEXT_BYTES + 1)),
    "over 30,000 HTML tags": lambda: mail("<br>" * 30_001, kind=HTML),
    "over 200 tags one inside another": lambda: mail("<div>" * 3000 + MOVE, kind=HTML),
}


@pytest.mark.parametrize("why", TOO_MUCH)
def test_past_a_limit_the_mail_is_held_and_the_player_told(inbox, why):
    held = inbox.held(TOO_MUCH[why]())
    assert (held.power, why in held.reason, why in held.answer) == ("Rome", True, True)


def test_within_the_limits_it_is_read(inbox):
    assert inbox.lines(nested(20)) == [MOVE]
    photograph = f"<img src='data:image/jpeg;base64,{'A' * limits.TEXT_BYTES}'>"
    assert inbox.lines(mail(MOVE + photograph, kind=HTML)) == [MOVE]


def test_a_msg_that_claims_more_than_it_holds(inbox):
    saved = msgs.msg({msgs.SENDER: ROME, msgs.BODY: MOVE})
    size = saved.index("__substg1.0_1000001F".encode("utf-16-le")) + 120
    assert "is damaged" in inbox.held(saved[:size] + b"\xff\xff\xff\x7f" + saved[size + 4 :]).reason


SAMPLES = [
    mail(f"Rome:\n{MOVE}\n{gmail(outlook(form(MOVE)))}", subject=f"=?utf-8?q?R=C3=A9?= {TAG}"),
    multipart(
        part(HTML, f"<table><tr><td><a href='mailto:{ROME}'>a</a><ol start=2><li>b"), attached("a.txt", "é")
    ),
    multipart(part("message/rfc822", mail(MOVE, kind=f"{TEXT}; format=flowed")), sender=UMPIRE),
    mail(block(ROME) + MOVE, sender=UMPIRE),
    b"From - Mon Mar  2 12:00:00 2026\n" + nested(3).replace(b"Message-ID", b"Content-Transfer-Encoding"),
    msgs.msg({msgs.SENDER: ROME, msgs.BODY: MOVE}, [("a.txt", b"b")], [{msgs.BODY: MOVE}]),
]
SPLINTERS = [
    *(bytes([each]) for each in b'\0\n\r\xff\xe9<>"=;:@*('),
    b"\n\n",
    b"=?utf-7?q?+2AA-?=",
    b"*0*=x'y'%ff",
    b"; charset*=''%00",
    b"; charset=utf-16",
    b"base64",
    b"x-uuencode",
    b"9" * 5000,
    b"\xff\xfe",
    b"\n> ",
    wrote().encode(),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(SAMPLES)))
def test_any_damage_leaves_each_file_read_held_or_passed(inbox, seed):
    random, files = Random(seed), {}
    for n in range(200):
        data = bytearray(SAMPLES[seed])
        for _ in range(random.randint(1, 6)):
            at = random.randrange(len(data))
            splinter = random.choice([*SPLINTERS, random.randbytes(random.randint(1, 9))])
            data[at : at + random.choice([0, 1, len(splinter)])] = splinter
        files[f"{random.choice(['', 'Rome/'])}{n}.eml"] = bytes(data)
    found = inbox.sort(files)
    placed = {each.file for each in [*found.posts, *found.held]} | set(found.passed)
    assert placed == {inbox.path / name for name in files}
    told = [line.text for post in found.posts for line in post.lines] + [held.reason for held in found.held]
    assert "".join(told).encode("utf-8")


def steps_to_sort(inbox, data):
    steps = 0

    def count(frame, event, _):
        nonlocal steps
        steps += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        inbox.sort(data)
    finally:
        sys.settrace(before)
    return steps


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece",
    [
        wrote(),
        wrote() + "\n\n",
        "On 2 March 2026:\n",
        "From: a\n",
        block(),
        "a: 2/3/26\nb: c\n",
        "> a\nb\n",
        "Mare Nostrum\n",
        "ORDERS FOR\n",
        "Rome:\n",
        form(MOVE, turn=2) + "\n",
        "-----Original Message-----\n",
    ],
)
def test_work_is_in_proportion_to_the_mail(inbox, piece):
    inbox.sort(mail(piece))
    small, large = (steps_to_sort(inbox, mail(piece * times)) for times in (50, 400))
    assert large < 10 * small
