"""Makes the files in this folder with other programs' writers. Needs pyarrow and XlsxWriter."""

from datetime import date, datetime, time, timezone
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

MOMENT = datetime(1969, 12, 31, 23, 59, 58, 123000)

types = {
    "flag": (True, pa.bool_()),
    "tiny": (-5, pa.int8()),
    "unsigned": (2**64 - 1, pa.uint64()),
    "single": (19.99, pa.float32()),
    "double": (1.5e300, pa.float64()),
    "small": (Decimal("-1.234"), pa.decimal128(5, 3)),
    "wide": (Decimal("123456789012345678901234567890.12"), pa.decimal128(38, 2)),
    "code": ("007", pa.string()),
    "bytes": (b"\x00\xff", pa.binary()),
    "uuid": (UUID(int=1).bytes, pa.uuid()),
    "day": (date(1600, 2, 29), pa.date32()),
    "clock": (time(1, 2, 3, 4000), pa.time32("ms")),
    "local": (MOMENT, pa.timestamp("ms")),
    "fine": (-1, pa.timestamp("ns")),
    "instant": (MOMENT.replace(tzinfo=timezone.utc), pa.timestamp("us", "UTC")),
    "list": ([[1, None], [], None], pa.list_(pa.list_(pa.int32()))),
    "struct": ({"a": None, "b": [{"c": "x"}]}, None),
    "map": ([(1, "x"), (2, None)], pa.map_(pa.int32(), pa.string())),
}
pq.write_table(
    pa.table({name: pa.array([value, None], kind) for name, (value, kind) in types.items()}),
    "types.parquet",
    store_schema=False,
    write_statistics=False,
)
pq.write_table(pa.table({"at": [MOMENT]}), "int96.parquet", use_deprecated_int96_timestamps=True)

rows = pa.table(
    {"id": range(300), "name": [None if i % 7 == 0 else f"n{i % 5}" for i in range(300)]}
)
for codec in ["none", "snappy", "gzip", "zstd", "brotli", "lz4"]:
    pq.write_table(
        rows, f"{codec}.parquet", compression=codec, row_group_size=200, store_schema=False
    )
pq.write_table(
    rows,
    "version2.parquet",
    data_page_version="2.0",
    use_dictionary=False,
    store_schema=False,
    column_encoding={"id": "DELTA_BINARY_PACKED", "name": "DELTA_BYTE_ARRAY"},
    data_page_size=100,
    write_batch_size=50,
    write_page_checksum=True,
)

with xlsxwriter.Workbook("report.xlsx") as book:
    sheet = book.add_worksheet("Prices")
    sheet.write("B1", "Prices in March")
    sheet.write_row("B3", ["Id", "Zip", "Price", "Since", "Changed", "Opens", "Active", "Twice"])
    formats = [
        {},
        {"num_format": "00000"},
        {"num_format": '#,##0.00 "USD"'},
        {"num_format": 14},
        {"num_format": "[$-409]d/m/yy h:mm AM/PM"},
        {"num_format": "h:mm"},
        {},
    ]
    values = [
        [1, 501, 0.1 + 0.2, date(2026, 3, 4), datetime(2026, 3, 4, 22, 15, 1), time(9, 30), True],
        [2, 12345, 1.234, date(1999, 12, 31), datetime(2026, 3, 5), None, False],
    ]
    for row, cells in enumerate(values, 3):
        for column, (value, style) in enumerate(zip(cells, formats, strict=False), 1):
            sheet.write(row, column, value, book.add_format(style))
        sheet.write_formula(row, 8, f"=B{row + 1}*2", None, cells[0] * 2)
    book.add_worksheet("Empty")
    hidden = book.add_worksheet("Lists")
    hidden.write("A1", "x")
    hidden.hide()

with xlsxwriter.Workbook("sheets.xlsx", {"date_1904": True}) as book:
    book.add_worksheet("Notes").write_column("A1", ["note", "hello"])
    sheet = book.add_worksheet("Data")
    sheet.write_row("A1", ["day", "ratio"])
    for row in range(1, 5):
        sheet.write(row, 0, date(2026, 3, row), book.add_format({"num_format": "yyyy-mm-dd"}))
        sheet.write_formula(
            row, 1, "=1/0" if row == 4 else "=2", None, "#DIV/0!" if row == 4 else 2
        )
