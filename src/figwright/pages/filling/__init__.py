"""From scripts and records to finished captions, essays and verdicts."""
