"""Writes rows as each kind of spreadsheet saves them."""

import csv
import io
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import xlwt

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                sheet.write(y, x, cell)
    book.save(path)
    return path


def ods(path, sheets, repeat=1):
    def cell(value):
        kind = 'string"' if isinstance(value, str) else f'float" office:value="{value}"'
        return (
            f'<table:table-cell table:number-columns-repeated="{repeat}" office:value-type="{kind}>'
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )

    def line(row):
        cells = "".join(map(cell, row)) + '<table:table-cell table:number-columns-repeated="1000"/>'
        return f'<table:table-row table:number-rows-repeated="{repeat}">{cells}</table:table-row>'

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(line, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        archive.writestr(
            "content.xml", f"<office:document-content {_SPACES}>{body}</office:document-content>"
        )
    return path


def text(separator, encoding):
    def write(path, sheets):
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=separator).writerows(*sheets.values())
        path.write_bytes(buffer.getvalue().encode(encoding))
        return path

    return write


WRITERS = {
    "list.xlsx": xlsx,
    "LIST.XLS": xls,
    "list.ods": ods,
    "windows.csv": text(";", "cp1252"),
    "utf-8.csv": text(",", "utf-8-sig"),
    "unicode.txt": text("\t", "utf-16"),
}
ARMOURY = [
    ["Râtelier du convoi"],
    [],
    ["Arme", "Type", "Dégâts", "Portée", "Munitions", "Prix (€)"],
    ["Cloueuse « Sœur Anne »", "Légère", 4, "5/10/20", 30, 250],
    ["Harpon à vapeur", "Lourde", "2D+1d4", "1,5 km", "—", 1200],
    ["Écumoire", "Épaule", "3d6x2", "40 m", "?", ""],
]
