"""Chromium, for the tests that need a real page."""

from contextlib import contextmanager

from optional import missing, tool

from helpers.course import CourseError
from helpers.course.site.chromium import NO_OMNIBOX, find

OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# A page is closed before the last tier of JavaScript's compiler can repay its work.
THRIFT = [NO_OMNIBOX, "--js-flags=--no-turbofan"]


def installed_chromium():
    try:
        return find()
    except CourseError:
        missing("Chromium is not on the PATH.")


@contextmanager
def chromium():
    """A browser that can reach nothing but this computer."""
    program = installed_chromium()
    with tool("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[OFFLINE, *THRIFT])
