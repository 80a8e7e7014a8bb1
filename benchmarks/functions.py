"""Scores `check_function` on the zoo of functions, beside the usual check: `allclose` on five random inputs."""

import argparse
import fnmatch
import random
import sys
import time
from pathlib import Path

import numpy as np

from opconform import check_function
from opconform.conformance.case.text import arguments_text
from opconform.conformance.interfaces.function_check import pair_of
from opconform.conformance.interfaces.function_shapes import Names, Shapes, dtype_name
from opconform.conformance.interfaces.function_spec import FunctionSpec
from opconform.conformance.triage.triage import Triage

sys.path.insert(0, str(Path(__file__).with_name("function_zoo")))
from listing import collect


def stop_at_once(_, trials, number, failing, **__):
    """A score needs only the first violation, and no small case."""
    violation, step = failing.violation, failing.case.steps[failing.violation.step]
    call = arguments_text(step.spec, step.env)
    raise AssertionError(f"case {number} ({call}) {violation.message}: want {violation.want}, got {violation.got}")


def outcome(specimen, seed):
    """The text of the failure, or the largest error as a share of its bound."""
    try:
        return check_function(specimen.function, **specimen.options, seed=seed, jobs=0).results[0].worst_error or 0.0
    except AssertionError as error:
        return str(error)


def fails_allclose(specimen):
    """Normal data in contiguous tensors, with each free extent up to 200, at rtol = atol = 0.01."""
    options, names, draw = specimen.options, Names(), random.Random(0)
    shapes = Shapes(options["inputs"], options.get("sizes", {}), names)
    written, grad = options.get("mutates", ()), options.get("grad", ())
    pair = pair_of(specimen.function, options["reference"], "torch", shapes, written, grad)
    dtypes = list(map(dtype_name, options.get("dtypes", ["float32", "float16", "bfloat16"])))
    (spec := FunctionSpec("F", pair, shapes, names, dtypes)).definition((), optional_dtypes=False)
    for turn in range(5):
        most = 200
        while np.prod(list((sizes := _random_sizes(shapes, draw, most)).values()), dtype=float) > 2**22:
            most -= most // 8
        try:
            arrays, attrs = spec.call_at(sizes, dtypes[turn % len(dtypes)])
        except ValueError:  # The indices cannot differ.
            arrays, attrs = spec.call_at({}, dtypes[turn % len(dtypes)])
        handles = [pair.base.from_numpy(array.copy()) for array in arrays]
        try:
            got = pair.run_function(handles, attrs)
        except Exception:
            return True
        want = pair.as_written(*arrays, **attrs)
        got = [*(got if isinstance(got, tuple) else [] if got is None else [got]), *(handles[p] for p in pair.written)]
        want = [*(want if isinstance(want, tuple) else [want]), *(arrays[place] for place in pair.written)]
        for ours, theirs in zip(map(pair.to_numpy, got), want, strict=True):
            if (ours.shape, ours.dtype) != (theirs.shape, theirs.dtype):
                return True
            if not np.allclose(ours.astype(float), theirs.astype(float), 0.01, 0.01):
                return True
    return False


def _random_sizes(shapes, draw, most):
    return {size.name: size.near(draw.randint(1, most)) for size in shapes.sizes.values() if not size.is_list}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(10))
    parser.add_argument("--no-allclose", action="store_true")
    parser.add_argument("names", nargs="*", default=["*"], help="globs of names, or `faulty` or `correct`")
    Triage.examine = stop_at_once
    given, scores = parser.parse_args(), {True: [], False: []}
    for specimen in collect():
        labels = (specimen.name, "faulty" if specimen.faulty else "correct")
        if not any(fnmatch.filter(labels, glob) for glob in given.names):
            continue
        started, outcomes = time.process_time(), [outcome(specimen, seed) for seed in given.seeds]
        seconds = (time.process_time() - started) / len(outcomes)
        failures = [each for each in outcomes if type(each) is str]
        usual = not given.no_allclose and fails_allclose(specimen)
        scores[specimen.faulty].append((len(failures) == len(outcomes) if specimen.faulty else bool(failures), usual))
        worst = max((each for each in outcomes if type(each) is not str), default=0)
        figures = f"fails {len(failures)}/{len(outcomes)}  {seconds:5.1f} s  worst {worst:.2f}  allclose fails: {usual}"
        print(f"{labels[1]:8}{specimen.name:45} {figures}", flush=True)
        if failures and not specimen.faulty:
            print(failures[0])
    for faulty, words in ((True, "faults caught on every seed"), (False, "false alarms on any seed")):
        ours, usual = (sum(score[side] for score in scores[faulty]) for side in (0, 1))
        print(f"{words}: {ours} of {len(scores[faulty])}; by allclose: {usual}")
    return any(not caught for caught, _ in scores[True]) or any(alarm for alarm, _ in scores[False])


if __name__ == "__main__":
    sys.exit(main())
