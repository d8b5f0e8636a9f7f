"""One worker process: reads a question a line, and writes a status and an answer a line."""

import gc
import json
import os
import signal
import sys
import warnings
from typing import Any

from perfectplay.api.options import Options, budget_of
from perfectplay.model.errors import InputError, LimitError, RulesError
from perfectplay.model.plain import plain
from perfectplay.web.api import Api

MAX_MEMORY = 1000


def answered(api: Api, question: str, body: dict[str, Any]) -> tuple[int, Any]:
    try:
        return 200, budget_of(api.options).run(lambda: api.answer(question, body))
    except LimitError as error:
        limit = {"seconds": f"{api.options.seconds:g} seconds", "max_positions": "positions"}.get(error.limit, "memory")
        return 200, {"unknown": f"The search reached its limit of {limit}. Try a smaller position."}
    except InputError as error:
        return 400, {"error": str(error), "field": error.name}
    except RulesError as error:
        return 422, {"error": str(error), "field": None}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    warnings.simplefilter("ignore")  # The server has given them already.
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
        for line in sys.stdin:
            status, result = answered(api, *json.loads(line))
            print(status, json.dumps(plain(result)), file=answers, flush=True)


if __name__ == "__main__":
    main()
