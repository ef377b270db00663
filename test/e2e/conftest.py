import os

import pytest
from browsing import browser, chromium, page, page_of, visit  # noqa: F401
from local_slurm import slurm  # noqa: F401


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there would hide a test that never runs."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI may not skip: {report.longrepr}"
