"""The author's tools: starting a project, trying settings, and a draft that follows every save."""
