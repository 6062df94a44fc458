"""Timing two pieces of work side by side."""

import os
import time


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def childrens_time():
    """The processor time of the commands that have ended, with their workers'."""
    times = os.times()
    return times.children_user + times.children_system


def side_by_side(ours, theirs, rounds=5):
    """The best processor time of each. They take turns, so that both meet the same machine."""
    times = [(seconds(ours), seconds(theirs)) for _ in range(rounds)]
    return tuple(map(min, zip(*times, strict=True)))


def report(title, ours, theirs, peer):
    ratio = f"{theirs / ours:,.1f} times faster"
    if ours > theirs:
        ratio = f"{ours / theirs:.1f} times as long"
    print(f"{title}: {ours:.4f} s; {peer}: {theirs:.4f} s; {ratio}", flush=True)
