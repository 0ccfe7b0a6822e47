"""The publication archive: its contents, its report, and its verification."""
