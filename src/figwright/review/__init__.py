"""What moved: between two revisions, or between the records and a fresh measurement."""
