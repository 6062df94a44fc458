"""The arguments of lessons."""

import argparse


def lessons_arguments(parser: argparse.ArgumentParser) -> None:
    pass
