"""`check_function`: each kind of fault fails with its cause, correct functions pass, and a misuse is no fault."""

import functools
import itertools
import os
import pickle
import re
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch import nn

from opconform import check_function
from opconform.backends.adapters.function_pickling import pickled, unpickled
from opconform.backends.adapters.torch_functions import TorchPair
from opconform.backends.adapters.torch_settings import apply_settings, current_settings
from opconform.conformance.case.layouts import geometry
from opconform.conformance.judge.comparing import wrong_elements
from opconform.conformance.judge.patterns import pattern_text, place_text
from opconform.conformance.oracle.derived import Derivation, Runs, Stage
from opconform.spec.dtypes import DTYPES

check = functools.partial(check_function, jobs=0, signatures=40, dtypes=["float32"])
ROWS = {"x": "b d"}
DOCS = (Path(__file__).parents[1] / "docs/functions.md").read_text()


def softmax(x):
    return x.float().softmax(-1).to(x.dtype)


def test_the_page_leads_to_a_caught_bug_with_a_reproducer_and_then_to_a_pass(project):
    source = re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1]
    project.write("test_norm.py", source)
    code, output = project.python("-m", "pytest", "-q", "-p", "no:cacheprovider")
    assert (code, "kernel_function(x=float32[1, 65], w=float32[65], rows=1, d=65)" in output) == (1, True), output
    assert project.python(re.search(r"rerun +python (\S+)", output)[1])[0] == 1
    project.write("test_norm.py", source.replace("x[:, :whole]", "x"))
    assert project.python("-m", "pytest", "-q", "-p", "no:cacheprovider")[0] == 0


@pytest.mark.slow
def test_a_crash_is_a_failure():
    with pytest.raises(AssertionError, match="killed the process"):
        check(
            lambda x: x.copy() if x.size < 4 else os.abort(),
            reference=np.copy,
            inputs={"x": "n"},
            backend="numpy",
            jobs=1,
        )


def reusing():
    buffers = {}
    return lambda x: buffers.setdefault(x.shape, torch.empty(x.shape)).copy_(softmax(x))


@pytest.mark.parametrize(
    ("function", "says"),
    [
        (lambda x: softmax(x).double(), "wrong dtype"),
        (lambda x: softmax(x).to("meta"), "on meta"),
        (lambda x: (softmax(x), x), "gives 2 tensors"),
        (lambda x: softmax(x.nan_to_num(0, torch.inf, -torch.inf)), "want +nan"),
        (lambda x: x.exp() / x.exp().sum(-1, keepdim=True), "wrong values"),
        (lambda x: softmax(x.bfloat16().float()), "wrong values"),
        (lambda x: softmax(x.sub_(1) if x.is_contiguous() else x), "changed its input"),
        (lambda x: softmax(x.as_strided(x.shape, (x.shape[1], 1))), "wrong values"),
        (reusing(), "earlier"),
    ],
)
def test_each_kind_of_fault_fails(function, says):
    with pytest.raises(AssertionError, match=says):
        check(function, reference=softmax, inputs=ROWS, signatures=120)


def test_a_reference_is_as_good_as_itself_in_every_dtype():
    def eager(x, y):
        return (1 + torch.tanh(x)) * y - y.mean()

    dtypes = [torch.float64, torch.float32, torch.float16, torch.bfloat16]
    (result,) = check(eager, reference=eager, inputs={"x": "*batch d", "y": "d"}, dtypes=dtypes).results
    assert result.coverage.dtypes.keys() == {"float64", "float32", "float16", "bfloat16"}


def test_a_large_call_may_round_where_its_reference_does():
    def eager(q, k):
        return (q @ k.mT / 11).softmax(-1) @ k

    def other(q, k):
        return (
            ((q.float() @ k.float().mT).half() * (1 / 11)).float().softmax(-1).half().float().matmul(k.float()).half()
        )

    sizes = {"b": 64, "s": 8, "d": 128}
    (result,) = check(
        other, reference=eager, inputs={"q": "b s d", "k": "b s d"}, sizes=sizes, dtypes=["float16"]
    ).results
    assert result.worst_error < 1


