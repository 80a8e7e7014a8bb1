"""The small dtypes, against values that are worked out from their formats."""

import itertools
import math

import numpy as np
import pytest

from opconform.backends import load
from opconform.conformance.case.codec import freeze_tensor, thaw_tensor
from opconform.conformance.case.layouts import geometry, sentinel, without_spare_bits
from opconform.conformance.generate import boundaries, data
from opconform.spec.dtypes import DTYPES, GROUPS, TYPE_NAMES

INF, NAN = math.inf, math.nan
SMALL = (*GROUPS["small"], *GROUPS["float6"])
CODES = {name: code for code, name in TYPE_NAMES.items()}
FORMATS = {
    "float8_e4m3fn": (3, 7, 448),
    "float8_e4m3fnuz": (3, 8, 240),
    "float8_e5m2": (2, 15, 57344),
    "float8_e5m2fnuz": (2, 16, 57344),
    "float6_e2m3fn": (3, 1, 7.5),
    "float6_e3m2fn": (2, 3, 28),
    "float4_e2m1fn": (1, 1, 6),
}
"""The bits of the mantissa, the bias of the exponent, and the greatest number."""
LEAST, MOST = 2.0**-127, 2.0**127


def numbers_of(name):
    """From zero up, in the order of their bit patterns."""
    bits, bias, greatest = FORMATS[name]
    fields = (divmod(pattern, 2**bits) for pattern in itertools.count())
    values = ((fraction / 2**bits + (power > 0)) * 2.0 ** (max(power, 1) - bias) for power, fraction in fields)
    return list(itertools.takewhile(lambda value: value <= greatest, values))


def cast(backend, values, source, target, opset=28, **attrs):
    kernels = load(backend)
    if target not in kernels.dtypes:
        pytest.skip(f"{backend} has no {target}")
    kernels.opset = opset
    with np.errstate(all="ignore"):
        result = kernels.cast(kernels.from_numpy(np.array(values, source)), to=CODES[target], **attrs)
    return [repr(float(value)) for value in kernels.to_numpy(result)]


def exactly(values):
    return [repr(float(value)) for value in values]


@pytest.fixture(params=["numpy", "torch"])
def backend(request):
    return request.param


@pytest.mark.parametrize("name", FORMATS)
def test_a_cast_rounds_to_the_nearest_and_a_tie_to_the_even_pattern(backend, name):
    numbers, given, wanted = numbers_of(name), [], []
    for pattern, (low, high) in enumerate(itertools.pairwise(numbers)):
        tie = (low + high) / 2
        given += [tie * (1 - 2**-20), tie, tie * (1 + 2**-20), -high]
        wanted += [low, high if pattern % 2 else low, high, -high]
    assert cast(backend, given, "float32", name) == exactly(wanted)


@pytest.mark.parametrize(
    ("name", "opset", "saturate", "wanted"),
    [
        ("float8_e4m3fn", 24, 1, [-0.0, NAN, 448, -448, 448, -448]),
        ("float8_e4m3fn", 24, 0, [-0.0, NAN, NAN, NAN, NAN, NAN]),
        ("float8_e5m2", 24, 1, [-0.0, NAN, 57344, -57344, 57344, -57344]),
        ("float8_e5m2", 24, 0, [-0.0, NAN, INF, -INF, INF, -INF]),
        ("float8_e4m3fnuz", 24, 1, [0, NAN, 240, -240, 240, -240]),
        ("float8_e4m3fnuz", 23, 1, [0, NAN, NAN, NAN, 240, -240]),
        ("float8_e4m3fnuz", 24, 0, [0, NAN, NAN, NAN, NAN, NAN]),
        ("float8_e5m2fnuz", 24, 1, [0, NAN, 57344, -57344, 57344, -57344]),
        ("float8_e5m2fnuz", 19, 1, [0, NAN, NAN, NAN, 57344, -57344]),
        ("float8_e5m2fnuz", 24, 0, [0, NAN, NAN, NAN, NAN, NAN]),
    ],
)
def test_the_standard_s_tables_for_8_bit_floats(backend, name, opset, saturate, wanted):
    given = [-0.0, NAN, INF, -INF, 1e300, -1e5]
    assert cast(backend, given, "float64", name, opset, saturate=saturate) == exactly(wanted)


