"""The type under which a notebook stores a live figure. `plots` writes it and `course` reads it."""

VEGA = "application/vnd.vega.v5+json"