def test_only_the_stated_sizes_are_run_and_those_in_always_first():
    seen = []

    def function(x):
        seen.append(x.shape)
        return x * 2

    sizes = {"g": [1, 4], "s": range(8, 200, 8), "h": 3}
    check(function, reference=lambda x: x + x, inputs={"x": "h*g s"}, sizes=sizes, always=[{"g": 5, "s": 7}])
    assert seen[0] == (15, 7)
    assert {rows for rows, _ in seen} == {15, 3, 12}
    assert {8, 192} <= {length for _, length in seen} <= {7, *sizes["s"]}


def test_a_module_s_parameters_are_redrawn_and_put_back():
    module, sizes = nn.LayerNorm(8), {"d": 8}
    check(
        module,
        reference=lambda x: nn.functional.layer_norm(x, [8]) * module.weight + module.bias,
        inputs=ROWS,
        sizes=sizes,
    )
    check(module, reference=nn.LayerNorm(8), inputs=ROWS, sizes=sizes, grad=["x"])
    with pytest.raises(AssertionError, match="wrong values"):
        check(lambda x: nn.functional.layer_norm(x, [8]) + module.bias, reference=module, inputs=ROWS, sizes=sizes)
    assert module.weight.tolist() == [1] * 8


def test_a_buffer_that_is_still_ones_is_redrawn():
    module = nn.BatchNorm1d(8, affine=False).eval()
    check(module, reference=module, inputs=ROWS, sizes={"d": 8})
    with pytest.raises(AssertionError, match="wrong values"):
        check(
            lambda x: (x - module.running_mean) / (1 + module.eps) ** 0.5, reference=module, inputs=ROWS, sizes={"d": 8}
        )


def test_a_small_difference_of_large_numbers_is_no_fault():
    inputs = {"x": "b classes", "y": {"shape": "b", "dtype": "int64", "within": (0, "classes - 1")}}
    reference = functools.partial(nn.functional.cross_entropy, reduction="none")
    check(
        lambda x, y: x.logsumexp(-1) - x.gather(1, y[:, None])[:, 0], reference=reference, inputs=inputs, signatures=120
    )


@pytest.mark.parametrize(
    ("function", "reference"),
    [
        (lambda x: x / x.norm(dim=-1, keepdim=True), lambda x: nn.functional.normalize(x, dim=-1)),
        (lambda x: {"b": x * 2, "a": x * 3}, lambda x: {"a": x * 2, "b": x * 3}),
        (lambda x: (y := (x - x.amax(-1, True).clamp(min=0)).exp()) / y.sum(-1, True), softmax),
    ],
)
def test_zero_rows_keys_and_low_logits_count(function, reference):
    with pytest.raises(AssertionError, match="wrong values"):
        check(function, reference=reference, inputs=ROWS, signatures=120)


def test_a_backward_pass_may_use_the_rounded_output_of_a_long_softmax():
    def eager(q, k):
        return ((q.float() @ k.float().mT / 4).softmax(-1) @ k.float()).to(q.dtype)

    class Flash(torch.autograd.Function):
        @staticmethod
        def forward(ctx, q, k):
            ctx.save_for_backward(q, k, out := eager(q, k))
            return out

        @staticmethod
        def backward(ctx, upstream):
            q, k, out, dout = (each.float() for each in (*ctx.saved_tensors, upstream))
            ds = (q @ k.mT / 4).softmax(-1) * (dout @ k.mT - (dout * out).sum(-1, keepdim=True))
            return (ds @ k / 4).to(upstream.dtype), None

    inputs = {"q": {"shape": "m d", "within": (0.5, 1)}, "k": {"shape": "n d", "within": (0.1, 2)}}
    options = {"sizes": {"m": 4, "n": 4096, "d": 16}, "dtypes": ["bfloat16"], "grad": ["q"], "finite": True}
    check(Flash.apply, reference=eager, inputs=inputs, **options, signatures=8)


def test_a_dtype_that_the_reference_refuses_is_left_out_with_a_warning():
    def eager(x):
        return x + x if x.dtype != torch.bfloat16 else torch.from_numpy(x.numpy())

    with pytest.warns(UserWarning, match="bfloat16 is not checked") as caught:
        (result,) = check(lambda x: x * 2, reference=eager, inputs=ROWS, dtypes=None).results
    assert (caught[0].filename, result.coverage.dtypes.keys()) == (__file__, {"float32", "float16"})


