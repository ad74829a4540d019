"""Word lists: synonyms (MyThes, Open Multilingual Wordnet, two-column tables), frequencies and spellings."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from annot.errors import FileError
from annot.locale import Message
from exports.archives import is_zip
from exports.files import File
from exports.problems import Problems, shown
from exports.tables import Row, read_rows

# A set of n words makes n² pairs. The French thesaurus and wordnets have well under a million each.
MAX_PAIRS = 5_000_000

_LINE_END = re.compile(r"\r\n?|\n")
_MYTHES_HEAD = re.compile(r"([^|]*)\|\s*(\d{1,6})")
_MYTHES_START = re.compile(r"\s*+(?:[\w-]++\s++)?[^|\r\n]*+\| *\d+[ \t]*[\r\n]\s*+[^|\r\n]*+\|")
# Besides UTF-8, the charsets that a MyThes file may declare.
_MYTHES_CHARSET = re.compile(
    rb"(?:microsoft-)?(iso-?8859-(?:[1-9]|1[0345])|koi8-[ru]|cp1251)\s", re.IGNORECASE
)
_MYTHES_POS = {
    "n": re.compile(r"\b(?:nom|noun|subst\w*|sust\w*|s\.[mf])\b"),
    "v": re.compile(r"\b(?:verb\w*|v)\b"),
    "a": re.compile(r"\b(?:adj|agg)"),
    "r": re.compile(r"\b(?:adv|avv)"),
}
_NOTE = re.compile(r"\([^()]*\)")
_NOT_A_SYNONYM = re.compile(r"ant[oóô]n[iy]m|generic|related|begriff|gegenwort", re.IGNORECASE)
_WORDNET_ROW = re.compile(r'[\s"]*+(\d{8}-[nvasrNVASR])[ "]*+\t[ "]*+(?:[\w-]++:)?(\w++)[^\t]*+\t"?([^\t"]*)')
_WORDNET_START = re.compile(r'\d{8}-[nvasr][ "]*+\t')
_WORD_COLUMN = re.compile(r"(?:word|mot|lemma|lemme|forme?|ortho)s?(?:[ _]?1)?", re.IGNORECASE)
_SYNONYM_COLUMN = re.compile(r"(?:synonyme?|substitute?)s?|(?:word|mot)[ _]?2", re.IGNORECASE)
_FREQUENCY_COLUMN = re.compile(r"fr[eé]q\w*|counts?|occurrences?|nombre|effectif", re.IGNORECASE)
_TITLE_ROWS = 10
_SAMPLE_ROWS = 100
# The last two are for frequency lists such as `maison 12` and, as `uniq -c` writes them, `12 maison`.
_SEPARATORS = [re.compile(mark) for mark in ("\t", ";", r" (?=\d[\d.,]*+$)", r"(?<=\d) (?=[^\s,]++$)")]
_NUMBER = re.compile(r"[.,]?\d[\d.,\s'’]*+(?:[eE][+-]?\d+)?")
_GROUPING = re.compile(r"[\s'’]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_OTHER_MARK = {".": ",", ",": "."}


class SynonymSet(NamedTuple):
    """Words that are all synonyms of each other or, if `headed`, each a synonym of the first.

    `pos` holds the letters of the parts of speech that they may have; it is empty where the list is silent.
    """

    words: tuple[str, ...]
    pos: str = ""
    headed: bool = False


class _Entry(NamedTuple):
    line: int
    word: str
    number: str


def read_synonyms(file: File) -> list[SynonymSet]:
    """The format is told from the content, whatever the file's name."""
    text = _text(file)
    if _MYTHES_START.match(text):
        found = _mythes(file.name, _LINE_END.split(text))
    elif _WORDNET_START.search(text):
        found = _wordnet(file.name, _LINE_END.split(text))
    else:
        found = _pairs(file)
    sets = [entry for entry in found if len(entry.words) > 1]
    if not sets:
        raise FileError(
            file.name,
            Message(
                "no synonyms found. Give a MyThes .dat, a Wordnet .tab, or a table of words and synonyms."
            ),
        )
    if sum(len(words) - 1 if headed else math.comb(len(words), 2) for words, _, headed in sets) > MAX_PAIRS:
        millions = MAX_PAIRS // 10**6
        raise FileError(
            file.name,
            Message("the list has over {millions} million pairs of synonyms. Shorten it.", millions=millions),
        )
    return sets


