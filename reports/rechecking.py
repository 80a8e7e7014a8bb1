"""Whether a run that lacks an earlier run's failure has looked for it well enough to call it fixed."""

import math
import re

from .record import Effort, Failure, Result, Run

OUT_OF_TIME, FATAL_CASES = "cases", "fatal cases"
"""Keys of `not_run` whose reasons hold counts."""


def gaps_of(result: Result) -> list[str]:
    """All that a result leaves out or loosens, with a word for each dtype."""
    dtypes = " ".join(reason for check, reason in result.not_run.items() if check.endswith("dtypes"))
    return sorted({*result.not_run, *result.relaxed, *result.excluded, *re.findall(r"\w+\d+|bool", dtypes)})


def effort_of(run: Run, result: Result) -> Effort:
    """As recorded, or else as far as the run's settings tell."""
    return result.effort or Effort(
        seed=run.seed,
        random_cases=run.random_cases,
        sweep=run.sweep,
        strict=run.strict,
        whole=OUT_OF_TIME not in result.not_run and not result.reason,
        gaps=gaps_of(result),
    )


def shortfall(failure: Failure, then: Effort, result: Result, now: Effort) -> str | None:
    """Why `result`, made with the effort `now`, does not recheck a failure that was found with `then`."""
    then, check = failure.found_with or then, failure.id.partition("/")[2]
    if not result.cases or result.status in ("unsupported", "unavailable", "inconclusive"):
        return f"the operator is {result.status}"
    if now.replayed is not None:
        return None if failure.calls in now.replayed else "its case was not replayed"
    if check == "missing":
        return None
    swept = failure.evidence and int(failure.evidence.numbers, 16) % (1 << then.swept)
    gaps = [gap for gap in now.gaps if gap not in then.gaps or gap == check]
    reasons = {
        "the search was cut short": not now.whole,
        "the run was at another opset": then.opset != now.opset,
        f"the run lacked the calls of {then.model}": then.model and now.model != then.model,
        f"the run had only the calls of {now.model}": now.model and now.model != then.model,
        "the run had no sweep": then.sweep and not now.sweep,
        "the run had no --huge": then.huge and not now.huge,
        "the run had a smaller budget of signatures": now.signatures and now.signatures < (then.signatures or math.inf),
        "the run had fewer random cases": now.random_cases < then.random_cases,
        f"only the seed {then.seed} is known to show it": now.seed != then.seed and not swept,
        "the run was not strict": check == "unsupported" and result.unsupported and not now.strict,
        f"the run left out or loosened more: {', '.join(gaps[:3])}": gaps,
        "the backend declines more cases": declines_more(then, now),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def declines_more(then: Effort, now: Effort) -> bool:
    """Whether more first calls were declined among the cases that both had. No failure can shift that count."""
    if not (then.declined and now.declined and then.whole) or FATAL_CASES in then.gaps or not same_sweep(then, now):
        return False
    same_random = (then.seed, then.random_cases) == (now.seed, now.random_cases)
    return now.declined[0] > then.declined[0] or (same_random and now.declined[1] > then.declined[1])


def same_sweep(then: Effort, now: Effort) -> bool:
    """Whether the cases before the random ones are the same."""
    return bool(then.plan) and then.plan == now.plan
