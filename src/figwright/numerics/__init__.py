"""The mathematics, as a library: no YAML, files, plots or printing."""