def _text(file: File) -> str:
    if is_zip(file):
        return ""  # A workbook can only be a table.
    declared = _MYTHES_CHARSET.match(file.data)
    return (replace(file, code_page=declared[1].decode()) if declared else file).text()


def _mythes(name: str, lines: list[str]) -> list[SynonymSet]:
    """After the charset, `word|2` announces two meanings, each `(part of speech)|synonym|synonym`."""
    sets = []
    rows = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    at = 0 if "|" in rows[0][1] else 1
    while at < len(rows):
        number, line = rows[at]
        head = _MYTHES_HEAD.fullmatch(line)
        meanings = [text for _, text in rows[at + 1 : at + 1 + int(head[2])]] if head else []
        if not head or len(meanings) < int(head[2]) or any(map(_swallows_an_entry, meanings)):
            raise FileError(
                name,
                Message(
                    "expected “word|N”, then N lines of synonyms. Check this entry and the one before."
                ).at(number),
            )
        if word := _NOTE.sub("", head[1]).strip():
            sets += [_meaning(word, meaning) for meaning in meanings]
        at += 1 + len(meanings)
    return sets


def _swallows_an_entry(meaning: str) -> bool:
    """`(noun)|12` is a meaning of `dozen`, but `word|12` shows that the count before it was too high."""
    return meaning[0].isalpha() and bool(_MYTHES_HEAD.fullmatch(meaning))


def _meaning(word: str, line: str) -> SynonymSet:
    label, *cells = line.split("|")
    pos = "".join(letter for letter, names in _MYTHES_POS.items() if names.search(label.lower()))
    synonyms = [
        _NOTE.sub("", cell) if "(" in cell else cell
        for cell in cells
        if "(" not in cell or not _NOT_A_SYNONYM.search(cell.partition("(")[2])
    ]
    return SynonymSet(_distinct([word, *synonyms]), pos, headed=True)


def _wordnet(name: str, lines: list[str]) -> list[SynonymSet]:
    """Rows are `00001740-v<TAB>fra:lemma<TAB>respirer`, among definitions and examples."""
    synsets = defaultdict(list)
    problems = Problems(name)
    for number, line in enumerate(lines, 1):
        if row := _WORDNET_ROW.match(line):
            if row[2].lower() == "lemma":
                # Satellite adjectives are marked `s` in some tables and `a` in others.
                synsets[row[1].lower().replace("s", "a")].append(row[3].replace("_", " "))
        elif (synsets or line[:8].isdigit()) and line.strip() and not line.startswith("#"):
            problems.add(
                number,
                Message("expected a synset, a type and a word, separated by tabs. Mend or remove the line."),
            )
    problems.check()
    return [SynonymSet(_distinct(words), synset[-1]) for synset, words in synsets.items()]


def _pairs(file: File) -> list[SynonymSet]:
    problems = Problems(file.name)
    sets = []
    rows, _ = _columns(file, _WORD_COLUMN, _SYNONYM_COLUMN)
    for line, cells in rows:
        if len(cells) > 2 or any(map(_NUMBER.fullmatch, cells)):
            problems.add(
                line,
                Message(
                    "expected two columns of words. Remove any other, or name these two “word” and “synonym”."
                ),
            )
        elif len(cells) == 2:
            sets.append(SynonymSet(_distinct([cells[0], *re.split("[;,|\r\n]", cells[1])]), headed=True))
    problems.check()
    return sets


def _distinct(words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, words))))


def _columns(file: File, *wanted: re.Pattern[str]) -> tuple[list[Row], bool]:
    """The filled cells of each row, and whether a header named the columns to keep."""
    rows = _recut(read_rows(file))
    for at, (_, names) in enumerate(rows[:_TITLE_ROWS]):
        named = [[n for n, name in enumerate(names) if pattern.fullmatch(name.strip())] for pattern in wanted]
        if all(len(columns) == 1 for columns in named):
            # Cells beyond the header are kept, so that a row cut at a stray comma is refused.
            return [
                _filled(line, [*(cells[n] for (n,) in named if n < len(cells)), *cells[len(names) :]])
                for line, cells in rows[at + 1 :]
            ], True
    return [_filled(line, cells) for line, cells in rows], False


