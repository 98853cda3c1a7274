import csv
import io
import zipfile

import pytest
import xlsxwriter

from textcls.corpus.corpus import File, ReadOptions
from textcls.reading.read import read_files


class Save:
    """Files as other programs write them."""

    @staticmethod
    def csv(rows, **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        return text.getvalue()

    @staticmethod
    def zip(members):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    @staticmethod
    def xlsx(**sheets):
        data = io.BytesIO()
        plain = {"strings_to_formulas": False, "strings_to_urls": False, "default_date_format": "yyyy-mm-dd"}
        with xlsxwriter.Workbook(data, {"in_memory": True, **plain}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return data.getvalue()

    @classmethod
    def ods(cls, rows_as_xml):
        spaces = " ".join(
            f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
            for name in ("office", "table", "text")
        )
        sheet = f'<table:table table:name="data">{rows_as_xml}</table:table>'
        body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
        content = f"<office:document-content {spaces}>{body}</office:document-content>"
        return cls.zip(
            {
                "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
                "META-INF/manifest.xml": "<manifest/>",
                "content.xml": content,
            }
        )

    @staticmethod
    def parquet(rows, **options):
        import pyarrow.parquet

        data = io.BytesIO()
        columns = {name: cells for name, *cells in zip(*rows, strict=True)}
        pyarrow.parquet.write_table(pyarrow.table(columns), data, **options)
        return data.getvalue()

    @staticmethod
    def files(contents):
        return [
            File(name, data.encode() if isinstance(data, str) else data) for name, data in contents.items()
        ]


@pytest.fixture(scope="session")
def save():
    return Save


@pytest.fixture(scope="session")
def read():
    """Reads `{name: text or bytes}` as one corpus."""
    return lambda contents, **options: read_files(Save.files(contents), ReadOptions(**options))


@pytest.fixture(scope="session")
def rows_in(read):
    def rows(contents, **options):
        corpus = read(contents, **options)
        return list(zip(corpus.texts, corpus.labels, strict=True))

    return rows


@pytest.fixture(scope="session")
def tickets():
    return [
        ("申请退款三天了，钱还没有到账", "退款"),
        ("退货已经签收，什么时候退钱", "退款"),
        ("重复扣款了两次，请退回一笔", "退款"),
        ("快递一直停在中转站没有更新", "物流"),
        ("包裹显示已送达，可我没收到", "物流"),
        ("能不能把收货地址改到公司", "物流"),
        ("需要开一张增值税专用发票", "发票"),
        ("发票抬头写错了，可以重开吗", "发票"),
        ("电子发票没有发到我的邮箱", "发票"),
    ]
