import gc
import json
import os
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from reorder_summary import Coherence, load_reorderer
from reorder_summary.cli.main import main

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["OMP_NUM_THREADS"] = "1"  # each worker has one core
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_sessionfinish():
    # pytest collects garbage as it exits, which is slow with torch and the models in memory. A
    # worker that is still at it five seconds after it has finished gets a KeyboardInterrupt from
    # execnet. So collect now, while no clock runs, and leave nothing to look through later.
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*args):
        pytest.fail("the network was used")

    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def articles(root):
    return root / "examples" / "docs"


@pytest.fixture(scope="session")
def adjonly():
    return load_reorderer("adjonly")


@pytest.fixture(scope="session")
def joint():
    return load_reorderer("joint")


@pytest.fixture(scope="session")
def metric():
    return Coherence()


@pytest.fixture(scope="session")
def story():
    return [
        "A fire broke out at a warehouse in Denver on Monday night.",
        "Firefighters needed three hours to bring it under control.",
        "The next morning, investigators found a faulty heater in the ruins.",
        "The owner now says that he will rebuild.",
    ]


@pytest.fixture(scope="session")
def run():
    """Run the command line. An uncaught exception, which users would see, fails the test."""

    def invoke(*args, stdin=None):
        return CliRunner().invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def json_lines():
    return lambda rows: "".join(json.dumps(row) + "\n" for row in rows)
