"""The arguments of export."""

import argparse


def export_arguments(parser: argparse.ArgumentParser) -> None:
    pass