@pytest.mark.parametrize(
    ("saturate", "round_mode", "wanted"),
    [
        (1, "up", [LEAST, NAN, MOST, MOST, LEAST, 1, 2, 2, 4]),
        (1, "down", [LEAST, NAN, MOST, MOST, LEAST, 1, 1, 1, 2]),
        (0, "nearest", [NAN, NAN, NAN, NAN, NAN, 1, 1, 2, 4]),
    ],
)
def test_the_standard_s_table_for_powers_of_two(backend, saturate, round_mode, wanted):
    given = [0, NAN, INF, 1.25 * MOST, 0.75 * LEAST, 1, 1.25, 1.5, 3]
    assert cast(backend, given, "float32", "float8_e8m0fnu", saturate=saturate, round_mode=round_mode) == exactly(
        wanted
    )


def test_the_reference_rounds_a_wide_number_once():
    assert cast("numpy", [17 + 1e-9, 19 - 1e-9], "float64", "float8_e4m3fn") == exactly([18, 18])
    assert cast("numpy", [2**62, 2**62 + 1], "int64", "float8_e8m0fnu") == exactly([2**62, 2**63])


def test_a_small_integer_keeps_the_low_bits():
    assert cast("numpy", [7, 8, -9, 2**40 + 3], "int64", "int4") == exactly([7, -8, 7, 3])
    assert cast("numpy", [-1, 6], "int4", "uint2") == exactly([3, 2])


@pytest.mark.parametrize("name", SMALL)
def test_every_bit_pattern_is_in_the_data(name):
    pools = [data.take(profile, name, data.PERIOD, 0, False) for profile in ("wide", "special")]
    assert set(np.concatenate(pools).view(np.uint8).tolist()) == set(range(2 ** DTYPES[name].bits))


@pytest.mark.parametrize("name", FORMATS)
def test_the_boundaries_have_the_first_tie_and_the_one_past_the_greatest_number(name):
    numbers, pool = numbers_of(name), boundaries.pool("float32", name, True)
    for tie in np.float32([numbers[1] / 2, 1.5 * numbers[-1] - 0.5 * numbers[-2]]):
        assert {np.nextafter(tie, 0), tie, np.nextafter(tie, 2 * tie), -tie} <= set(pool)


@pytest.mark.parametrize("name", SMALL)
def test_a_guard_zone_holds_valid_elements_and_spare_bits_are_ignored(name):
    dtype = DTYPES[name]
    assert sentinel(1, dtype.numpy, geometry("stepped", (1,)).fill).view(np.uint8)[0] < 2**dtype.bits
    soiled = (dtype.patterns().view(np.uint8) | 256 - 2**dtype.bits).view(dtype.numpy)
    assert without_spare_bits(soiled).tobytes() == dtype.patterns().tobytes()


@pytest.mark.parametrize("name", [*SMALL, "bfloat16"])
def test_a_record_keeps_every_bit(name):
    for part in np.split(DTYPES[name].patterns()[-256:], 4):
        assert thaw_tensor(freeze_tensor(part)).tobytes() == part.tobytes()


@pytest.mark.parametrize(("name", "values"), [("int4", [-8, 7, -1, 0, 3]), ("uint2", [3, 0, 1, 2, 2])])
def test_onnx_runtime_is_given_packed_elements_and_its_own_are_unpacked(name, values):
    pytest.importorskip("onnxruntime")
    runtime = load("onnxruntime")
    runtime.opset = 25
    assert runtime.Cast(np.array([values], name), to=CODES["int32"]).tolist() == [values]
    assert runtime.Cast(np.array([values], np.int32), to=CODES[name]).tolist() == [values]


@pytest.mark.parametrize("dtype", DTYPES.values(), ids=DTYPES)
def test_only_the_bits_that_a_dtype_lacks_count_as_spare(dtype):
    ones = np.full(dtype.numpy.itemsize, 0xFF, np.uint8).view(dtype.numpy)
    assert int.from_bytes(without_spare_bits(ones).tobytes()) == 2**dtype.bits - 1
