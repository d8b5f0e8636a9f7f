"""The command `perfectplay batch`."""

import os
import sys
from typing import Any

import click

from perfectplay.api.batch import answer_blocks
from perfectplay.api.find import find_rules
from perfectplay.cli.shared import (
    game_command,
    json_flag,
    layout_flag,
    options_from,
    search_flag,
    search_limits,
    word_flags,
)
from perfectplay.cli.terminal import note, require_input, write
from perfectplay.formats.output_format import OutputFormat
from perfectplay.formats.values import read_tokens
from perfectplay.model.errors import InputError
from perfectplay.render.batch import json_lines

END_KEY = "Ctrl-Z" if sys.platform == "win32" else "Ctrl-D"


@game_command("batch", "[FILE] [NAME=VALUE]...")
@click.option("--contest", is_flag=True, help="Read the judge's layout, and print the judge's words.")
@layout_flag
@word_flags
@json_flag
@click.option("--grundy", is_flag=True, help="Give Grundy values instead of winners.")
@search_flag
@search_limits
def command(game: str, tokens: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Answer each case of a file, or of standard input.

    \b
    Examples:
      perfectplay batch palindrome racks.txt
      perfectplay batch reduction arrays.csv a=2 b=3
      perfectplay batch permutation judge.in --contest --say First,Second
      perfectplay batch reduction judge.in --layout 'T a b n values[n]' --prefix 'Case #{case}: '
    """
    rules, options = find_rules(game), options_from(**flags)
    files = [token for token in tokens if "=" not in token or os.path.isfile(token)]
    if len(files) > 1:
        raise InputError(f"batch reads one file, but got {', '.join(map(repr, files))}. For one input, use solve.")
    given = read_tokens(rules, [token for token in tokens if token not in files])
    if options.contest or options.layout:
        output_format = OutputFormat.of(rules, options.say, options.prefix)
    else:
        output_format = OutputFormat(options.say, options.prefix)
    from_stdin = files in ([], ["-"])
    if from_stdin:
        require_input()
        if sys.stdin.isatty():
            note(f"reading standard input; {END_KEY} ends it")
    first = 1
    for answers, method in answer_blocks(rules, sys.stdin.buffer if from_stdin else files[0], given, options):
        if as_json:
            text = json_lines(answers, first, method, rules, options.grundy)
        else:
            text = output_format.lines(answers, first)
        write(text, flush=from_stdin)
        first += len(answers)
