"""The commands, for a Python program to call. See docs/python.md."""

from pbem.core.problems import Problem, Refused
from pbem.umpire.commands.auto import auto
from pbem.umpire.commands.check import check
from pbem.umpire.commands.mark_sent import mark_sent
from pbem.umpire.commands.publish import chronicle, draw_map
from pbem.umpire.commands.receive import receive
from pbem.umpire.commands.remind import remind
from pbem.umpire.commands.report import report
from pbem.umpire.commands.run import end, run
from pbem.umpire.commands.send import send
from pbem.umpire.commands.status import status
from pbem.umpire.commands.unpack import unpack
from pbem.umpire.commands.verify_campaign import verify_campaign
from pbem.umpire.commands.verify_report import verify_report
from pbem.umpire.setup.new import new
from pbem.umpire.turn.waiting import Waiting
from pbem.umpire.undo.undo import undo

__all__ = [
    "Problem",
    "Refused",
    "Waiting",
    "auto",
    "check",
    "chronicle",
    "draw_map",
    "end",
    "mark_sent",
    "new",
    "receive",
    "remind",
    "report",
    "run",
    "send",
    "status",
    "undo",
    "unpack",
    "verify_campaign",
    "verify_report",
]
