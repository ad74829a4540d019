import io
import sys
from functools import partial
from pathlib import Path

import click

from annot.cli import arguments
from annot.cli.output import printable, warn


@click.command("sample")
@click.argument("paths", metavar="CORPUS...", type=arguments.FILE, nargs=-1, required=True)
@click.option(
    "--targets", default=30, show_default=True, metavar="N", help="How many target words to propose."
)
@click.option("--sentences", default=10, show_default=True, metavar="N", help="Sentences for each of them.")
@click.option("--words", type=arguments.FILE, help="Your own target words, one a line, such as clair.a")
@click.option(
    "--pos", default="nva", show_default=True, help="Parts of speech to propose, among n, v, a and r."
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="Another seed draws other sentences.")
@click.option(
    "--language", help="The corpus's language.  [default: recognised, if it is one of the six with lemmas]"
)
@click.option(
    "--no-neighbours", is_flag=True, help="Leave out the sentences before and after, if it is shuffled."
)
@click.option(
    "-o", "--output", type=arguments.PATH, required=True, help="A .csv, .xlsx, .jsonl or .xml file."
)
def command(
    paths: tuple[Path, ...],
    targets: int,
    sentences: int,
    words: Path | None,
    pos: str,
    seed: int,
    language: str | None,
    no_neighbours: bool,
    output: Path,
) -> None:
    """Draw target words and their sentences from CoNLL-U or plain text, gzipped or not.

    Example: lexgold sample corpus.conllu.gz --targets 30 --sentences 10 -o sentences.xlsx
    """
    from annot import languages
    from annot.campaign import sampling
    from exports.corpora import Corpus, read_words
    from exports.files import read_file
    from exports.saving import write_file
    from exports.sentences import write_sentences_xml
    from exports.sentences.table import sentence_table
    from exports.tables import FORMATS, write_table

    if (suffix := output.suffix.lower().lstrip(".")) not in (*FORMATS, "xml"):
        raise click.UsageError("The output's name must end in .csv, .xlsx, .jsonl or .xml.")
    if output.exists() and any(path and output.samefile(path) for path in (*paths, words)):
        raise click.UsageError("The output would replace an input. Choose another name.")
    code = language and languages.code_of(language)
    corpora = [Corpus(path.name, path.stat().st_size, partial(io.FileIO, path), code) for path in paths]
    own = read_words(read_file(words).in_language(code)) if words else []
    request = sampling.Request(targets, sentences, own, pos, seed, not no_neighbours)
    with click.progressbar(length=2 * sum(c.size for c in corpora), label="Reading", file=sys.stderr) as bar:
        sample = sampling.draw(corpora, request, bar.update)
    drawn = sample.sentences()
    if suffix == "xml":
        write_file(output, write_sentences_xml(drawn, sample.language).encode())
    else:
        write_file(output, write_table(sentence_table(drawn), suffix))
    for warning in sample.warnings:
        warn(warning)
    click.echo(
        printable(
            f"{sample.summary()} Next: lexgold new campaign.db {output} --language {sample.language or 'LANGUAGE'}"
        ),
        err=True,
    )