def _filled(line: int, cells: Iterable[str]) -> Row:
    return line, tuple(filter(None, map(str.strip, cells)))


def _recut(rows: list[Row]) -> list[Row]:
    """Without a header, `mot;12,5` is as well cut at its comma. The first cells then betray the separator."""
    sample = [(cells[0].strip(), ",".join(cells).strip()) for _, cells in rows[:_SAMPLE_ROWS]]
    for separator in _SEPARATORS:
        if 2 * sum(all(map(separator.search, texts)) for texts in sample) > len(sample):
            return [(line, tuple(separator.split(",".join(cells).strip()))) for line, cells in rows]
    return rows


def read_frequencies(file: File) -> dict[str, float]:
    """A word and a number on each row, in either order. A repeated word gets the sum of its numbers."""
    problems = Problems(file.name)
    entries = _entries(*_columns(file, _WORD_COLUMN, _FREQUENCY_COLUMN), problems)
    decimal = _decimal_mark(entries, problems)
    frequencies: dict[str, float] = defaultdict(float)
    for line, word, number in entries:
        value = _value(number, decimal)
        if line == entries[-1].line and _is_total(word, value, frequencies):
            break
        frequencies[word] += value
        if not math.isfinite(frequencies[word]):
            problems.add(
                line,
                Message("{number} is not a number written like the others. Mend it.", number=shown(number)),
            )
    problems.check()
    return dict(frequencies)


def _is_total(word: str, value: float, above: dict[str, float]) -> bool:
    """A spreadsheet's last row would otherwise make `total` the commonest word."""
    return word.lower() == "total" and math.isclose(value, sum(above.values()))


def _entries(rows: list[Row], after_header: bool, problems: Problems) -> list[_Entry]:
    expected = Message("expected two columns: a word and its frequency, a number of 0 or more.")
    pairs = [cells for _, cells in rows[:_SAMPLE_ROWS] if len(cells) == 2]
    column = max((1, 0), key=lambda at: sum(bool(_NUMBER.fullmatch(cells[at])) for cells in pairs))
    entries = []
    for line, cells in rows:
        if len(cells) == 2 and _NUMBER.fullmatch(cells[column]):
            entries.append(_Entry(line, cells[1 - column], _GROUPING.sub("", cells[column])))
        elif cells and (entries or after_header or any(_NUMBER.search(cell) for cell in cells[1:])):
            problems.add(line, expected)
        elif len(cells) > 1:
            after_header = True  # A header of unknown names. Lone cells above it are titles.
    if not entries:
        raise problems.fatal(None, expected)
    return entries


def _decimal_mark(entries: list[_Entry], problems: Problems) -> str:
    """The list's own numbers settle whether `1,234` is a thousand or about one."""
    marked = [entry for entry in entries if "." in entry.number or "," in entry.number]
    for _, _, number in marked:
        last = max(".,", key=number.rfind)
        if not _THOUSANDS.fullmatch(number):
            return last
        if number.count(last) > 1:
            return _OTHER_MARK[last]
    if not marked:
        return "."
    line, _, number = marked[0]
    raise problems.fatal(
        line,
        Message(
            "{number} may have decimals or thousands. Remove the separators if they mark thousands, or "
            "else add a final zero.",
            number=shown(number),
        ),
    )


def _value(number: str, decimal: str) -> float:
    whole, _, fraction = number.partition(decimal)
    if _OTHER_MARK[decimal] in whole and not _THOUSANDS.fullmatch(whole):
        return math.nan
    try:
        return float(whole.replace(_OTHER_MARK[decimal], "") + ("." if fraction else "") + fraction)
    except ValueError:
        return math.nan


def read_spellings(file: File) -> list[str]:
    """The words of a list with one a row. Numbers beside them, such as frequencies, are left out."""
    problems = Problems(file.name)
    words: list[str] = []
    rows, _ = _columns(file, _WORD_COLUMN)
    for line, cells in rows:
        found = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
        if len(found) > 1:
            problems.add(line, Message("expected one word on the line. Remove the other columns."))
        words += found
    if not words:
        raise problems.fatal(None, Message("no words found. Give a list with one word on each line."))
    problems.check()
    return list(dict.fromkeys(words))
