"""Exam files, rosters and manifests, read and checked. Older formats become the newest here."""
