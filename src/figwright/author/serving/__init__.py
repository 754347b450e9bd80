"""`serve`: a watcher asks a builder process for drafts, and a server shows them."""
