import io
import sys

import pytest

from exactgame.errors import InputError, LimitError
from exactgame.formats.source import read_bytes, read_text

TEXT = "Été;1\n2;3\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_endings_read_the_same(saved, encoding, ending):
    assert read_text(saved(TEXT.replace("\n", ending).encode(encoding))) == TEXT


@pytest.mark.parametrize(
    "text", ["−3\n(1-p)*p", ",L,R\nU,3,−1\nD,−2,1\n", "½\n0.5\n0\n", "€3|✊\n0|0.5"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le"])
def test_a_few_signs_do_not_mislead(saved, text, encoding):
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("text", ["0.5;0.333333;€3;£2\n", "0.5|0.5|-1\n€3|×|0\n"])
def test_the_euro_of_windows_stays_a_euro(saved, text):
    assert read_text(saved(text.encode("cp1252"))) == text


def test_labels_in_another_code_page_leave_the_numbers_alone(saved):
    assert read_text(saved("グー、;1\n2;3\n".encode("shift_jis"))).endswith(";1\n2;3\n")


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert read_text("-") == TEXT


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04", "zip archive"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"\x7fELF\x02\x01\x01\0\0\0", "binary data"),
        (TEXT.encode("utf-16")[:-1], "broken UTF-16"),
    ],
)
def test_what_is_no_text_is_named(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_text(saved(content))


def test_a_directory_and_a_missing_file_are_named(tmp_path):
    with pytest.raises(InputError, match="is a directory"):
        read_text(tmp_path)
    with pytest.raises(InputError, match=r"cannot read .*absent"):
        read_text(tmp_path / "absent")


def test_the_limit_holds_for_files_and_streams(saved, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"12345")))
    assert read_bytes(saved("12345"), limit=5) == b"12345"
    for source in (saved("12345"), "-"):
        with pytest.raises(LimitError):
            read_bytes(source, limit=4)
