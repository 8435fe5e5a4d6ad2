"""The bytes of a CSV, TSV or xlsx file, as numbered rows of cells."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from bs4.dammit import UnicodeDammit

from lib.judge.reading.columns import Row, find_header
from lib.labels import check_row_count, listing

MAX_FILE_MB = 400
MAX_UNPACKED_MB = 200
TOP_ROWS = 100
# Tried in order when there is no byte order mark. Guessing by statistics misreads short files.
_ENCODINGS = ["utf-8", "cp949", "cp1252"]
_NOT_A_TABLE = "This is not a CSV, TSV or xlsx file that can be read. Save it again as CSV UTF-8 or xlsx."

# An extra column may hold whole documents.
csv.field_size_limit(MAX_FILE_MB * 10**6)


@dataclass
class Table:
    top: list[tuple[int, Row]]
    rest: Iterator[tuple[int, Row]]
    unit: str

    @classmethod
    def of(cls, rows: Iterator[tuple[int, Row]], unit: str) -> "Table":
        return cls(list(islice(rows, TOP_ROWS)), rows, unit)

    @property
    def top_rows(self) -> list[Row]:
        return [row for _, row in self.top]

    def below(self, header: int) -> Iterator[tuple[int, Row]]:
        return chain(self.top[header + 1 :], self.rest)


def check_file_size(size: int) -> None:
    if size > MAX_FILE_MB * 10**6:
        raise ValueError(
            f"The file is {size / 10**6:,.0f} MB; the limit is {MAX_FILE_MB} MB. "
            "Save just the two columns of labels."
        )


def open_table(data: bytes, actual: str | None, predicted: str | None, encoding: str | None) -> Table:
    if data.startswith(b"PK\x03\x04"):
        return _best_sheet(data, actual, predicted)
    check_row_count(data.count(b"\n") - TOP_ROWS)
    encoding = encoding or UnicodeDammit(data, user_encodings=_ENCODINGS).original_encoding or _ENCODINGS[0]
    return Table.of(_text_rows(data, encoding, _separator(data, encoding, actual, predicted)), "line")


def _separator(data: bytes, encoding: str, actual: str | None, predicted: str | None) -> str:
    def fit(separator: str) -> tuple[bool, int]:
        top = [row for _, row in islice(_text_rows(data, encoding, separator, strict=False), TOP_ROWS)]
        widths = Counter(len(row) for row in top if len(row) > 1)
        return find_header(top, actual, predicted) is not None, max(widths.values(), default=0)

    fits = {separator: fit(separator) for separator in "\t;,|"}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][1] else " "


def _text_rows(data: bytes, encoding: str, separator: str, strict: bool = True) -> Iterator[tuple[int, Row]]:
    line = 0
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding=encoding, newline="")
        first = text.readline().lstrip("\ufeff")
        if "\0" in first:
            raise ValueError(_NOT_A_TABLE)
        lines = chain([first], text)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        for row in reader:
            yield line + 1, row
            line = reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"Line {line + 1} has a quotation mark that does not close its cell. "
            "Remove it, or save the file again from a spreadsheet."
        ) from error
    except (UnicodeError, LookupError) as error:
        raise ValueError(f'The file cannot be read as "{encoding}". Give another encoding.') from error


def _best_sheet(data: bytes, actual: str | None, predicted: str | None) -> Table:
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= MAX_UNPACKED_MB * 10**6:
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception as error:  # openpyxl reports damage with a dozen different types
        raise ValueError(_NOT_A_TABLE) from error
    if unpacked > MAX_UNPACKED_MB * 10**6:
        raise ValueError(
            f"The workbook unpacks to {unpacked / 10**6:,.0f} MB; the limit is {MAX_UNPACKED_MB} MB. "
            "Save the sheet as CSV."
        )
    sheets = {
        sheet.title: Table.of(_sheet_rows(sheet), "row")
        for sheet in workbook.worksheets
        if sheet.sheet_state == "visible"
    }
    fitting = [name for name in sheets if find_header(sheets[name].top_rows, actual, predicted) is not None]
    if len(fitting) > 1:
        raise ValueError(
            f"Several sheets hold predictions: {listing(fitting)}. Save the one you mean as its own file."
        )
    if fitting:
        return sheets[fitting[0]]
    return max(sheets.values(), key=lambda sheet: len(sheet.top), default=Table.of(iter([]), "row"))


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    # Some programs record a wrong extent, which would cut rows off.
    sheet.reset_dimensions()
    try:
        yield from enumerate(sheet.iter_rows(values_only=True), start=1)
    except Exception as error:
        raise ValueError(_NOT_A_TABLE) from error
