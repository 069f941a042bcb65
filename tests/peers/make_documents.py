"""Generates the documents in crates/corpus/tests/samples from manual.txt, which is model-written.

Requires LibreOffice Writer and Calc, `pdftoppm` and the font Noto Sans CJK SC.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.peers.opendocument import convert_document, format_document, format_paragraphs

SAMPLES_DIRECTORY = Path(__file__).parents[2] / "crates/corpus/tests/samples"
TABLE_ROWS = [
    ["故障部位", "处理措施"],
    ["盘形制动器", "更换碟形弹簧并重新调整闸瓦间隙和贴闸油压"],
    ["电液比例溢流阀先导级阻尼孔", "清洗阀芯"],
]
MAINTENANCE_LOG_CSV = """三号井提升机检修记录
序号,日期,设备名称,故障描述,处理措施,检修人,停机时间(h)
1,2024-03-01,主提升机,减速器漏油,更换骨架油封,张三,1.5
2,2024-03-08,副提升机,天轮衬垫磨损,调整轴承座,李四,4
"""
# The character codes of the separator and the quote, and LibreOffice's code for UTF-8.
CSV_INPUT_FILTER = "--infilter=CSV:44,34,76"


def format_manual_text() -> str:
    """Returns the paragraphs of manual.txt, with a style change in the middle of a term."""
    lines = (SAMPLES_DIRECTORY / "manual.txt").read_text(encoding="utf-8").splitlines()
    partly_bold = '<text:span text:style-name="bold">深度</text:span>指'
    return format_paragraphs(lines).replace("深度指", partly_bold)


def format_table() -> str:
    cell = '<table:table-cell table:style-name="cell"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in TABLE_ROWS
    )
    columns = '<table:table-column table:number-columns-repeated="2"/>'
    return f"<table:table>{columns}{rows}</table:table>"


def format_numbered_list() -> str:
    format_item = "<text:list-item><text:p>{}</text:p>{}</text:list-item>".format
    steps = f"<text:list>{format_item('检查', '')}{format_item('更换', '')}</text:list>"
    return f'<text:list text:style-name="cases">{format_item("漏油", steps) * 2}</text:list>'


def format_full_page_image(path: Path) -> str:
    return f"""<text:p><draw:frame text:anchor-type="page" text:anchor-page-number="1"
 svg:x="0cm" svg:y="0cm" svg:width="12cm" svg:height="7cm">
<draw:image xlink:href="{path.as_uri()}"/></draw:frame></text:p>"""


def format_minimal_document(body: str) -> str:
    """Returns a document whose only text, apart from `body`, is the page number."""
    return format_document(body).replace("内部资料", "").replace("第 ", "").replace(" 页", "")


def format_pdf_filter(**settings: str | bool) -> str:
    """Returns the `--convert-to` value that exports a PDF with `settings`."""
    typed_settings = {
        name: {
            "type": "boolean" if isinstance(value, bool) else "string",
            "value": str(value).lower(),
        }
        for name, value in settings.items()
    }
    return f"pdf:writer_pdf_Export:{json.dumps(typed_settings)}"


def write_text_documents(work_directory: Path) -> None:
    manual = format_document(format_manual_text() + format_table())
    for extension in ("docx", "pdf", "html", "doc"):
        convert_document(work_directory, "manual.fodt", manual, extension)
    numbered = format_document(format_numbered_list())
    convert_document(work_directory, "numbered.fodt", numbered, "docx")
    columns = format_document(format_manual_text(), width_cm=13, column_count=2, alignment="start")
    convert_document(work_directory, "columns.fodt", columns, "pdf")


def write_encrypted_pdfs(work_directory: Path) -> None:
    document = format_minimal_document(format_paragraphs(["PLC"]))
    locked_filter = format_pdf_filter(EncryptFile=True, DocumentOpenPassword="open")
    convert_document(work_directory, "locked.fodt", document, locked_filter)
    restricted_filter = format_pdf_filter(RestrictPermissions=True, PermissionPassword="owner")
    convert_document(work_directory, "restricted.fodt", document, restricted_filter)


def write_scanned_pdf(work_directory: Path, source_pdf: Path) -> None:
    """Writes a PDF that holds only an image of the first page of `source_pdf`."""
    command = ["pdftoppm", "-mono", "-png", "-r", "40", "-singlefile"]
    subprocess.run([*command, source_pdf, work_directory / "scan"], check=True)
    document = format_minimal_document(format_full_page_image(work_directory / "scan.png"))
    convert_document(work_directory, "scanned.fodt", document, "pdf")


def write_workbooks(work_directory: Path) -> None:
    for extension in ("xlsx", "xls", "ods"):
        convert_document(
            work_directory, "log.csv", MAINTENANCE_LOG_CSV, extension, CSV_INPUT_FILTER
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        work_directory = Path(directory)
        write_text_documents(work_directory)
        write_encrypted_pdfs(work_directory)
        write_scanned_pdf(work_directory, work_directory / "out/manual.pdf")
        write_workbooks(work_directory)
        shutil.copytree(work_directory / "out", SAMPLES_DIRECTORY, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
