"""The methods that need no key, on drawn ensembles that `auto` was not fitted on."""

import warnings

import pandas as pd

import corefviz
from benchmarks.ensembles.corpora import passages
from benchmarks.ensembles.drawing import draw
from corefviz.ensemble.profiles import Profiles
from corefviz.ensemble.settings import MergeSettings

SEEDS = range(2_000_000, 2_000_200)
METHODS = ("auto", "paper", "majority")
NOTABLE_LOSS = -1


def measure(drawn):
    """With singletons dropped, an output is scored as if it had been written without them."""
    merged = {method: drawn.merged(method=method) for method in METHODS}
    profiles = Profiles(drawn.alignment())
    for policy in ("keep", "drop"):
        singles = pd.Series([drawn.mela(output, policy) for output in drawn.outputs])
        guesses = pd.Series([100 * (profile.reliability or 0) for profile in profiles.systems])
        yield {
            "setting": drawn.setting,
            "singletons": policy,
            **{name: drawn.mela(own, policy) - singles.max() for name, own in merged.items()},
            "mean system": singles.mean() - singles.max(),
            "warned": bool(profiles.cause_of_loss(MergeSettings(singletons=policy))),
            "reliability error": (guesses - singles).abs().mean() if policy == "drop" else None,
        }


def report(table):
    print(f"MELA less the best system's, in {len(table) // 2} ensembles of three systems or more")
    columns = [*METHODS, "mean system"]
    for groups in (["singletons", "setting"], ["singletons"]):
        print(table.groupby(groups)[columns].agg(["mean", "min"]).round(1).to_string())
    print("\nShare that are more than a point below the best system")
    print((table[list(METHODS)] < NOTABLE_LOSS).mean().round(2).to_string())
    print("\nEqual votes, by whether the user was warned")
    outcome = table.assign(loses=table["paper"] < NOTABLE_LOSS).groupby("warned")
    print(outcome.agg(count=("paper", "size"), gain=("paper", "mean"), loses=("loses", "mean")))
    print(f"\nThe estimated reliability is {table['reliability error'].mean():.1f} off on average")


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    corpora = passages("check")
    ensembles = (draw(corpora, seed, document_counts=(6,)) for seed in SEEDS)
    report(
        pd.DataFrame(row for each in ensembles if len(each.outputs) > 2 for row in measure(each))
    )
