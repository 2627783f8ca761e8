"""A sheet of A4 to print, and the pieces of HTML that it is made of. An answer lies in <ins>."""

import re
from base64 import b64encode
from html import escape, unescape
from importlib.resources import files


class Worksheet:
    """A sheet that shows itself, with a link that saves it as a page to print."""

    def __init__(self, title: str, parts: list[str], file_stem: str, is_key: bool) -> None:
        top = f"<div><h1>{escape(title)}</h1> {'' if is_key else blank('Name', '')}</div>"
        body = "\n".join([top, *parts])
        self._body = (
            body if is_key else re.sub("<ins>.*?</ins>", "<ins><small>_</small></ins>", body)
        )
        self._file_name = f"{file_stem}{'-key' if is_key else ''}.html"

    def __repr__(self) -> str:
        lines = unescape(re.sub("<.*?>", "", self._body)).splitlines()
        return "\n".join(" ".join(line.split()) for line in lines)

    def _repr_html_(self) -> str:
        styles = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
        sheet = f'<style>{styles}</style><div class="tg-sheet mathjax_ignore">{self._body}</div>'
        page = (
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Worksheet</title>'
            f"<style>@page {{ size: A4; margin: 10mm }}</style>{sheet}</html>"
        )
        address = f"data:text/html;base64,{b64encode(page.encode()).decode()}"
        return (
            f'<p><a download="{self._file_name}" href="{address}">Save this sheet</a>, then open '
            f"the file and print it.</p>{sheet}"
        )


def task(heading: str, *paragraphs: str) -> str:
    return "\n".join([f"<h2>{heading}</h2>", *(f"<p>{escape(each)}</p>" for each in paragraphs)])


def blank(label: str, answer: object) -> str:
    return f"<label>{label} <b><ins>{escape(str(answer))}</ins></b></label>"


def table(heads: list[str], rows: list[tuple[str, list[str]]]) -> str:
    """The columns' heads, and each row's head and its <td> cells."""
    lines = [" ".join(f"<th>{head}</th>" for head in ["", *heads])]
    lines += [" ".join([f"<th>{head}</th>", *cells]) for head, cells in rows]
    body = "\n".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table style="--cells: {max(len(heads), len(rows))}">{body}</table>'
