"""Writes the results that the tests report on: results.py SCENARIO > FILE."""

import json
import random
import sys

REFERENCE = """\
void f(int n, double *a, double *b) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    b[i] = 2 * a[i];
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}
"""
OUTPUT = REFERENCE.replace(
    "  for (int i = 1", "#pragma omp parallel for \\\n    shared(a)\n  for (int i = 1"
)
PASSED = ["threads passed", "sanitizer passed"]


def loop(verdict, line=3, end=None, file="out.c", **more):
    def at(name):
        return {"file": name, "line": line, "column": 3, "endLine": end or line + 1}

    made = {"function": "f", "ordinal": line, "verdict": verdict}
    made |= {"reference": at("ref.c"), "candidate": at(file)}
    made |= {"fingerprint": f"{verdict}{line}"} | more
    return {key: value for key, value in made.items() if value is not None}


def differs(reason, effect="can-change-result"):
    return [{"kind": "sharing", "reason": reason, "effect": effect}]


def step(name, **more):
    return dict(zip(["stage", "outcome"], name.split())) | more


def job(tool, program, loops=(), steps=(), **more):
    return {
        "tool": tool,
        "suite": program.rpartition("/")[0],
        "program": program,
        "steps": [step(each) if isinstance(each, str) else each for each in steps],
        "loops": list(loops),
        "referenceText": REFERENCE,
        "candidateText": OUTPUT,
    } | more


def ranks():
    absent = [loop("NA", line, candidate=None) for line in (3, 5)]
    race = step("sanitizer race", detail="one\ntwo\nthree\nfour", lines=[5])
    return [
        job("t", "a-inner.c", [loop("FN", insideParallelLoop=True)]),
        job("t", "b-miss.c", [loop("FN")]),
        job("t", "c-unmatched.c", absent[:1]),
        job("t", "d-crash.c", absent, ["tool crashed"]),
        job("t", "e-unbuilt.c", [loop("TP")], ["threads does-not-compile"]),
        job("t", "f-differs.c", [loop("DP", differences=differs("'x' is shared"))]),
        job("t", "g-false.c", [loop("FP", 7)], PASSED),
        job("t", "h-named.c", [loop("DP"), loop("FP", 7)], [race]),
        job("t", "i-unnamed.c", [loop("DP"), loop("FP", 7)], ["device crashed"]),
        job("t", "j-own.c", [loop("TP")], ["threads timed-out"]),
    ]


def guards():
    runs = {
        "cleared.c": PASSED,
        "half.c": ["threads passed", "sanitizer skipped"],
        "wrong.c": PASSED + ["timing wrong-output"],
    }
    guarded = [loop("FP", 7, guard="n > 9")]
    return [job("t", name, guarded, steps) for name, steps in runs.items()]


def metrics():
    def loops(verdicts):
        return [loop(each, i + 1) for i, each in enumerate(verdicts.split())]

    def timed(seconds):
        return {"sequentialSeconds": 8, "seconds": seconds}

    absent = [loop("NA", line, candidate=None) for line in (1, 2)]
    return [
        job("a", "x/p.c", loops("TP TP TP FP TN DP"), PASSED, **timed(4)),
        job("a", "y/q.c", loops("FN FN"), PASSED, **timed(1)),
        job("b", "x/p.c", loops("TN TN"), ["timing wrong-output"], **timed(0.1)),
        job("b", "y/q.c", absent, ["tool timed-out"]),
        job("c", "x/p.c", [], PASSED, **timed(16)),
        job("c", "y/q.c", [], PASSED, **timed(0)),
    ]


def false_positive():
    return [job("t", "p.c", [loop("FP", 7)], PASSED)]


def moved():
    again = loop("FP", 8, fingerprint="FP7")
    return [job("t", "p.c", [again], PASSED, candidateText="\n" + OUTPUT)]


def racing():
    return [job("t", "p.c", [loop("FP", 7)], ["sanitizer race"])]


def racing_elsewhere():
    race = step("sanitizer race", lines=[4, 8])
    return [job("t", "p.c", [loop("TP"), loop("FP", 7)], [race])]


def racing_within():
    return [job("t", "p.c", [loop("FP", 7)], [step("sanitizer race", lines=[8])])]


def blame():
    race = step("sanitizer race", lines=[4, 8])
    return [
        job("t", "both.c", [loop("DP"), loop("FP", 7)], [race]),
        job("t", "slow.c", [loop("FP", 7)], PASSED + ["timing timed-out"]),
    ]


def twins():
    return [job("t", "p.c", [loop("FP", line, fingerprint="x") for line in (3, 7)])]


def clean():
    return [job("t", "p.c", [loop("TP")], PASSED)]


def markup():
    text = "</script><!--<img src=x> {{title}} [a](b) | *c* ``` \x1b[31m \u202e é"
    source = "\ufeff" + OUTPUT.replace("\n", "\r\n").replace("2 * a[i];", text)
    found = loop("DP", file="@" + text, function=text, differences=differs(text))
    wrong = step("threads wrong-output", detail=f"```\n{text}")
    return [job('=t,"u"', f"-<b>/{text}\n.c", [found], [wrong], candidateText=source)]


def large():
    """6 tools on 2,000 loops."""
    pick = random.Random(1)
    count = 20
    lines = [3 + 7 * k + offset for k in range(count // 2) for offset in (0, 2)]
    jobs = []
    for number in range(100):
        suite = ["dense", "graphs", "particles", "stencils"][number % 4]
        parallel = [pick.random() < 0.6 for _ in lines]
        for tool in ["apb", "autopar", "cetus", "dawncc", "icc-full", "language-model"]:
            loops = []
            for i, line in enumerate(lines):
                choices = ["TP", "FN", "DP"] if parallel[i] else ["TN", "TN", "FP"]
                verdict = pick.choices(choices, [20, 6, 1])[0]
                shifted = {"file": "out.c", "line": line + i // 2 * 2 + i % 2 * 2}
                shifted |= {"column": 3, "endLine": shifted["line"] + 1}
                loops.append(loop(verdict, line, ordinal=i + 1, candidate=shifted))
                if verdict == "DP":
                    loops[-1]["differences"] = differs("'t' is shared, not private")
            steps = pick.choices(
                [PASSED, ["tool crashed"], [step("sanitizer race", detail="Write")]],
                [30, 1, 1],
            )[0]
            if steps == ["tool crashed"]:
                loops = [
                    loop("NA", line, ordinal=i + 1, candidate=None)
                    for i, line in enumerate(lines)
                ]
            made = job(tool, f"{suite}/program-{number}.c", loops, steps)
            made |= {"sequentialSeconds": 1, "seconds": pick.lognormvariate(-0.6, 0.6)}
            made["referenceText"] *= count // 2
            made["candidateText"] *= count // 2
            jobs.append(made)
    return jobs


def main():
    jobs = globals()[sys.argv[1]]()
    heading = {"format": "apb-results", "version": 1, "collection": "demo"}
    heading |= {"target": "cpu", "rules": "apb", "threads": 2}
    print(json.dumps(heading | {"plannedJobs": len(jobs), "jobs": jobs}, indent=1))


main()
