"""Times one other engine: `peers.py PEER each|batch`, in a folder that `peers.rs` has filled.

A peer starts with its inputs in memory, in the layout that suits it. With `each`, every expression
is timed by itself, and compiling is left out. With `batch`, all are given at once, and it counts.
"""

import ast
import functools
import json
import math
import operator
import os
import sys
import time
from pathlib import Path

import numpy as np

RUNS = 5
# A slow piece of work is not run again once it has taken this many seconds in all.
ENOUGH = 3
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def prices():
    """Each field as [day, symbol]."""
    shape = json.loads(Path("shape.json").read_text())
    return {path.stem: np.fromfile(path, "<f4").reshape(shape) for path in Path().glob("*.f32")}


def evaluator(names, number=lambda value: value):
    """Evaluates expressions over those fields and operators. A recent part is not computed again."""

    @functools.lru_cache(maxsize=64)
    def evaluate(text):
        match ast.parse(text, mode="eval").body:
            case ast.Name(name):
                return names[name]
            case ast.Call(ast.Name(name), arguments):
                values = (a.value if isinstance(a, ast.Constant) else evaluate(ast.unparse(a)) for a in arguments)
                return names[name](*values)
            case ast.BinOp(left, sign, right):
                return ARITHMETIC[type(sign)](evaluate(ast.unparse(left)), evaluate(ast.unparse(right)))
            case literal:
                return number(ast.literal_eval(literal))

    return evaluate


# Each peer loads the prices and returns `prepare`. `prepare(texts)` compiles and returns `run`, or
# None for work that the peer cannot do. `run()` computes, and returns a way to get the last days.


def kunquant():
    from KunQuant import ops
    from KunQuant.Driver import KunCompilerConfig
    from KunQuant.jit import cfake
    from KunQuant.Op import Builder, Input, Output, Rank
    from KunQuant.runner import KunRunner
    from KunQuant.Stage import Function

    data = prices()
    days, symbols = data["close"].shape
    # Its fastest layout needs whole blocks of eight symbols.
    layout = "TS" if symbols % 8 else "STs"
    if layout == "STs":
        data = {name: np.ascontiguousarray(grid.reshape(days, -1, 8).transpose(1, 0, 2)) for name, grid in data.items()}
    threads = int(os.environ["RAYON_NUM_THREADS"])
    pool = KunRunner.createMultiThreadExecutor(threads) if threads > 1 else KunRunner.createSingleThreadExecutor()
    operators = dict(
        rank=Rank,
        sign=ops.Sign,
        ts_mean=ops.WindowedAvg,
        ts_std_dev=ops.WindowedStddev,
        ts_rank=ops.TsRank,
        ts_decay_linear=ops.DecayLinear,
        ts_delta=lambda x, d: x - ops.BackRef(x, d),
        ts_corr=lambda x, y, d: ops.WindowedCorrelation(x, d, y),
        ts_covariance=lambda x, y, d: ops.WindowedCovariance(x, d, y),
    )

    def prepare(texts):
        if any("group_" in text for text in texts):
            return None
        inputs = {name: grid for name, grid in data.items() if any(name in text for text in texts)}
        # These are written again by every run, as Alpha Desk's own grids are.
        outputs = {f"out{at}": np.zeros_like(data["close"]) for at in range(len(texts))}
        builder = Builder()
        with builder:
            evaluate = evaluator(operators | {name: Input(name) for name in inputs})
            for name, text in zip(outputs, texts):
                Output(evaluate(text), name)
        config = KunCompilerConfig(dtype="float", input_layout=layout, output_layout=layout)
        library = cfake.compileit([("work", Function(builder.ops), config)], f"lib{time.time_ns()}", cfake.CppCompilerConfig())

        def run():
            KunRunner.runGraph(pool, library.getModule("work"), inputs, 0, days, outputs)
            return lambda: [(out[:, -1] if layout == "STs" else out[-1]).ravel() for out in outputs.values()]

        return run

    return prepare


def alphalib():
    import alpha

    data = prices()
    days, symbols = data["close"].shape
    alpha.set_ctx(groups=symbols, flags=alpha.FLAG_STRICTLY_CYCLE)
    names = {name: np.ascontiguousarray(grid.T, dtype=np.float64).ravel() for name, grid in data.items()}
    names.update(
        rank=alpha.CC_RANK,
        sign=np.sign,
        ts_mean=alpha.MA,
        ts_std_dev=alpha.STDDEV,
        ts_rank=alpha.RANK,
        ts_decay_linear=alpha.LWMA,
        ts_delta=lambda x, d: x - alpha.REF(x, d),
        ts_corr=alpha.CORR2,
        ts_covariance=alpha.COV,
        group_neutralize=lambda x, group: alpha.NEUTRALIZE(group, x),
    )

    def run(texts):
        # Alone, an expression is left to Python, which frees each part as soon as it can.
        evaluate = evaluator(names) if len(texts) > 1 else lambda text: eval(text, names)
        last_days = [evaluate(text)[days - 1 :: days].copy() for text in texts]
        return lambda: last_days

    return lambda texts: lambda: run(texts)


def qweave():
    import polars as pl
    import qweave

    data = prices()
    days, symbols = data["close"].shape
    keys = dict(asset=np.repeat(np.arange(symbols, dtype=np.int32), days), date=np.tile(np.arange(days, dtype=np.int32), symbols))
    frame = pl.DataFrame(keys | {name: grid.T.ravel().astype(np.float64) for name, grid in data.items()})
    methods = dict(rank="rank", ts_mean="ts_mean", ts_std_dev="ts_std", ts_rank="ts_rank", ts_decay_linear="decay_linear", ts_delta="delta")
    names = {name: lambda x, *days, method=method: getattr(x, method)(*days) for name, method in methods.items()}
    evaluate = evaluator(names | {name: qweave.col(name) for name in data}, lambda value: qweave.lit(float(value)))

    def prepare(texts):
        columns = {f"out{at}": evaluate(text) for at, text in enumerate(texts)}

        def run():
            result = qweave.compute_alphas(frame, "asset", "date", [column.alias(name) for name, column in columns.items()])
            return lambda: result.filter(pl.col("date") == days - 1).sort("asset").select(*columns).to_numpy().T

        return run

    return prepare


def polars():
    """Its work is the path of a CSV file."""
    import polars as pl

    def run(path):
        pl.read_csv(path, schema_overrides={"date": pl.Date})
        return list

    return lambda paths: lambda: run(*paths)


def timed(run):
    if run is None:
        return None
    times = []
    while len(times) < RUNS and sum(times) < ENOUGH:
        started = time.perf_counter()
        last_days = run()
        times.append(time.perf_counter() - started)
    rows = [[float(value) if math.isfinite(value) else None for value in row] for row in last_days()]
    return dict(milliseconds=min(times) * 1e3, last_days=rows)


def main(peer, mode):
    prepare = dict(kunquant=kunquant, alphalib=alphalib, qweave=qweave, polars=polars)[peer]()
    work = json.loads(Path("work.json").read_text())
    if mode == "each":
        answers = [timed(prepare([piece])) for piece in work]
    else:
        answers = [timed(lambda: prepare(work)())]
    Path("answers.json").write_text(json.dumps(answers))


if __name__ == "__main__":
    main(*sys.argv[1:])
