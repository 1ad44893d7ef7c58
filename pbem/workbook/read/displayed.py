"""A table as the text that Excel shows."""

from pbem.core.own_data import DisplayedRow, DisplayedSheet
from pbem.workbook.read.tables import Table
from pbem.workbook.values.display import displayed
from pbem.workbook.xlsx.cells import Grid


def displayed_sheet(table: Table, grid: Grid, headings: tuple[str, ...]) -> DisplayedSheet:
    headed = {cell.text: column for column, cell in reversed(grid.rows.get(table.header, {}).items())}
    columns = {heading: headed[heading] for heading in headings if heading in headed}
    rows = (
        DisplayedRow(
            number,
            tuple(displayed(line[column]) if column in line else "" for column in columns.values()),
            {
                heading: table.where(number, column)
                for heading, column in columns.items()
                if column in line and line[column].fault == "no result"
            },
        )
        for number, line in sorted(table.rows.items())
    )
    addresses = tuple(table.where(1, column).removesuffix("1") for column in columns.values())
    return DisplayedSheet(table.title, tuple(columns), tuple(rows), addresses)