def test_a_dtype_that_the_function_refuses_fails():
    def function(x):
        if x.dtype == np.float64:
            raise NotImplementedError("no float64")
        return x * 2

    with pytest.raises(AssertionError, match="no float64"):
        check(function, reference=lambda x: x + x, inputs=ROWS, dtypes=None, backend="numpy")


def test_float64_is_held_to_float32_only_where_the_reference_rounds_to_that():
    def centred(x):
        return x - x.mean(-1, keepdims=True)

    def narrow(x):
        return x - x.astype(np.float32).mean(-1, keepdims=True)

    options = {"inputs": ROWS, "sizes": {"b": 3, "d": 5}, "dtypes": ["float64"], "backend": "numpy", "signatures": 8}
    check(centred, reference=narrow, **options)
    for function, reference in ((narrow, centred), (lambda x: centred(x) * 1.001, narrow)):
        with pytest.raises(AssertionError, match="wrong values"):
            check(function, reference=reference, **options)


def test_an_exact_function_costs_one_run_of_the_reference_for_each_call():
    calls = Counter()

    def counted(side):
        return lambda x: calls.update([side]) or x * 2

    check(counted("function"), reference=counted("reference"), inputs=ROWS, backend="numpy", finite=True)
    assert 40 <= calls["function"] <= calls["reference"] < 2 * calls["function"]


def derivation_of(reference, x):
    item = SimpleNamespace(name="x", host=False, variadic=False)
    spec = SimpleNamespace(inputs=[item], fields=SimpleNamespace(outputs=["y"]), reference=None)
    return Derivation(Runs(spec, {"x": x}, ["y"], lambda _, env, __: [reference(env["x"])]), [DTYPES[x.dtype.name]])


@pytest.mark.parametrize("dtype", ["float32", "float16"])
@pytest.mark.parametrize("special", [1, np.nan, -np.inf])
def test_each_stage_of_a_bound_holds_the_one_before_and_the_last_is_the_whole(dtype, special):
    x = np.random.default_rng(0).standard_normal((5, 9)).astype(dtype)
    x[0, 4] = special
    staged, whole = (derivation_of(lambda x: np.exp(x).cumsum(-1), x) for _ in range(2))
    bounds = [staged.expected(0, stage).bound for stage in Stage]
    assert all((narrow <= wide).all() for narrow, wide in itertools.pairwise(bounds))
    assert (bounds[0][1:] < bounds[-1][1:]).all()
    assert (bounds[-1] == whole.expected(0).bound).all()


def test_the_reference_s_own_result_passes_where_an_infinity_changes_it_very_little():
    (x := np.ones(70_000, "float16"))[0] = np.inf
    expected = derivation_of(lambda x: np.where(np.isinf(x), 0, 2e-5), x).expected(0)
    assert not wrong_elements(np.where(np.isinf(x), 0, 2e-5).astype("float16"), expected).any()
    assert wrong_elements(np.zeros_like(x), expected)[1:].all()


def test_a_worker_has_torch_s_settings():
    earlier = current_settings()
    try:
        torch.backends.cudnn.allow_tf32 = False
        content = pickle.dumps(TorchPair(torch.neg, torch.neg, "torch", 1))
        apply_settings(earlier)
        assert torch.backends.cudnn.allow_tf32
        pickle.loads(content)
        assert not torch.backends.cudnn.allow_tf32
    finally:
        apply_settings(earlier)


def test_a_triton_kernel_can_be_sent_to_a_worker(tmp_path):
    def kernel(pointer, count):
        pass

    jitted = pytest.importorskip("triton").JITFunction(kernel, do_not_specialize=["count"])
    (path := tmp_path / "kernel.pickle").write_bytes(pickled(jitted))
    sent = unpickled(str(path))
    assert (type(sent), sent.src, sent.do_not_specialize) == (type(jitted), jitted.src, ["count"])


