"""`modbot sentences`: everything that the bot can say, in the form in which a host rewords it."""

from typing import Annotated

import typer


def _toml(source: str) -> str:
    if "\n" in source or source.endswith("'") or ("'" in source and '"' in source):
        return f"'''\n{source}'''"
    return f"'{source}'" if '"' in source or "\\" in source else f'"{source}"'


def sentences(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]...", help="Only those whose key or text holds these."),
    ] = None,
) -> None:
    """List the bot's templates and sentences, ready to paste into your own sentences.toml."""
    from modbot.writeups.wording import built_in
    from parsers.errors import InputError
    from wording import catalogue

    wanted = " ".join(words or ()).casefold()
    every = dict(sorted(built_in().items())) | catalogue.sentences()
    found = {key: text for key, text in every.items() if wanted in f"{key} {text}".casefold()}
    if wanted in every:
        found = {wanted: every[wanted]}
    if not found:
        raise InputError(f'No sentence holds "{wanted}". Try fewer words, and leave names out.')
    for key, source in found.items():
        print(f'"{key}" = {_toml(source)}')
