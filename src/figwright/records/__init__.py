"""What the engine and the science share: settings, values, tolerances and the record format."""
