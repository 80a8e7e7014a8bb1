"""From violations to distinct faults: shrunk, confirmed, described, and held against the baseline."""
