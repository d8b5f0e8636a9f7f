"""Cutting an observation down to what the user docs of its release show. Only that much is promised."""

import re

PROSE = {"reason", "headline", "words", "known_by", "worth", "summary", "picture", "why_ended", "detail"}
"""The fields whose presence is documented, but whose wording may change."""
INCIDENTAL = {"positions", "version"}
"""The fields whose presence is documented, but whose value depends on the implementation."""
USERS_OWN = {"inputs", "parameters", "counts", "axes", "covered"}
"""The fields whose keys are the user's names or answers."""


def names_in_docs(root):
    """Returns every identifier that the README and the user's pages write as code."""
    pages = [root / "README.md", *(page for page in (root / "docs").glob("*.md") if page.name != "architecture.md")]
    code = (span for page in pages for span in re.findall(r"```.*?```|`[^`]+`", page.read_text(), re.DOTALL))
    return {name for span in code for name in re.findall(r"\w+", span)}


def fields(data, shown):
    """Keeps the documented fields of JSON data. An empty dict stands for a field with any value."""
    if isinstance(data, list):
        return [fields(item, shown) for item in data]
    if not isinstance(data, dict):
        return data
    kept = {name: value for name, value in data.items() if name in shown}
    return {
        name: {} if name in PROSE | INCIDENTAL else value if name in USERS_OWN else fields(value, shown)
        for name, value in kept.items()
    }


def result(observed, shown):
    """Keeps the status and the documented output of a command or a route."""
    return {part: fields(value, shown) for part, value in observed.items()}


def public_names(names, shown):
    """Keeps each public name, with the arguments or the members that are documented."""

    def only_shown(described):
        return {name: value for name, value in described.items() if name in shown}

    return {
        name: {part: only_shown(value) for part, value in described.items()} if "bases" in described else described
        for name, described in names.items()
    }
