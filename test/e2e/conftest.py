import os

import pytest
from browsing import browser, chromium, page, page_of, visit  # noqa: F401
from local_slurm import slurm  # noqa: F401


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left alone with one at the end."""
    longest = ("test_slurm", "test_distribution", "test_determinism", "test_install")
    items.sort(key=lambda item: item.path.stem not in longest)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there would hide a test that never runs."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI may not skip: {report.longrepr}"
