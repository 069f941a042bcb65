"""Builds flat OpenDocument texts, and converts them with LibreOffice (`soffice`)."""

import html
import subprocess
from collections.abc import Iterable
from pathlib import Path

NAMESPACE_SUFFIXES = {
    "office": "office:1.0",
    "style": "style:1.0",
    "text": "text:1.0",
    "table": "table:1.0",
    "draw": "drawing:1.0",
    "fo": "xsl-fo-compatible:1.0",
    "svg": "svg-compatible:1.0",
}


def format_paragraphs(paragraphs: Iterable[str]) -> str:
    return "".join(f"<text:p>{html.escape(paragraph)}</text:p>" for paragraph in paragraphs)


def format_document(
    body: str,
    *,
    width_cm: int = 12,
    height_cm: int = 7,
    column_count: int = 1,
    alignment: str = "justify",
) -> str:
    """Returns a document that has the XML `body`, a page header and a page footer.

    The default page is so small that sentences continue across pages.
    """
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{suffix}"'
        for prefix, suffix in NAMESPACE_SUFFIXES.items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:default-style style:family="paragraph">
<style:paragraph-properties fo:text-align="{alignment}" fo:orphans="0" fo:widows="0"/>
<style:text-properties fo:font-size="11pt" style:font-size-asian="11pt"
 style:font-family-asian="Noto Sans CJK SC" style:language-asian="zh" style:country-asian="CN"/>
</style:default-style></office:styles>
<office:automatic-styles>
<style:style style:name="cell" style:family="table-cell">
<style:table-cell-properties fo:border="0.5pt solid #000000" fo:padding="0.1cm"/></style:style>
<style:style style:name="bold" style:family="text">
<style:text-properties style:font-weight-asian="bold"/></style:style>
<text:list-style style:name="cases">
<text:list-level-style-number text:level="1" style:num-prefix="例" style:num-suffix="."
 style:num-format="1"/>
<text:list-level-style-number text:level="2" style:num-format="①, ②, ③, ..."/></text:list-style>
<style:page-layout style:name="page"><style:page-layout-properties
 fo:page-width="{width_cm}cm"
 fo:page-height="{height_cm}cm" fo:margin="0.5cm">
<style:columns fo:column-count="{column_count}" fo:column-gap="0.8cm"/>
</style:page-layout-properties>
<style:header-style/><style:footer-style/></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
<style:header><text:p>内部资料</text:p></style:header>
<style:footer><text:p>第 <text:page-number text:select-page="current"/> 页</text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def convert_document(
    work_directory: Path, file_name: str, content: str, output_filter: str, *options: str
) -> Path:
    """Writes `content` to `file_name`, converts it into `work_directory/out`, and returns the path.

    `output_filter` is the value of `--convert-to`: an extension, optionally followed by a colon and
    filter settings. `options` are further arguments of `soffice`.
    """
    source_path = work_directory / file_name
    source_path.write_text(content, encoding="utf-8")
    output_directory = work_directory / "out"
    profile_option = f"-env:UserInstallation={(work_directory / 'profile').as_uri()}"
    command = ["soffice", profile_option, "--headless", *options, "--convert-to", output_filter]
    subprocess.run([*command, "--outdir", output_directory, source_path], check=True)
    output_path = output_directory / f"{source_path.stem}.{output_filter.partition(':')[0]}"
    # `soffice` exits with status 0 even when the conversion fails.
    if not output_path.exists():
        raise FileNotFoundError(f"soffice did not write {output_path}; install LibreOffice Writer")
    return output_path
