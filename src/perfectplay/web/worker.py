"""One worker process: reads a question a line, and writes any progress and then the answer, each with a status."""

import gc
import json
import os
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from perfectplay.api.options import Options, budget_of
from perfectplay.model.errors import InputError, LimitError, RulesError
from perfectplay.model.plain import plain
from perfectplay.search.growth import LOOKS_INFINITE
from perfectplay.web.api import QUESTIONS, Api, inputs_and_moves
from perfectplay.web.form import FieldErrors
from perfectplay.web.worker_pool import PROGRESS

MARGIN_SECONDS = 0.3
MAX_MEMORY = 1000


def answered(api: Api, question: str, body: dict[str, Any], report: Callable[[str], None]) -> tuple[int, Any]:
    try:
        if question in (*QUESTIONS, "outline"):
            # A search's own limit comes first, as the search can say why it gave up.
            patient = replace(api.options, seconds=(api.options.seconds or 0) + MARGIN_SECONDS)
            return 200, budget_of(patient).run(lambda: api.answer(question, body))
        return 200, _run(api, question, body, report)
    except LimitError as error:
        limit = {"seconds": f"{api.options.seconds:g} seconds", "max_positions": "positions"}.get(error.limit, "memory")
        advice = error.diagnosis if error.diagnosis.startswith(LOOKS_INFINITE) else "Try a smaller position."
        return 200, {"unknown": f"The search reached its limit of {limit}. {advice}"}
    except MemoryError:
        return 200, {"unknown": "The search reached its limit of memory. Try a smaller position."}
    except InputError as error:
        errors = error.errors if isinstance(error, FieldErrors) else {}
        return 400, {"error": str(error), "field": error.name, "errors": errors}
    except RulesError as error:
        return 422, {"error": str(error), "field": None}
    except Exception as error:  # Else the worker would die, and that reads as a limit of memory.
        traceback.print_exc()
        return 500, {"error": f"perfectplay has failed, with {error!r}. The terminal has the details.", "field": None}


def _run(api: Api, tool: str, body: dict[str, Any], report: Callable[[str], None]) -> dict[str, Any]:
    from perfectplay.web.tools import TOOLS, request_of

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # It tidies up as for Ctrl-C.
    notes: list[str] = []
    options = Options(max_memory=MAX_MEMORY, progress=report, note=notes.append)
    request = request_of(api.store.load(body.get("game")).rules, inputs_and_moves(body)[0], body, options)
    return TOOLS[tool](*request) | {"notes": notes}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    warnings.simplefilter("ignore")  # The page shows those of loading.
    sys.set_int_max_str_digits(0)
    gc.set_threshold(100_000, 20, 100)
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:  # One huge allocation would be over before the watchdog saw it.
            resource.setrlimit(resource.RLIMIT_DATA, (2 * MAX_MEMORY << 20, hard))
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)  # What a rules file prints must not be taken for an answer.
        settings = json.loads(sys.argv[1])
        api = Api(settings.pop("files"), Options(**settings, max_memory=MAX_MEMORY, note=lambda _: None))
        lock = threading.Lock()  # Progress may come from another thread.

        def send(status: int, result: Any) -> None:
            with lock:
                print(status, json.dumps(plain(result)), file=answers, flush=True)

        for line in sys.stdin:
            question, body = json.loads(line)
            send(*answered(api, question, body, lambda doing: send(PROGRESS, {"progress": doing})))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
