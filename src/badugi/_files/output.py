"""Writing a file's rows with their results, in the format that the output's name calls for."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, cast

from ..errors import BadugiError, needs_extra, printable
from .csv_writer import CsvWriter
from .reader import HandFile, Note, Piece
from .replace import descriptor_of, replacing
from .results import Results
from .rows import Row
from .values import to_json

# Any other name gets text, as `out`, `out.txt` and the names of temporary files always have.
_FORMATS = {
    **dict.fromkeys([".jsonl", ".ndjson"], "JSON Lines"),
    **dict.fromkeys([".parquet", ".parq", ".pq"], "Parquet"),
}
_NOT_WRITTEN = """
    .xlsx .xlsm .xlsb .xls .ods .numbers .docx .doc .odt .rtf .pdf .html .htm .png .svg
    .json .xml .yaml .yml .toml .arrow .arrows .feather .ipc .orc .avro .h5 .hdf5 .hdf
    .npy .npz .pkl .pickle .mat .rds .rdata .sav .dta .db .sqlite .sqlite3 .duckdb
    .zip .7z .rar .tar .tgz .gz .gzip .bz2 .xz .lzma .zst .zstd .lz4 .br .snappy
""".split()  # noqa: SIM905


@contextmanager
def opened(path: str, file: HandFile, only_results: bool) -> Iterator[IO[bytes]]:
    """The stream for an output, which is packed if its name ends in `.gz`.

    With `only_results` it gets no row of the input.
    """
    if cause := _objection(path, file, only_results):
        raise BadugiError(f"{printable(path)}: {cause}")
    with replacing(path) as out:
        with suppress(io.UnsupportedOperation):  # a stream in memory has no descriptor
            if file.source.is_at(out.fileno()):
                raise file.source.error("the results would be added to it while it is being read")
        if not _is_packed(path):
            yield out
            return
        import gzip

        with gzip.GzipFile("", "wb", 6, out, mtime=0) as unpacked:
            yield cast(IO[bytes], unpacked)


def _objection(path: str, file: HandFile, only_results: bool) -> str | None:
    """Why a name would mislead about what is in the file, or cost the input some of its data."""
    suffix, written = _suffix(path), _format(path)
    if suffix in _NOT_WRITTEN and not (only_results and suffix == ".json"):
        return (
            f"--output does not write {suffix}, so name it .csv, which spreadsheets open,"
            " or .tsv, .jsonl or .parquet. Text may end in .gz."
        )
    if written == "Parquet" and _is_packed(path):
        return "Parquet is compressed already, so leave out the .gz"
    if written == "Parquet" and only_results:
        return "--json writes JSON Lines, so leave it out for Parquet"
    if descriptor_of(path) is not None or not file.source.is_at(path):
        return None
    if only_results:
        return (
            "--json writes only the results, so the input's rows would be lost."
            " Give --output another name, or leave out --json."
        )
    if written != file.format:
        return (
            f"it is {file.format}, and would be replaced by {written}. Give --output another name."
        )
    return None


def write_rows(
    file: HandFile, pieces: Iterable[Piece], path: str, out: IO[bytes], ace_high: bool, note: Note
) -> None:
    """Write the pieces of a file, with their results, to the stream that was `opened`."""
    results = Results(file.layout, ace_high)
    with file.source.locating():
        if _format(path) == "Parquet":
            with needs_extra("files", f"{printable(path)}: writing Parquet"):
                from .parquet_writer import write_parquet
            write_parquet(_noting_titles(file, pieces, note), results, out)
        elif _format(path) == "JSON Lines":
            out.writelines(map(_json_lines(results), _noting_titles(file, pieces, note)))
        else:
            if descriptor_of(path) is None:
                out.write(codecs.BOM_UTF8)  # without it, Excel reads UTF-8 as Windows-1252
            writer = CsvWriter(results, _delimiter(_suffix(path), file.layout.delimiter))
            out.writelines(map(writer, pieces))


def _is_packed(path: str) -> bool:
    return path.lower().endswith(".gz")


def _suffix(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


def _format(path: str) -> str:
    return _FORMATS.get(_suffix(path), "text")


def _delimiter(suffix: str, given: str) -> str:
    if suffix == ".csv":
        return ";" if given == ";" else ","
    return "\t" if suffix in (".tsv", ".tab") else given or "\t"


def _noting_titles(file: HandFile, pieces: Iterable[Piece], note: Note) -> Iterator[Piece]:
    """The pieces, with a note on each title: a format of named columns has no place for one."""
    layout = file.layout
    for piece in pieces:
        row = piece.source
        if isinstance(row, Row) and row.line < layout.first_line and row != layout.header:
            if row.filled() and not row.is_hint(layout.delimiter):
                left_out = f"the title {layout.text_of(row)} is left out of the output"
                note(str(file.source.error(left_out, row.line)))
        else:
            yield piece


def _json_lines(results: Results) -> Callable[[Piece], bytes]:
    """From a piece to its objects. One that came as JSON keeps its text, to the last digit."""
    added = [to_json(dict(zip(results.names, each, strict=True))) for each in results.values]

    def render(piece: Piece) -> bytes:
        records, row = results.records(piece), piece.source
        texts = [row.json] if isinstance(row, Row) and row.json else map(to_json, records)
        ranks = results.ranks(piece.ids)
        pairs = zip(texts, ranks, strict=True)
        lines = "".join([f"{text[:-1]}, {added[rank][1:]}\n" for text, rank in pairs])
        return lines.encode()

    return render