def doubling(backward):
    members = {"forward": staticmethod(lambda _, x: x * 2), "backward": staticmethod(lambda _, grad: backward(grad))}
    return type("Double", (torch.autograd.Function,), members).apply


@pytest.mark.parametrize(
    ("backward", "says"),
    [
        (lambda grad: grad * 1.99, "wrong values in grad_x"),
        (lambda grad: grad.as_strided(grad.shape, (grad.shape[1], 1)) * 2, "grad_x|rejected"),
        (lambda grad: grad.mul_(2) if grad.is_contiguous() else grad * 2, "writes to the upstream"),
    ],
)
def test_a_wrong_backward_pass_fails(backward, says):
    with pytest.raises(AssertionError, match=says):
        check(doubling(backward), reference=lambda x: x + x, inputs=ROWS, grad=["x"])


def write_rows(cache, rows, slot):
    cache[slot[slot >= 0]] = rows[slot >= 0]


@pytest.mark.slow
def test_written_inputs_and_indices_with_a_skip_value():
    slot = {"shape": "n", "dtype": "int64", "within": (0, "n + spare - 1"), "distinct": True, "skip": -1}
    options = {"inputs": {"cache": "n+spare d", "rows": "n d", "slot": slot}, "mutates": ["cache"]}

    def functional(cache, rows, slot):
        write_rows(new := cache.clone(), rows, slot)
        return new

    check(write_rows, reference=write_rows, **options)
    check(write_rows, reference=functional, **options)
    with pytest.raises(AssertionError, match="wrong values in cache"):
        check(lambda cache, rows, slot: cache.__setitem__(slot, rows.clone()), reference=write_rows, **options)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"sizes": {"dd": 3}}, "Did you mean d"),
        ({"sizes": {"d": []}}, "1 to 128 values"),
        ({"inputs": {"x": "b, d"}}, "no extent"),
        ({"inputs": {"x": ("b", "d")}}, "needs a shape"),
        ({"inputs": {"x": {"shape": "b", "dtpye": "int8"}}}, "Did you mean dtype"),
        ({"inputs": {"x": "b", "y": "b"}}, "does not take the 2"),
        ({"grad": ["y"]}, "no input"),
        ({"dtypes": ["float23"]}, "Did you mean float32"),
        ({"backend": "jax"}, "cannot be"),
        ({"reference": lambda x: x.view(3, 5)}, "the reference fails"),
        ({"reference": lambda x: x + x[1]}, "cannot be checked"),
        ({"reference": lambda x: None}, "returns nothing"),
        ({"always": [{"b": 10**6, "d": 10**6}]}, "limit"),
    ],
)
def test_a_misuse_is_not_reported_as_a_fault(change, says):
    with pytest.raises((TypeError, ValueError), match=says):
        check(lambda x: x + x[-1], **{"reference": lambda x: x + x[-1], "inputs": ROWS} | change)


@pytest.mark.parametrize(
    ("where", "text"),
    [
        (np.s_[:, 63], "only row 63"),
        (np.s_[..., 1024:], "columns from 1,024 on"),
        (np.s_[1, :, 1::2], "only index 1 of axis 0, only columns 1, 3, ..., 1,099"),
        (np.s_[:, 3:9], "rows 3 to 8"),
        (np.s_[:], ""),
    ],
)
def test_a_pattern_says_where(where, text):
    (wrong := np.zeros((2, 64, 1100), bool))[where] = True
    assert pattern_text(wrong) == text


def test_a_hit_in_a_guard_zone_is_placed_by_the_view():
    view = geometry("sliced", (2, 3))
    texts = [place_text(view.offset + step, (2, 3), view) for step in (-2, 3, 9)]
    assert texts == [
        "2 elements before its element [0, 0]",
        "1 element past its element [0, 2]",
        "3 elements past its element [1, 2]",
    ]


def test_gradients_leave_the_forward_pass_its_large_values():
    def softmax(x):
        powers = x.exp()
        return powers / powers.sum(-1, keepdim=True)

    options = {"inputs": {"x": "n d"}, "dtypes": ["float32"], "grad": ["x"], "signatures": 8, "jobs": 0}
    with pytest.raises(AssertionError, match="output"):
        check_function(softmax, reference=lambda x: x.softmax(-1), **options)
