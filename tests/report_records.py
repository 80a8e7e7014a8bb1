"""Run records built by hand."""

import random

from opconform.reports.record import BackendInfo, Coverage, Failure, Result, Run, StaleEntry

HOSTILE = (
    "<script>window.hit=1</script><img src=x onerror='window.hit=1'> [bold red]x[/] [/oops] :smile: "
    '"q" a|b \\| `c` ``` @octocat ]]> &amp; {{7*7}} \x1b[31m\x00\r\n# title\u202e\ufffe\udc80'
)


def failure(id="Add/value", message="wrong value", **fields):
    return Failure(id=id, message=message, **fields)


def result(op="Add", status="pass", backend="mine", **fields):
    fields.setdefault("cases", 0 if status in ("unsupported", "unavailable") else 100)
    if status in ("fail", "known"):
        known = "accepted" if status == "known" else None
        fields.setdefault("failures", [failure(f"{op}/value", known=known)])
    return Result(backend=backend, op=op, status=status, **fields)


def missing(op, backend="mine"):
    return result(op, "unsupported", backend, reason="not implemented")


def run(*results, **fields):
    return Run(**{"format": 1, "complete": True, "seed": 0, "results": list(results)} | fields)


def night(day, *results, device="cpu", **fields):
    backends = [BackendInfo(name="mine", device=device)]
    return run(*results, started=f"2026-03-{day:02}T02:00:00Z", backends=backends, **fields)


def hostile_run():
    """A run with HOSTILE in each field that holds text."""
    texts = dict.fromkeys(["id", "message", "spec", "want", "got", "condition", "reproducer"], HOSTILE)
    failures = [Failure(**texts, calls=[HOSTILE], known=known) for known in (None, HOSTILE)]
    found = result(HOSTILE, "fail", HOSTILE, family=HOSTILE, reason=HOSTILE, failures=failures)
    found.declined, found.not_run, found.relaxed = {HOSTILE: 1}, {HOSTILE: HOSTILE}, [HOSTILE]
    found.coverage, found.worst_error = Coverage(checks={HOSTILE: 1}), 0.5
    backends = [
        BackendInfo(name=HOSTILE, device=HOSTILE, versions={HOSTILE: HOSTILE}),
        BackendInfo(name=HOSTILE + "2", unavailable=HOSTILE),
    ]
    stale = [StaleEntry(id=HOSTILE, backend=HOSTILE, message=HOSTILE)]
    return run(found, backends=backends, stale=stale, versions={HOSTILE: HOSTILE})


def large_run(ops=200, backends=10, seed=0, **fields):
    """A run with every kind of result."""
    draw = random.Random(seed)
    families = ["elementwise", "linalg", "reduce", "reshape", "state"]
    coverage = Coverage(
        checks={"value": 1800, "divisible": 240, "inputs-unchanged": 2040, "layout": 600},
        dtypes={"float16": 400, "float32": 900, "float64": 440, "int64": 300},
        layouts={"contiguous": 1440, "strided": 400, "transposed": 200},
        ranks={"0": 90, "1": 700, "2": 850, "3": 400},
        sizes={"0": 120, "1": 200, "<=64": 1400, "<=1024": 320},
    )
    results = []
    for backend in range(backends):
        for index in range(ops):
            op, name, luck = f"Operator{index:03}", f"backend{backend}", draw.random()
            status = "fail" if luck < 0.02 else "known" if luck < 0.05 else "pass"
            found = result(op, status, name, cases=2040, coverage=coverage, seconds=0.4)
            found.worst_error = draw.random() ** 5 if index % 3 == 0 else None
            for fault in found.failures:
                fault.spec = "each element is within 2 ulp of the reference   (elementwise/add.yaml:16)"
                fault.calls = [f"{op.lower()}(x=float16[3] [1.0, 2.5, 65504.0], axis=0)"]
                fault.want, fault.got = "float16[3] [1.0, 2.5, 65504.0]", "float16[3] [1.0, 2.5, inf]"
                fault.reproducer = f"repro/{name}/{op}-value.py"
            if luck > 0.9:
                found.unsupported, found.declined = 40, {"no bfloat16": 40}
                found.not_run = {"aliasing": "the backend has no storage()"}
            results.append(missing(op, name) if luck > 0.96 else found)
            results[-1].family = families[index % 5]
    infos = [BackendInfo(name=f"backend{n}", device="cpu", versions={"lib": "2.1"}) for n in range(backends)]
    return run(*results, backends=infos, seconds=41.5, **fields)
