"""Declared sheets to and from .xlsx. Most commands need only these, and not `create`, `adopt` or `merge`."""

from pbem.workbook.files import (
    WorkbookInUse,
    conflicted_copies,
    find_workbook,
    refuse_if_open,
)
from pbem.workbook.read.lookalikes import Lookalike
from pbem.workbook.read.starter import read_starter, starter_layout
from pbem.workbook.values.format import shown
from pbem.workbook.values.parse import parse_typed_text
from pbem.workbook.workbook_file import PatchResult, WorkbookFile, workbook_bytes

__all__ = [
    "Lookalike",
    "PatchResult",
    "WorkbookFile",
    "WorkbookInUse",
    "conflicted_copies",
    "find_workbook",
    "parse_typed_text",
    "read_starter",
    "refuse_if_open",
    "shown",
    "starter_layout",
    "workbook_bytes",
]
