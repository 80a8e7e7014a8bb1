"""The main program of a worker process."""

import gc
import os
import pickle
import sys
import traceback
from functools import partial


def main() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    from ...backends import BackendUnavailableError, load
    from ...spec.errors import SpecError
    from .pulse import map_pulse
    from .session import Session

    if not requests.peek(1):
        return
    name, specs, pulse, sys.path[:] = pickle.load(requests)
    session = Session(partial(load, name), specs, memoryview(map_pulse(pulse)).cast("q"))
    gc.set_threshold(10_000)  # A plan keeps many small objects, which the default would go through again and again.
    while requests.peek(1):
        method, arguments = pickle.load(requests)
        try:
            answer = False, getattr(session, method)(*arguments)
        except (SpecError, BackendUnavailableError) as error:
            answer = True, error
        except Exception:
            answer = True, RuntimeError(f"a fault in opconform itself:\n{traceback.format_exc()}")
        pickle.dump(answer, answers)
        answers.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
