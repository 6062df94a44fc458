"""The arguments of compare."""

import argparse


def compare_arguments(parser: argparse.ArgumentParser) -> None:
    pass
