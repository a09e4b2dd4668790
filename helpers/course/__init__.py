"""The `course` command."""


class CourseError(Exception):
    """A problem that the user can put right, reported as one message with no traceback."""
