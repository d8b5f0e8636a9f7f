"""What a release promises, observed from outside. `record.py` saves it, and the tests observe it again."""

import dataclasses
import inspect
import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import click
from playwright.sync_api import expect

import perfectplay
from perfectplay.cli.main import cli


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    described = {}
    for place, parameter in enumerate(parameters):
        described[parameter.name] = {"kind": parameter.kind.name}
        if parameter.kind < parameter.KEYWORD_ONLY:
            described[parameter.name]["place"] = place
        if parameter.default is not parameter.empty:
            described[parameter.name]["default"] = repr(parameter.default)
    return described


def public_class(kind):
    described = {"bases": {base.__name__: True for base in kind.__mro__}, "members": {}}
    for name, member in vars(kind).items():
        if not name.startswith("_"):
            described["members"][name] = signature(member) if inspect.isfunction(member) else {}
    if dataclasses.is_dataclass(kind):
        # Results are only read, and Options are given by name, so the order and the defaults are no promise.
        described["members"] |= {field.name: {} for field in dataclasses.fields(kind)}
    elif kind is perfectplay.Move:
        described["fields"] = signature(kind)
    return described


def public_names():
    names = {name: getattr(perfectplay, name) for name in perfectplay.__all__}
    return {name: public_class(value) if inspect.isclass(value) else signature(value) for name, value in names.items()}


def flags():
    context = click.Context(cli)
    described = {}
    for name in cli.list_commands(context):
        options = [one for one in cli.get_command(context, name).params if isinstance(one, click.Option)]
        described[name] = {
            spelling: {
                "takes_value": not option.is_flag,
                "repeats": option.multiple,
                "choices": dict.fromkeys(getattr(option.type, "choices", ()), True),
            }
            for option in options
            for spelling in option.opts
        }
    return described


def field_names(data):
    """The fields of JSON data without their values, for results that depend on chance or on the clock."""
    if isinstance(data, dict):
        return {name: field_names(value) for name, value in data.items() if name not in ("files", "counts")}
    return {}


def command_result(command, status, out):
    """`command` is an entry of promises.py."""
    if command.get("is_prose"):
        return {"status": status}
    if "--json" not in command["words"]:
        return {"status": status, "out": out}
    documents = [json.loads(line) for line in out.splitlines()]
    if "steady" not in command:
        return {"status": status, "json": documents}
    [document] = documents
    steady = {name: document[name] for name in command["steady"]}
    return {"status": status, "fields": dict.fromkeys(document, True), "nested": field_names(document), "json": steady}


@contextmanager
def serving(folder, *arguments, port="0"):
    """The address of a real `perfectplay serve`."""
    command = [sys.executable, "-m", "perfectplay", "serve", *arguments, "--port", port]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield next(found[0] for line in child.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            child.send_signal(signal.SIGTERM)
            assert child.wait(20) == 0


def route_result(server, request):
    connection = HTTPConnection(urlsplit(server).netloc, timeout=60)
    body = json.dumps(request["body"]) if "body" in request else None
    headers = {"Content-Type": "application/json", **request.get("headers", {})}
    connection.request("GET" if body is None else "POST", request["route"], body, headers)
    response = connection.getresponse()
    data = json.loads(response.read())
    connection.close()
    return {"status": response.status, "json": field_names(data) if request.get("only_fields") else data}


def address_result(browser, server, address):
    """The game that an address opens."""
    page = browser.new_page(base_url=server, reduced_motion="reduce")
    page.goto(address)
    expect(page.locator("#play")).to_be_visible(timeout=20_000)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true", timeout=20_000)
    fields = page.locator("[data-name]").all()
    opened = {
        "game": page.locator("#game").input_value(),
        "inputs": {field.get_attribute("data-name"): field.input_value() for field in fields},
        "side": page.locator("#sides input:checked").input_value(),
        "values": page.locator("#values").is_checked(),
        "history": page.locator("#history li").all_text_contents(),
    }
    page.close()
    return opened
