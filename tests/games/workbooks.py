"""Workbooks as spreadsheet libraries save them. Each sheet is given by name, as its rows."""

import io

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def excel(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(**sheets):
    return saved(excel(**sheets))


def ods(**sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for values in rows:
            table.addElement(row := TableRow())
            for value in values:
                if isinstance(value, str):
                    row.addElement(cell := TableCell(valuetype="string"))
                else:
                    row.addElement(cell := TableCell(valuetype="float", value=value))
                cell.addElement(P(text=str(value)))
            row.addElement(TableCell(numbercolumnsrepeated=1000))
        # LibreOffice pads a formatted sheet to its full size.
        table.addElement(row := TableRow(numberrowsrepeated=1_000_000))
        row.addElement(TableCell(numbercolumnsrepeated=1000))
    return saved(book)
