"""Record the installed perfectplay as a release: python tests/compatibility/record.py COMMIT

Only what the release's user docs show is kept. Every later commit is held to all the recordings.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import documented
import observe
import promises
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
SHOWN = documented.names_in_docs(HERE.parents[1])


def run(command, folder):
    words = [sys.executable, "-m", "perfectplay", *command["words"]]
    ran = subprocess.run(words, cwd=folder, input=command.get("stdin", ""), capture_output=True, text=True)
    return {
        "command": command,
        "result": documented.result(observe.command_result(command, ran.returncode, ran.stdout), SHOWN),
    }


def save(folder, name, data):
    """One entry a line, so that the file can be read and searched."""
    if isinstance(data, dict):
        entries = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
        text = "{\n" + ",\n".join(entries) + "\n}\n"
    else:
        text = "[\n" + ",\n".join(map(json.dumps, data)) + "\n]\n"
    (folder / f"{name}.json").write_text(text)


def main(commit):
    folder = HERE / "releases" / commit
    shutil.copytree(
        HERE.parents[1] / "examples", folder / "examples", ignore=shutil.ignore_patterns("__pycache__", "*.ipynb")
    )
    (folder / "samples.in").write_text("34 12\n15 24\n")
    (folder / "samples.ans").write_text("First\nSecond\n")
    save(folder, "names", documented.public_names(observe.public_names(), SHOWN))
    save(folder, "flags", observe.flags())
    save(folder, "commands", [run(command, folder) for command in promises.COMMANDS])
    save(folder, "tests", run(promises.TESTS, folder))
    with observe.serving(folder, *promises.SERVED) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        routes = [
            {"request": one, "result": documented.result(observe.route_result(server, one), SHOWN)}
            for one in promises.REQUESTS
        ]
        addresses = {one: observe.address_result(browser, server, one) for one in promises.ADDRESSES}
    save(folder, "served", promises.SERVED)
    save(folder, "routes", routes)
    save(folder, "addresses", addresses)


if __name__ == "__main__":
    main(*sys.argv[1:])
